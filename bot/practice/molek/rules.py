"""The table's own rules. A collapsed column keeps its cards: it is any that is T down to 6."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from bot.practice.cards import check_deck

RANKS = "67890VDKT"
FULL_RUN = RANKS[::-1]
SUITS = 4
COLUMNS = 6


@dataclass(eq=False)
class Card:
    rank: str
    suit: int
    cheated: bool = False

    def __str__(self) -> str:
        return self.rank + "!" * self.cheated

    def takes(self, other: "Card") -> bool:
        return not self.cheated and self.rank + other.rank in FULL_RUN


Column = list[Card]


def is_collapsed(column: Column) -> bool:
    return "".join(map(str, column)) == FULL_RUN


def is_won(columns: Sequence[Column]) -> bool:
    return sum(map(is_collapsed, columns)) == SUITS


def can_lift(column: Column, count: int) -> bool:
    if is_collapsed(column):
        return False
    return all(under.takes(over) and not over.cheated for under, over in pairwise(column[-count:]))


def fits(card: Card, column: Column) -> bool:
    return not column or column[-1].takes(card)


def objection(cards: Sequence[Card], column: Column) -> str | None:
    """Why `cards` may not go on `column`, even by cheating; None if they may."""
    if is_collapsed(column):
        return "a collapsed column takes no cards"
    if fits(cards[0], column):
        return None
    if column[-1].cheated:
        return "nothing goes on a cheated card"
    if cards[0].cheated:
        return "a cheated card moves only to a legal place"
    return "only a single card can cheat" if len(cards) > 1 else None


def move(source: Column, count: int, target: Column) -> None:
    source[-count].cheated = not fits(source[-count], target)
    target += source[-count:]
    del source[-count:]


def deal(shuffler: random.Random) -> list[Column]:
    deck = [Card(rank, suit) for rank in RANKS for suit in range(SUITS)]
    shuffler.shuffle(deck)
    return [deck[first::COLUMNS] for first in range(COLUMNS)]


def notation(columns: Sequence[Column]) -> str:
    return " ".join(
        "#" if is_collapsed(column) else "".join(map(str, column)) or "-" for column in columns
    )


def parse(board: str) -> list[Column]:
    """Read a position such as `# TKDV098 - 76K! 9T0TVKDV09876 8D67!`."""
    words = board.upper().split()
    if len(words) != COLUMNS:
        raise ValueError(f"a board has {COLUMNS} columns, not {len(words)}")
    seen: list[str] = []
    columns: list[Column] = []
    for word in words:
        if not re.fullmatch(f"[-#]|[{RANKS}]+|[{RANKS}]{{2,}}!", word):
            raise ValueError(
                f"cannot read the column {word!r}: write -, # or cards from {RANKS},"
                " with ! after a last card that was cheated onto another"
            )
        columns.append([])
        for rank in FULL_RUN if word == "#" else word.strip("-!"):
            columns[-1].append(Card(rank, suit=seen.count(rank)))
            seen.append(rank)
        if word.endswith("!"):
            columns[-1][-1].cheated = True
    check_deck(seen, RANKS * SUITS)
    return columns
