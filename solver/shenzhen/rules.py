"""The rules of SHENZHEN I/O solitaire, written to be read rather than to be fast."""

import random
from dataclasses import dataclass

from solver.cards import draw
from solver.errors import IllegalMove
from solver.shenzhen.automatic import Automatic
from solver.shenzhen.cards import (
    DECK,
    DRAGON,
    DRAGONS_OF_A_KIND,
    FLOWER,
    SUITS,
    fits,
    movable,
    name,
    rank,
)
from solver.shenzhen.checks import check_cards, check_places
from solver.shenzhen.moves import Collect, Move, Place, Shift
from solver.wording import counted

COLUMNS = 8
CELLS = 3
COLLECTED = "#"

_SOURCES = (
    *(Place("column", index) for index in range(COLUMNS)),
    *(Place("cell", index) for index in range(CELLS)),
)
_FLOWER_SLOT = Place("flower", 0)
_SLOTS = (*(Place("foundation", index) for index in range(len(SUITS))), _FLOWER_SLOT)
_TARGETS = (*_SLOTS, *_SOURCES)


@dataclass(frozen=True, repr=False)
class Position:
    """Columns run from buried to exposed. A foundation is its top card; "" is an empty place.

    The flower is up when it is nowhere else.
    """

    columns: tuple[tuple[str, ...], ...]
    cells: tuple[str, ...] = ("", "", "")
    foundations: tuple[str, ...] = ("", "", "")

    def __post_init__(self) -> None:
        check_places("column", self.columns, COLUMNS)
        check_places("cell", self.cells, CELLS)
        check_places("foundation", self.foundations, len(SUITS))
        check_cards(self._cards_in_play(), self.foundations, self.cells.count(COLLECTED))

    def __str__(self) -> str:
        parts = (map(",".join, self.columns), self.cells, self.foundations)
        return " / ".join(" ".join(pile or "-" for pile in part) for part in parts)

    def __repr__(self) -> str:
        return f"shenzhen.parse({str(self)!r})"

    @property
    def is_won(self) -> bool:
        return not any(self.columns) and self.cells.count(COLLECTED) == CELLS

    def next_automatic(self, automatic: Automatic = Automatic.USUAL) -> Shift | None:
        """A move that the game will now make by itself, if there is one."""
        lowest = min(map(rank, self.foundations))
        for source in _SOURCES:
            card = self.top(source)
            if (slot := self.slot_for(card)) and automatic.sends_up(card, lowest):
                return Shift(source, slot)
        return None

    def settled(self, automatic: Automatic = Automatic.USUAL) -> "Position":
        """The position once the game has sent up every card that it sends by itself."""
        move = self.next_automatic(automatic)
        return self._shifted(move).settled(automatic) if move else self

    def moves(self, automatic: Automatic = Automatic.USUAL) -> list[Move]:
        """Every legal move of the player's."""
        position = self.settled(automatic)
        candidates: list[Move] = [Collect(suit) for suit in SUITS]
        candidates += (
            Shift(source, target, cards)
            for source in _SOURCES
            for cards in range(1, movable(position._pile(source)) + 1)
            for target in _TARGETS
        )
        return [move for move in candidates if not position._objection(move)]

    def play(self, move: Move, automatic: Automatic = Automatic.USUAL) -> "Position":
        """The position after a move and the automatic ones that follow, or `IllegalMove`.

        With `Automatic.NEVER`, it is the position after that one move alone.
        """
        position = self._ready_for(move, automatic)
        if isinstance(move, Collect):
            return position._collected(move.suit + DRAGON).settled(automatic)
        return position._shifted(move).settled(automatic)

    def describe(self, move: Move, automatic: Automatic = Automatic.USUAL) -> str:
        """A move in plain words, for a person playing by hand."""
        position = self._ready_for(move, automatic)
        if isinstance(move, Collect):
            return f"Press the button to collect the {name(move.suit + DRAGON)}s"
        what = name(position._pile(move.source)[-move.cards])
        if move.cards > 1:
            what += f" and the {counted(move.cards - 1, 'card')} on it"
        if move.target in _SLOTS:
            where = "to its slot" if move.target == _FLOWER_SLOT else "to its foundation"
        elif top := position.top(move.target):
            where = f"onto the {name(top)} in {move.target}"
        else:
            where = f"to empty {move.target}"
        return f"Move the {what} from {move.source} {where}"

    def describe_automatic(self, automatic: Automatic = Automatic.USUAL) -> str:
        """The cards that the game now sends up by itself, in plain words; "" if there are none."""
        position, cards = self, []
        while move := position.next_automatic(automatic):
            cards.append(name(position.top(move.source)))
            position = position._shifted(move)
        if len(cards) > 1:
            return f"the {', '.join(cards[:-1])} and {cards[-1]} fly up by themselves"
        return f"the {cards[0]} flies up by itself" if cards else ""

    def draw(self, before: "Position | None" = None) -> str:
        """The cells, the flower and the foundations above the columns, as on screen.

        Given the position `before` a move, it numbers the columns and marks the cards that moved.
        """
        top_row = draw(self._top_row(), before._top_row() if before else None, CELLS)
        columns = [column or ("-",) for column in self.columns]
        table = draw(columns, before.columns if before else None, COLUMNS)
        return f"{top_row}\n\n{table}"

    def _top_row(self) -> list[tuple[str, ...]]:
        flower = () if FLOWER in self._cards_in_play() else (FLOWER,)
        slots = [(card or "-",) for card in (*self.cells, *self.foundations)]
        return [*slots[:CELLS], (), flower, *slots[CELLS:]]

    def _pile(self, place: Place) -> tuple[str, ...]:
        """The face-up cards of a column or a cell."""
        if place.kind == "column":
            return self.columns[place.index]
        card = self.cells[place.index]
        return () if card in ("", COLLECTED) else (card,)

    def top(self, place: Place) -> str:
        """The exposed card of a column or a cell, or "" if it has none."""
        return "".join(self._pile(place)[-1:])

    def slot_for(self, card: str) -> Place | None:
        """The slot that a card could go up to now; for a 1, the leftmost empty one."""
        if card == FLOWER:
            return _FLOWER_SLOT
        if not rank(card):
            return None
        below = f"{card[0]}{rank(card) - 1}" if rank(card) > 1 else ""
        if below not in self.foundations:
            return None
        return Place("foundation", self.foundations.index(below))

    def _cell_for(self, dragon: str) -> Place | None:
        """The cell that would take four such dragons now."""
        usable = (index for index, card in enumerate(self.cells) if card in ("", dragon))
        return next((Place("cell", index) for index in usable), None)

    def _showing(self, card: str) -> list[Place]:
        return [place for place in _SOURCES if self.top(place) == card]

    def _ready_for(self, move: Move, automatic: Automatic) -> "Position":
        """The settled position, since the game moves first, or `IllegalMove`."""
        position = self.settled(automatic)
        if objection := position._objection(move):
            raise IllegalMove(objection)
        return position

    def _objection(self, move: Move) -> str | None:
        """Why the rules forbid a move, if they do."""
        if isinstance(move, Shift):
            return self._objection_to_shift(move)
        if len(self._showing(move.suit + DRAGON)) < DRAGONS_OF_A_KIND:
            return "a dragon button works only when all four of its kind are exposed"
        if not self._cell_for(move.suit + DRAGON):
            return "a dragon button needs a cell that is empty or holds one of its kind"
        return None

    def _objection_to_shift(self, move: Shift) -> str | None:
        source, target = move.source, move.target
        if source == target or source not in _SOURCES or target not in _TARGETS:
            return "a move goes from a column or a cell to another place on the table"
        pile = self._pile(source)
        if not 1 <= move.cards <= movable(pile):
            return f"{source} has {counted(movable(pile), 'card')} free to move"
        card = pile[-move.cards]
        if target.kind == "column":
            top = self.top(target)
            if top and not fits(card, top):
                return f"the {name(card)} does not go on the {name(top)}"
        elif move.cards > 1:
            return f"{target} takes one card at a time"
        elif target.kind == "cell" and self.cells[target.index]:
            return f"{target} is taken"
        elif target in _SLOTS and target != self.slot_for(card):
            return f"the {name(card)} is not next on {target}"
        return None

    def _shifted(self, move: Shift) -> "Position":
        pile = self._pile(move.source)
        under = self._pile(move.target) if move.target.kind == "column" else ()
        rest, run = pile[: -move.cards], pile[-move.cards :]
        return self._changed({move.source: rest, move.target: under + run})

    def _collected(self, dragon: str) -> "Position":
        piles = {place: self._pile(place)[:-1] for place in self._showing(dragon)}
        if cell := self._cell_for(dragon):
            piles[cell] = (COLLECTED,)
        return self._changed(piles)

    def _changed(self, piles: dict[Place, tuple[str, ...]]) -> "Position":
        columns, cells, foundations = list(self.columns), list(self.cells), list(self.foundations)
        for place, pile in piles.items():
            if place.kind == "column":
                columns[place.index] = pile
            elif place != _FLOWER_SLOT:
                (cells if place.kind == "cell" else foundations)[place.index] = "".join(pile)
        return Position(tuple(columns), tuple(cells), tuple(foundations))

    def _cards_in_play(self) -> list[str]:
        in_cells = [card for card in self.cells if card not in ("", COLLECTED)]
        return [card for column in self.columns for card in column] + in_cells


def deal(rng: random.Random) -> Position:
    """A fresh deal, before any automatic move.

    >>> [len(column) for column in deal(random.Random(1)).columns]
    [5, 5, 5, 5, 5, 5, 5, 5]
    """
    deck = rng.sample(DECK, len(DECK))
    return Position(tuple(tuple(deck[column::COLUMNS]) for column in range(COLUMNS)))
