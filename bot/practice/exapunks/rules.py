"""The table's own rules. A locked set keeps its cards: it is any pile of just one whole suit."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from bot.practice.cards import check_deck

SUITS = "CDHS"
DECK = [ink + str(number) for ink in "rrbb" for number in range(6, 11)] + [*SUITS * 4]
CELL = 9


@dataclass(eq=False)
class Card:
    name: str

    def takes(self, other: "Card") -> bool:
        if self.name in SUITS or other.name in SUITS:
            return self.name == other.name
        return self.name[0] != other.name[0] and int(self.name[1:]) == int(other.name[1:]) + 1


def is_run(cards: Sequence[Card]) -> bool:
    return all(under.takes(over) for under, over in pairwise(cards))


def is_locked(pile: Sequence[Card]) -> bool:
    return len(pile) == 4 and pile[0].name in SUITS and is_run(pile)


def is_won(piles: Sequence[Sequence[Card]]) -> bool:
    return sum(is_locked(pile) or (len(pile) == 5 and is_run(pile)) for pile in piles) == 8


def notation(piles: Sequence[Sequence[Card]]) -> str:
    words = ["#" if is_locked(p) else ",".join(card.name for card in p) or "-" for p in piles]
    return f"{' '.join(words[:CELL])} / {words[CELL]}"


def parse(board: str) -> list[list[Card]]:
    """Read nine columns such as `C,b7,r6`, `#` or `-`, and then perhaps / and the cell."""
    columns, _, cell = board.partition("/")
    words, unseen = [*columns.split(), cell.strip() or "-"], [s for s in SUITS if s not in board]
    if len(words) != CELL + 1 or words[CELL] not in (*DECK, "-"):
        raise ValueError("a board has nine columns, and then / and a cell with one card or -")
    names = [
        [unseen.pop()] * 4 if w == "#" and unseen else w.split(",") * (w != "-") for w in words
    ]
    check_deck((name for pile in names for name in pile), DECK)
    return [[*map(Card, pile)] for pile in names]
