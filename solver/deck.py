"""The check that catches a mistyped or misread card: every card is there, as often as it should."""

from collections import Counter
from collections.abc import Iterable, Mapping

from solver.errors import ImpossiblePosition
from solver.wording import counted


def check_deck(cards: Iterable[str], expected: Mapping[str, int], cure: str) -> None:
    """Raise `ImpossiblePosition` naming each card that is there too often or too seldom."""
    found = Counter(cards)
    wrong = [counted(found[card], card) for card, due in expected.items() if found[card] != due]
    if wrong:
        raise ImpossiblePosition(f"wrong deck: {', '.join(wrong)}; {cure}")
