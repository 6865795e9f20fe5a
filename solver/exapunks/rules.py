"""The rules of EXAPUNKS solitaire, written to be read rather than to be fast."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations

from solver.cards import Pile, check_deck, draw, run_length
from solver.errors import IllegalMove, ImpossiblePosition
from solver.wording import counted

SUITS = ("C", "D", "H", "S")
RANKS = range(6, 11)
DECK = (*(f"{colour}{rank}" for colour in "rb" for rank in RANKS),) * 2 + SUITS * 4
COLUMNS = CELL = 9
"""Piles count from 0, so the cell comes after the last column."""

LOCKED: Pile = ("#",)
GOES_ON = {suit: suit for suit in SUITS} | {
    f"{colour}{rank}": f"{other}{rank + 1}" for colour, other in ("rb", "br") for rank in RANKS[:-1]
}
_NAMES = {"C": "club", "D": "diamond", "H": "heart", "S": "spade", "r": "red", "b": "black"}


@dataclass(frozen=True)
class Move:
    """Carry the last `cards` cards of one pile to another."""

    source: int
    target: int
    cards: int = 1

    def as_json(self) -> dict[str, int | str]:
        source, target = ("cell1" if n == CELL else n + 1 for n in (self.source, self.target))
        return {"from": source, "to": target, "cards": self.cards}


@dataclass(frozen=True, repr=False)
class Position:
    """Nine columns, each from its buried card to its exposed one, and then the cell."""

    piles: tuple[Pile, ...]

    def __post_init__(self) -> None:
        if len(self.piles) != COLUMNS + 1:
            raise ImpossiblePosition(f"{counted(len(self.piles) - 1, 'column')}; a board has nine")
        if len(self.piles[CELL]) > 1 or self.piles[CELL] == LOCKED:
            raise ImpossiblePosition("the cell holds one card at most, and never a locked set")
        cards = [card for pile in self.piles if pile != LOCKED for card in pile]
        if strangers := set(cards) - set(DECK):
            raise ImpossiblePosition(f"{min(strangers)!r} is not a card; # stands alone")
        locked = locked_suits(cards, self.piles.count(LOCKED))
        if len(locked) < self.piles.count(LOCKED):
            raise ImpossiblePosition("more than four locked sets; type - for an empty column")
        cure = "there are two of each number in each colour, and a suit has four cards or is one #"
        check_deck(cards + locked * 4, Counter(DECK), cure)

    def __str__(self) -> str:
        *columns, cell = (",".join(pile) or "-" for pile in self.piles)
        return f"{' '.join(columns)} / {cell}"

    def __repr__(self) -> str:
        return f"exapunks.parse({str(self)!r})"

    @property
    def is_won(self) -> bool:
        return all(p in ((), LOCKED) or len(p) == movable(p) == len(RANKS) for p in self.piles)

    def settled(self) -> "Position":
        """The position once every suit that is alone in a column has turned face down."""
        piles = tuple(LOCKED if is_full_set(pile) else pile for pile in self.piles)
        return self if piles == self.piles else Position(piles)

    def moves(self) -> list[Move]:
        """Every legal move."""
        position = self.settled()
        return [
            move
            for source, target in permutations(range(len(self.piles)), 2)
            for cards in range(1, movable(position.piles[source]) + 1)
            if not position._objection(move := Move(source, target, cards))
        ]

    def play(self, move: Move) -> "Position":
        """The position after a move and any locking, or `IllegalMove`."""
        run, piles = self._run(move), list(self.settled().piles)
        piles[move.source] = piles[move.source][: -move.cards]
        piles[move.target] += run
        return Position(tuple(piles)).settled()

    def splits_run(self, move: Move) -> bool:
        """Whether a move takes only part of a run. The game has not been seen to allow that."""
        return move.cards < movable(self.piles[move.source])

    def describe(self, move: Move) -> str:
        """A move in plain words, for a person playing by hand."""
        what, under = _name(self._run(move)[0]), self.piles[move.target]
        if move.cards > 1:
            what += f" and the {counted(move.cards - 1, 'card')} on it"
        empty = "to" if move.target == CELL else "to empty"
        onto = f"onto the {_name(under[-1])} in" if under else empty
        return f"Move the {what} from {_spoken(move.source)} {onto} {_spoken(move.target)}"

    def draw(self, before: "Position | None" = None) -> str:
        """The columns hanging side by side, and the cell to their right.

        Given the position `before` a move, it numbers the columns and marks the cards that moved.
        """
        return draw(self._faces(), before._faces() if before else None, COLUMNS)

    def _faces(self) -> list[Pile]:
        faces = [pile or ("-",) for pile in self.piles]
        return [*faces[:CELL], ("/",), faces[CELL]]

    def _run(self, move: Move) -> Pile:
        if objection := self.settled()._objection(move):
            raise IllegalMove(objection)
        return self.piles[move.source][-move.cards :]

    def _objection(self, move: Move) -> str | None:
        """Why the rules forbid a move, if they do."""
        if move.source == move.target or not {move.source, move.target} <= set(range(CELL + 1)):
            return "a move goes from a column or the cell to another"
        source, target = self.piles[move.source], self.piles[move.target]
        if not 1 <= move.cards <= movable(source):
            return f"{_spoken(move.source)} has {counted(movable(source), 'card')} free to move"
        if move.target == CELL and len(target) + move.cards > 1:
            return "the cell holds one card at most"
        if target and GOES_ON.get(source[-move.cards]) != target[-1]:
            return f"{source[-move.cards]} does not go on {_spoken(move.target)}"
        return None


def _spoken(pile: int) -> str:
    return "the cell" if pile == CELL else f"column {pile + 1}"


def _name(card: str) -> str:
    return _NAMES[card] if card in SUITS else f"{_NAMES[card[0]]} {card[1:]}"


def locked_suits(in_sight: Sequence[str], sets: int) -> list[str]:
    """A locked set does not show its suit, so the locked suits are those least in sight."""
    return sorted(SUITS, key=in_sight.count)[:sets]


def is_full_set(pile: Pile) -> bool:
    return len(pile) == 4 and pile[0] in SUITS and len(set(pile)) == 1


def movable(pile: Pile) -> int:
    """How many cards can be lifted together from a pile's exposed end."""
    return 0 if pile == LOCKED else run_length(pile, lambda card, onto: GOES_ON.get(card) == onto)


def deal(rng: random.Random) -> Position:
    deck = rng.sample(DECK, len(DECK))
    return Position((*(tuple(deck[column::COLUMNS]) for column in range(COLUMNS)), ()))
