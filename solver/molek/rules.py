"""The rules of MOLEK-SYNTEZ solitaire, written to be read rather than to be fast."""

import random
import re
from dataclasses import dataclass

from solver.cards import check_deck, draw, run_length
from solver.errors import IllegalMove, ImpossiblePosition
from solver.wording import counted

RANKS = "67890VDKT"
COLUMNS = 6
COPIES = 4
CHEATED = "!"
COLLAPSED = "#"
FULL_RUN = RANKS[::-1]

_COLUMN = re.compile(f"|{COLLAPSED}|[{RANKS}]+{CHEATED}?")


def fits(card: str, onto: str) -> bool:
    return card + onto in RANKS


def cards_of(column: str) -> str:
    return column.rstrip(CHEATED + COLLAPSED)


def face(card: str) -> str:
    """A card as the game prints it."""
    return "10" if card == "0" else card


@dataclass(frozen=True)
class Move:
    """Carry the last `cards` cards of one column to another. Columns count from 0."""

    source: int
    target: int
    cards: int = 1

    def as_json(self) -> dict[str, int | str]:
        return {"from": self.source + 1, "to": self.target + 1, "cards": self.cards}


@dataclass(frozen=True, repr=False)
class Position:
    """Six columns, each from its buried card to its exposed one: "76K!", "" or "#"."""

    columns: tuple[str, ...]

    def __post_init__(self) -> None:
        if len(self.columns) != COLUMNS:
            raise ImpossiblePosition(f"{counted(len(self.columns), 'column')}; a board has six")
        for number, column in enumerate(self.columns, 1):
            if not _COLUMN.fullmatch(column):
                raise ImpossiblePosition(
                    f"column {number} cannot be {column[:20]!r}; ! follows only a column's "
                    "last card, and - or # stands alone"
                )
        check_deck(
            map(face, "".join(self.columns).replace(COLLAPSED, RANKS)),
            dict.fromkeys(map(face, RANKS), COPIES),
            "there are four of each rank, and a collapsed column (#) holds one of each",
        )

    def __str__(self) -> str:
        return " ".join(column or "-" for column in self.columns)

    def __repr__(self) -> str:
        return f"molek.parse({str(self)!r})"

    @property
    def is_won(self) -> bool:
        return self.columns.count(COLLAPSED) == COPIES

    def settled(self) -> "Position":
        """The position once every finished column has collapsed."""
        columns = tuple(COLLAPSED if cards_of(c) == FULL_RUN else c for c in self.columns)
        return self if columns == self.columns else Position(columns)

    def moves(self) -> list[Move]:
        """Every legal move, cheats included."""
        return [move for source in range(COLUMNS) for move in self.moves_from(source)]

    def moves_from(self, source: int) -> list[Move]:
        position = self.settled()
        counts = range(1, movable(position.columns[source]) + 1)
        candidates = (Move(source, target, cards) for target in range(COLUMNS) for cards in counts)
        return [move for move in candidates if not position._objection(move)]

    def play(self, move: Move) -> "Position":
        """The position after a move and any collapse, or `IllegalMove`."""
        columns = list(self.settled().columns)
        run = self._run(move)
        columns[move.source] = cards_of(columns[move.source])[: -move.cards]
        columns[move.target] += run + CHEATED * self.is_cheat(move)
        return Position(tuple(columns)).settled()

    def is_cheat(self, move: Move) -> bool:
        """Whether a legal move puts a card where it does not fit."""
        card = cards_of(self.columns[move.source])[-move.cards]
        target = cards_of(self.columns[move.target])
        return bool(target) and not fits(card, target[-1])

    def describe(self, move: Move) -> str:
        """A move in plain words, for a person playing by hand."""
        run = " ".join(map(face, self._run(move)))
        target = self.columns[move.target]
        onto = f"onto the {face(target[-1])} in" if target else "to empty"
        words = f"Move {run} from column {move.source + 1} {onto} column {move.target + 1}"
        return f"{words} (cheat)" if self.is_cheat(move) else words

    def draw(self, before: "Position | None" = None) -> str:
        """The columns hanging side by side, as on screen.

        Given the position `before` a move, it numbers the columns and marks the cards that moved.
        """
        return draw(self._faces(), before._faces() if before else None, COLUMNS)

    def _faces(self) -> list[list[str]]:
        return [re.findall("(?:10|.)!?", "".join(map(face, c)) or "-") for c in self.columns]

    def _run(self, move: Move) -> str:
        """The cards that a move carries, or `IllegalMove`."""
        if objection := self.settled()._objection(move):
            raise IllegalMove(objection)
        return cards_of(self.columns[move.source])[-move.cards :]

    def _objection(self, move: Move) -> str | None:
        """Why the rules forbid a move, if they do."""
        if move.source == move.target or not {move.source, move.target} <= set(range(COLUMNS)):
            return "a move goes from one of the six columns to another"
        source, target = self.columns[move.source], self.columns[move.target]
        if not 1 <= move.cards <= movable(source):
            return f"column {move.source + 1} has {counted(movable(source), 'card')} free to move"
        if target == COLLAPSED:
            return f"column {move.target + 1} has collapsed and takes no more cards"
        if target.endswith(CHEATED):
            return f"nothing goes on the cheated card in column {move.target + 1}"
        if self.is_cheat(move) and move.cards > 1:
            return f"the run does not fit on column {move.target + 1}, and only one card can cheat"
        if self.is_cheat(move) and source.endswith(CHEATED):
            return "a cheated card moves only to where it fits, or to an empty column"
        return None


def movable(column: str) -> int:
    """How many cards can be lifted together from a column's exposed end."""
    return 1 if column.endswith(CHEATED) else run_length(cards_of(column), fits)


def deal(rng: random.Random) -> Position:
    """A fresh deal.

    >>> [len(column) for column in deal(random.Random(1)).columns]
    [6, 6, 6, 6, 6, 6]
    """
    deck = "".join(rng.sample(RANKS * COPIES, len(RANKS) * COPIES))
    return Position(tuple(deck[column::COLUMNS] for column in range(COLUMNS)))
