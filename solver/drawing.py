"""Piles of cards as text, hanging side by side as on screen."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

Pile = Sequence[str]

_PITCH = 4
_MARKED_PITCH = 6


def draw(piles: Sequence[Pile], before: Sequence[Pile] | None = None, numbered: int = 0) -> str:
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


def _marked(pile: Pile, before: Pile) -> Pile:
    return [
        f" {card}" if card == "-" or pile[: row + 1] == before[: row + 1] else f"[{card}]"
        for row, card in enumerate(pile)
    ]


def _side_by_side(piles: Iterable[Pile], pitch: int) -> str:
    rows = zip_longest(*piles, fillvalue="")
    return "\n".join("".join(card.ljust(pitch) for card in row).rstrip() for row in rows)
