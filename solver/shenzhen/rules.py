"""The rules of SHENZHEN I/O solitaire, written to be read rather than to be fast.

Cards are spelt as in the notation: "r5", "gD", "FL".
"""

import random
from collections import Counter
from collections.abc import Sequence, Sized
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from solver.cards import check_deck, draw, run_length
from solver.errors import IllegalMove, ImpossiblePosition
from solver.wording import counted

SUITS = "rgb"
FLOWER = "FL"
DRAGON = "D"
DRAGONS_OF_A_KIND = 4
TOP_RANK = 9
DECK = (
    *(f"{suit}{rank}" for suit in SUITS for rank in range(1, TOP_RANK + 1)),
    *(suit + DRAGON for suit in SUITS for _ in range(DRAGONS_OF_A_KIND)),
    FLOWER,
)

_COLOURS = {"r": "red", "g": "green", "b": "black"}
_DRAGON_COLOURS = _COLOURS | {"b": "white"}


def rank(card: str) -> int:
    """A card's number; 0 for a dragon, the flower or no card."""
    return int(card[1]) if card[1:].isdigit() else 0


def fits(card: str, onto: str) -> bool:
    return rank(card) > 0 and rank(onto) == rank(card) + 1 and card[0] != onto[0]


def movable(pile: tuple[str, ...]) -> int:
    """How many cards can be lifted together from a pile's exposed end."""
    return run_length(pile, fits)


def name(card: str) -> str:
    """A card in plain words."""
    if card == FLOWER:
        return "flower"
    return f"{_COLOURS[card[0]]} {card[1]}" if rank(card) else f"{_DRAGON_COLOURS[card[0]]} dragon"


class Automatic(StrEnum):
    """Which cards an edition sends up by itself, from the fewest to the most."""

    NEVER = "never"
    FLOWER = "flower"
    """Only the flower."""
    SHY = "shy"
    """The flower and the 1s."""
    CAUTIOUS = "cautious"
    """The flower, and an n once every suit has reached n - 1."""
    USUAL = "usual"
    """Those, and any 2. No such card could have been of use on the table."""
    EAGER = "eager"
    """The flower, and an n once every suit has reached n - 2."""
    ALWAYS = "always"
    """Every card that can go."""

    def sends_up(self, card: str, lowest: int) -> bool:
        """Whether a card that can go up does so, when the lowest foundation has this rank.

        >>> [rule.value for rule in Automatic if rule.sends_up("r4", lowest=2)]
        ['eager', 'always']
        """
        if card == FLOWER:
            return self is not Automatic.NEVER
        highest = {
            Automatic.SHY: 1,
            Automatic.CAUTIOUS: lowest + 1,
            Automatic.USUAL: max(2, lowest + 1),
            Automatic.EAGER: lowest + 2,
            Automatic.ALWAYS: TOP_RANK,
        }
        return rank(card) <= highest.get(self, 0)


@dataclass(frozen=True)
class Place:
    """A column, a cell, a foundation slot or the flower's slot, counted from 0 at the left."""

    kind: Literal["column", "cell", "foundation", "flower"]
    index: int

    def __str__(self) -> str:
        return f"{self.kind} {self.index + 1}"

    def as_json(self) -> int | str:
        if self.kind == "column":
            return self.index + 1
        return f"cell{self.index + 1}" if self.kind == "cell" else self.kind


@dataclass(frozen=True)
class Shift:
    """Carry the last `cards` cards of one place to another."""

    source: Place
    target: Place
    cards: int = 1

    def as_json(self) -> dict[str, int | str]:
        return {"from": self.source.as_json(), "to": self.target.as_json(), "cards": self.cards}


@dataclass(frozen=True)
class Collect:
    """Press the button for the four dragons of a suit: "r", "g" or "b"."""

    suit: str

    def as_json(self) -> dict[str, int | str]:
        return {"dragons": self.suit}


Move = Shift | Collect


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
        _check_places("column", self.columns, COLUMNS)
        _check_places("cell", self.cells, CELLS)
        _check_places("foundation", self.foundations, len(SUITS))
        _check_cards(self._cards_in_play(), self.foundations, self.cells.count(COLLECTED))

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


_COPIES = Counter(DECK)


def _check_places(noun: str, places: Sized, due: int) -> None:
    if len(places) != due:
        raise ImpossiblePosition(f"{counted(len(places), noun)}; a board has {due}")


def _check_cards(in_play: Sequence[str], foundations: Sequence[str], piles: int) -> None:
    """The cards in play and on the foundations, with the `piles` of dragons, make up the deck."""
    for card in filter(None, foundations):
        if card not in _COPIES or not rank(card):
            raise ImpossiblePosition(f"{card!r} is on a foundation, which takes only numbers")
    for card in in_play:
        if card not in _COPIES:
            raise ImpossiblePosition(f"{card!r} is not a card; # stands only in a cell")
    cards = [*in_play]
    cards += [f"{top[0]}{n + 1}" for top in foundations for n in range(rank(top))]
    # A face-down pile does not show its kind: it is one that is nowhere else.
    unseen = [suit + DRAGON for suit in SUITS if suit + DRAGON not in cards]
    cards += unseen[:piles] * DRAGONS_OF_A_KIND
    if FLOWER not in cards:
        cards.append(FLOWER)
    check_deck(
        cards,
        _COPIES,
        "with the foundations and # cells, there is one of each number and four of each dragon",
    )
    if piles > len(unseen):
        raise ImpossiblePosition(
            f"wrong deck: {counted(piles, 'cell')} marked #, but "
            f"{counted(len(unseen), 'kind')} of dragon gone from the table; "
            "# stands for four collected dragons"
        )
