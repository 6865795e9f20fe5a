"""The check that catches a mistyped or misread card: every card is there, as often as it should."""

from collections import Counter
from collections.abc import Iterable, Mapping

from solver.errors import ImpossiblePosition

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def counted(count: int, noun: str) -> str:
    """A count in words, such as "one column" or "five 6s"."""
    number = _NUMBERS[count] if count < len(_NUMBERS) else str(count)
    return f"{number} {noun}" if count == 1 else f"{number} {noun}s"


def check_deck(cards: Iterable[str], expected: Mapping[str, int], cure: str) -> None:
    """Raise `ImpossiblePosition` naming each card that is there too often or too seldom."""
    found = Counter(cards)
    wrong = [counted(found[card], card) for card, due in expected.items() if found[card] != due]
    if wrong:
        raise ImpossiblePosition(f"wrong deck: {', '.join(wrong)}; {cure}")
