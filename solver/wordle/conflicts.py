"""Why no word fits a board: its clues contradict each other, or the word is not known."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, product
from string import ascii_lowercase

from solver.wordle.rules import LENGTH, Board, Clue, marks


class NoWordFits(Exception):
    """No known word would have given these clues."""


def explain(board: Board) -> NoWordFits:
    """Name the fewest rows that cannot all be right; or, if all can, blame the word list."""
    rows = list(enumerate(board.clues, start=1))
    for size in range(1, len(rows) + 1):
        for suspects in combinations(rows, size):
            if not could_all_be_right([clue for _, clue in suspects]):
                return NoWordFits(_accuse([f"{clue} (row {row})" for row, clue in suspects]))
    return NoWordFits(
        "The clues do not conflict, but the word is not known: no word left in the lists fits. "
        "Check the marks, or give a list of answers that has the word."
    )


def could_all_be_right(clues: Sequence[Clue]) -> bool:
    """Whether any five letters at all, a word or not, would have given these clues."""
    needed: Counter[str] = Counter()
    for clue in clues:
        needed |= clue.revealed
    if needed.total() > LENGTH:
        return False
    # Any further letter of a secret could be swapped for one never tried, which "?" stands for.
    has_untried = set(ascii_lowercase) - {letter for clue in clues for letter in clue.word}
    letters = [*needed, "?"] if has_untried else [*needed]
    choices = [[each for each in letters if _suits(each, at, clues)] for at in range(LENGTH)]
    secrets = map("".join, product(*choices))
    return any(all(marks(clue.word, each) == clue.marks for clue in clues) for each in secrets)


def _suits(letter: str, place: int, clues: Sequence[Clue]) -> bool:
    return all((clue.word[place] == letter) == (clue.marks[place] == "G") for clue in clues)


def _accuse(rows: list[str]) -> str:
    if len(rows) == 1:
        return f"{rows[0]} conflicts with itself: no secret is marked that way. Check its marks."
    named = f"{', '.join(rows[:-1])} and {rows[-1]}"
    return f"{named} conflict: no secret gives these marks together. Check them against the game."
