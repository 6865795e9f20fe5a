"""What the rules of the card games share: runs, the check of the deck, and piles drawn as text."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import zip_longest

from solver.errors import ImpossiblePosition
from solver.wording import counted

Pile = tuple[str, ...]
"""Cards, from the buried one to the exposed one."""
_Faces = Sequence[str]

_PITCH = 4
_MARKED_PITCH = 6


def run_length(pile: Sequence[str], fits: Callable[[str, str], bool]) -> int:
    """How many cards at a pile's exposed end each fit on the one beneath, and so lift together."""
    count = min(1, len(pile))
    while count < len(pile) and fits(pile[-count], pile[-count - 1]):
        count += 1
    return count


def check_deck(cards: Iterable[str], expected: Mapping[str, int], cure: str) -> None:
    """Raise `ImpossiblePosition` naming each card that is there too often or too seldom."""
    found = Counter(cards)
    wrong = [counted(found[card], card) for card, due in expected.items() if found[card] != due]
    if wrong:
        raise ImpossiblePosition(f"wrong deck: {', '.join(wrong)}; {cure}")


def draw(piles: Sequence[_Faces], before: Sequence[_Faces] | None = None, numbered: int = 0) -> str:
    """The piles. Given those `before` a move, the cards that have arrived are in brackets, and
    the first `numbered` piles have their numbers above them.

    >>> print(draw([["7", "6"], ["-"]], before=[["7"], ["6"]], numbered=2))
     1     2
     7     -
    [6]
    """
    if before is None:
        return _side_by_side(piles, _PITCH)
    numbers = [[f" {number + 1}"] for number in range(numbered)]
    marked = map(_marked, piles, before)
    return f"{_side_by_side(numbers, _MARKED_PITCH)}\n{_side_by_side(marked, _MARKED_PITCH)}"


def _marked(pile: _Faces, before: _Faces) -> _Faces:
    return [
        f" {card}" if card == "-" or pile[: row + 1] == before[: row + 1] else f"[{card}]"
        for row, card in enumerate(pile)
    ]


def _side_by_side(piles: Iterable[_Faces], pitch: int) -> str:
    rows = zip_longest(*piles, fillvalue="")
    return "\n".join("".join(card.ljust(pitch) for card in row).rstrip() for row in rows)
