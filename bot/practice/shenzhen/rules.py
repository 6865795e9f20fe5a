"""The table's own rules. Every place holds a pile; a cell's four dragons are a pile too."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

from bot.practice.cards import check_deck

SUITS = "rgb"
FLOWER = "FL"
DRAGONS_OF_A_KIND = 4
DECK = [suit + rank for suit in SUITS for rank in "123456789DDDD"] + [FLOWER]


@dataclass(frozen=True, eq=False)
class Card:
    name: str

    @property
    def suit(self) -> str:
        return self.name[0]

    @property
    def number(self) -> int:
        """0 for a dragon or the flower."""
        return int(self.name[1]) if self.name[1].isdigit() else 0

    def takes(self, other: "Card") -> bool:
        return other.number > 0 and self.number == other.number + 1 and self.suit != other.suit


class Place(NamedTuple):
    kind: Literal["column", "cell", "flower", "foundation"]
    slot: int = 0


COLUMNS = [Place("column", slot) for slot in range(8)]
CELLS = [Place("cell", slot) for slot in range(3)]
FOUNDATIONS = [Place("foundation", slot) for slot in range(3)]
FLOWER_SLOT = Place("flower")
PLACES = [*COLUMNS, *CELLS, FLOWER_SLOT, *FOUNDATIONS]


class Position:
    def __init__(self) -> None:
        self.piles: dict[Place, list[Card]] = {place: [] for place in PLACES}

    def is_blocked(self, place: Place) -> bool:
        return place.kind == "cell" and len(self.piles[place]) == DRAGONS_OF_A_KIND

    def is_collected(self, suit: str) -> bool:
        return any(self.is_blocked(cell) and self.piles[cell][0].suit == suit for cell in CELLS)

    def is_won(self) -> bool:
        return not self._exposed()

    def can_lift(self, place: Place, count: int) -> bool:
        run = self.piles[place][-count:]
        return place in self._exposed() and all(under.takes(over) for under, over in pairwise(run))

    def accepts(self, place: Place, cards: Sequence[Card]) -> bool:
        pile, card = self.piles[place], cards[0]
        if place.kind == "column":
            return not pile or pile[-1].takes(card)
        if len(cards) > 1:
            return False
        if place.kind == "foundation":
            return card.number == len(pile) + 1 and (not pile or pile[0].suit == card.suit)
        return not pile and (place.kind == "cell" or card.name == FLOWER)

    def move(self, source: Place, count: int, target: Place) -> None:
        cards = self.piles[source][-count:]
        del self.piles[source][-count:]
        self.piles[target] += cards

    def automatic_move(self, rule: str) -> tuple[Place, Place] | None:
        """Where the next card that goes up by itself is, and where it goes."""
        lowest = min(len(self.piles[foundation]) for foundation in FOUNDATIONS)
        highest = {"usual": max(2, lowest + 1), "eager": lowest + 2, "shy": 1, "never": -1}[rule]
        for source, card in self._exposed().items():
            if card.number <= highest:
                for target in (FLOWER_SLOT, *FOUNDATIONS):
                    if self.accepts(target, [card]):
                        return source, target
        return None

    def dragon_move(self, suit: str) -> tuple[list[Place], Place] | None:
        """Where the four dragons are and the cell that they would go to, if their button works."""
        sources = [place for place, card in self._exposed().items() if card.name == suit + "D"]
        cells = [cell for cell in CELLS if cell in sources or not self.piles[cell]]
        return (sources, cells[0]) if len(sources) == DRAGONS_OF_A_KIND and cells else None

    def _exposed(self) -> dict[Place, Card]:
        return {
            place: self.piles[place][-1]
            for place in COLUMNS + CELLS
            if self.piles[place] and not self.is_blocked(place)
        }


# Positions as text: `r5,b4,gD,FL ... / g3 - # / r2 b1 -` is columns / cells / foundations.


GROUPS = (COLUMNS, CELLS, FOUNDATIONS)


def deal(shuffler: random.Random) -> str:
    deck = shuffler.sample(DECK, len(DECK))
    return " ".join(",".join(deck[column.slot :: len(COLUMNS)]) for column in COLUMNS)


def write(position: Position) -> str:
    def word(place: Place) -> str:
        if position.is_blocked(place):
            return "#"
        pile = position.piles[place]
        return ",".join(card.name for card in (pile if place in COLUMNS else pile[-1:])) or "-"

    return " / ".join(" ".join(map(word, group)) for group in GROUPS)


def parse(board: str) -> Position:
    words = _words(board)
    names = {place: _names(place, word) for place, word in words.items()}
    # The notation leaves out the flower once it is up, and which dragons lie face down.
    shown = {name for pile in names.values() for name in pile}
    names[FLOWER_SLOT] = [] if FLOWER in shown else [FLOWER]
    blocked = [cell for cell in CELLS if words[cell] == "#"]
    hidden = [suit + "D" for suit in SUITS if suit + "D" not in shown]
    if len(blocked) > len(hidden):
        raise ValueError("more cells are marked # than there are kinds of dragon gone")
    for cell, dragon in zip(blocked, hidden, strict=False):
        names[cell] = [dragon] * DRAGONS_OF_A_KIND
    check_deck((name for pile in names.values() for name in pile), DECK)

    position = Position()
    for place, pile in names.items():
        position.piles[place] += map(Card, pile)
    return position


def _words(board: str) -> dict[Place, str]:
    parts = (board if "/" in board else f"{board} / - - - / - - -").split("/")
    if len(parts) != len(GROUPS):
        raise ValueError("write a board as columns / cells / foundations, or the columns alone")
    words: dict[Place, str] = {}
    for group, part in zip(GROUPS, map(str.split, parts), strict=True):
        if len(part) != len(group):
            raise ValueError(f"a board has {len(group)} {group[0].kind}s, not {len(part)}")
        words.update(zip(group, part, strict=True))
    return words


def _names(place: Place, word: str) -> list[str]:
    if word == "-" or (word == "#" and place in CELLS):
        return []
    names = word.split(",") if place in COLUMNS else [word]
    for name in names:
        if name not in DECK or (place in FOUNDATIONS and not Card(name).number):
            raise ValueError(f"{name!r} is not a card that {place.kind} {place.slot + 1} can hold")
    if place in FOUNDATIONS:
        top = Card(word)
        return [f"{top.suit}{number}" for number in range(1, top.number + 1)]
    return names
