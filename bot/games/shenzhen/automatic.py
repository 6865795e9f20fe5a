"""Finds out which cards an edition sends up by itself, from those that it is seen to send."""

from collections import Counter

from solver.shenzhen import Automatic, Position
from solver.shenzhen.cards import FLOWER, rank


def alike(one: Position, other: Position) -> bool:
    """Whether they are equal but for the order of the cells and of the foundations."""
    return (
        one.columns == other.columns
        and sorted(one.cells) == sorted(other.cells)
        and sorted(one.foundations) == sorted(other.foundations)
    )


def cards_in_play(position: Position) -> list[str]:
    return [card for pile in (*position.columns, position.cells) for card in pile if len(card) > 1]


def follows(earlier: Position, later: Position) -> bool:
    """Whether nothing has happened between two positions but that cards went up."""
    gone = set(cards_in_play(earlier)) - set(cards_in_play(later))
    cells = ("" if card in gone else card for card in earlier.cells)
    return (
        all(card == FLOWER or rank(card) for card in gone)
        and sorted(cells) == sorted(later.cells)
        and all(
            old[: len(new)] == new and gone.issuperset(old[len(new) :])
            for old, new in zip(earlier.columns, later.columns, strict=True)
        )
    )


class RuleFinder:
    """Counts how often each rule has been wrong.

    >>> from solver.shenzhen import parse
    >>> lying = parse("g9,r8 r9 - - - - - - / # # # / r7 g8 b9")
    >>> finder = RuleFinder("usual")
    >>> finder.note(lying, lying)
    >>> finder.likeliest.value
    'shy'
    """

    def __init__(self, expected: str) -> None:
        rules = list(Automatic)
        usual = rules.index(Automatic.USUAL)
        self._rules = sorted(rules, key=lambda r: (r != expected, abs(rules.index(r) - usual)))
        self._errors: Counter[Automatic] = Counter()

    @property
    def likeliest(self) -> Automatic:
        return min(self._rules, key=self._errors.__getitem__)

    def outcomes(self, position: Position) -> list[Position]:
        """Where the table may come to rest, by each rule still in question; likeliest first."""
        unrefuted = [rule for rule in self._rules if not self._errors[rule]]
        rules = unrefuted or [self.likeliest, *self._rules]
        return list(dict.fromkeys(position.settled(rule) for rule in rules))

    def note(self, earlier: Position, at_rest: Position) -> None:
        self._errors.update(r for r in self._rules if not alike(earlier.settled(r), at_rest))

    def forgive(self) -> None:
        """A game that stalls once seems to refute its own rule. Give the best another chance."""
        self._errors -= Counter(dict.fromkeys(self._rules, self._errors[self.likeliest]))
