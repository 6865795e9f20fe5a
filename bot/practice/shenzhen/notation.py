"""Positions as text: `r5,b4,gD,FL ... / g3 - # / r2 b1 -` is columns / cells / foundations."""

import random

from bot.practice.cards import check_deck
from bot.practice.shenzhen.rules import (
    CELLS,
    COLUMNS,
    DECK,
    DRAGONS_OF_A_KIND,
    FLOWER,
    FLOWER_SLOT,
    FOUNDATIONS,
    SUITS,
    Card,
    Place,
    Position,
)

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
