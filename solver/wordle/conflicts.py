"""Why no word fits a board: its clues contradict each other, or the word is not known."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import chain, combinations
from string import ascii_lowercase

from solver.wordle.rules import Board, Clue, Repeats, marks


class NoWordFits(Exception):
    """No known word would have given these clues."""


class UnknownSecret(NoWordFits):
    """The clues agree with each other, so the secret is in none of the lists."""


def explain(board: Board) -> NoWordFits:
    """Name the rows that cannot all be right; or, if all can, blame the word list."""
    if could_all_be_right(board.clues, board.repeats):
        return UnknownSecret(
            "The clues do not conflict, but the word is not known: no word left in the lists fits. "
            "Check the marks, or give a list of answers that has the word."
        )
    rows = [f"{board.clues[row]} (row {row + 1})" for row in _rows_in_conflict(board)]
    if len(rows) == 1:
        return NoWordFits(
            f"{rows[0]} conflicts with itself: no secret is marked that way. Check its marks."
        )
    return NoWordFits(
        f"{', '.join(rows[:-1])} and {rows[-1]} conflict: no secret gives these marks together. "
        "Check them against the game."
    )


def rules_explaining(clues: Sequence[Clue]) -> tuple[Repeats, ...]:
    """The rules under which some letters, a word or not, give these clues. The usual is first.

    >>> rules_explaining([Clue("geese", "BYYGG")])
    (<Repeats.NAIVE: 'naive'>,)
    """
    return tuple(repeats for repeats in Repeats if could_all_be_right(clues, repeats))


def could_all_be_right(clues: Sequence[Clue], repeats: Repeats = Repeats.USUAL) -> bool:
    """Whether any letters at all, a word or not, would have given these clues."""
    if not clues:
        return True
    # The clues bound each letter's places and copies, and all secrets within those bounds are
    # marked alike, so one of them speaks for the rest.
    secret = _secret_within_bounds(clues, repeats)
    return secret is not None and all(marks(c.word, secret, repeats) == c.marks for c in clues)


def _secret_within_bounds(clues: Sequence[Clue], repeats: Repeats) -> str | None:
    length = len(clues[0].word)
    needed: Counter[str] = Counter()
    for clue in clues:
        needed |= clue.fewest_copies(repeats)
    grey = {c.word[place] for c in clues for place in range(length) if c.marks[place] == "B"}
    unlimited = set(ascii_lowercase) - grey
    suited = [
        {letter for letter in ascii_lowercase if _suits(letter, place, clues)}
        for place in range(length)
    ]

    @cache
    def fill(place: int, missing: str) -> str | None:
        """Letters for this place and those after it that include the missing ones."""
        if len(missing) > length - place:
            return None
        if place == length:
            return ""
        for letter in suited[place] & {*missing, *unlimited}:
            if (rest := fill(place + 1, missing.replace(letter, "", 1))) is not None:
                return letter + rest
        return None

    return fill(0, "".join(needed.elements()))


def _suits(letter: str, place: int, clues: Sequence[Clue]) -> bool:
    return all((clue.word[place] == letter) == (clue.marks[place] == "G") for clue in clues)


def _rows_in_conflict(board: Board) -> Sequence[int]:
    """One row or two where that is enough; otherwise rows of which none can be left out."""

    def conflict(rows: Sequence[int]) -> bool:
        return not could_all_be_right([board.clues[row] for row in rows], board.repeats)

    suspects = [*range(len(board.clues))]
    few = chain(combinations(suspects, 1), combinations(suspects, 2))
    if found := next(filter(conflict, few), None):
        return found
    for row in reversed(range(len(board.clues))):
        if conflict(others := [other for other in suspects if other != row]):
            suspects = others
    return suspects
