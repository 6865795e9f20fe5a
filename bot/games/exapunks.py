"""EXAPUNKS solitaire on screen: its table, how it is read, and how its moves are made."""

from collections import Counter
from collections.abc import Mapping

from bot.errors import Kind, Problem
from bot.games.solitaire.card_game import CardGame, Transfer
from bot.vision.cards.faces import is_sure
from bot.vision.cards.piles import BACK, Names, Pile, PileKind
from bot.vision.cards.reader import CardReader
from bot.vision.cards.view import View
from calibration.skin import NEW_GAME, Skin
from calibration.table import (
    COLUMN,
    COUNTER,
    HATCHING,
    INK,
    LANDMARKS,
    PAPER,
    TABLE,
    CardTable,
    Face,
    card_places,
)
from solver.exapunks import Move, Position, parse
from solver.exapunks.rules import COLUMNS, DECK, RANKS, SUITS, locked_suits
from templates.cards import glyphs_for
from templates.geometry import Box

# What any edition of EXAPUNKS solitaire has on its table, and the edition that ships.


CELL = "cell1"
PILES = (*(f"{COLUMN}{n + 1}" for n in range(COLUMNS)), CELL)
"""In the order of a position's piles."""
INKS = {"r": (220, 65, 45), "b": (5, 5, 15)}

EXAPUNKS_TABLE = CardTable(
    game="exapunks",
    columns=COLUMNS,
    deck={card: Face(n, card[1:], card[0]) for card, n in Counter(DECK).items()}
    | {suit: Face(4, suit, ink) for suit, ink in zip(SUITS, "brrb", strict=True)},
    spellings={str(rank): [str(rank), f"heavy {rank}"] for rank in RANKS}
    | dict(zip(SUITS, "♣♦♥♠", strict=True)),
    suits=INKS,
    slots={CELL: 7.5},
    turns_down=frozenset(PILES[:COLUMNS]),
)

_CARD, _CREAM = Box(365, 458, 120, 182), (237, 230, 224)

ORIGINAL = Skin(
    "exapunks",
    glyphs=glyphs_for(EXAPUNKS_TABLE.spellings),
    colours={TABLE: [_CREAM], PAPER: [_CREAM], INK: [INKS["b"]], HATCHING: [(212, 204, 190)]}
    | {suit: [ink] for suit, ink in INKS.items()},
    # In pixels of a 1920 x 1080 screen.
    places={
        **card_places(_CARD, COLUMNS, 134, 30, glyph=Box(4, 3, 28, 23)),
        CELL: _CARD._replace(left=1368, top=214),
        NEW_GAME: Box(1256, 879, 240, 40),
        COUNTER: Box(508, 889, 92, 20),
        # The inside of the cell's frame, and the plate that the count is on.
        LANDMARKS[0]: Box(1357, 203, 143, 204),
        LANDMARKS[1]: Box(499, 888, 110, 22),
    },
    habits={"moves": "drag"},
)


# How the piles on a table make an EXAPUNKS position.


RUNS = {"r10": ("r10", "b9", "r8", "b7", "r6"), "b10": ("b10", "r9", "b8", "r7", "b6")}


class ExapunksReader(CardReader[Position]):
    table = EXAPUNKS_TABLE
    editions = (ORIGINAL,)

    def parse(self, text: str) -> Position:
        return parse(text)

    def deck_in_sight(self, piles: Mapping[str, Names]) -> Counter[str]:
        """The deck, less a suit for each locked set."""
        seen = [card for pile in piles.values() for card in pile]
        locked = locked_suits(seen, seen.count(BACK[0]))
        return Counter(card for card in DECK if card not in locked)

    def position(self, piles: Mapping[str, Names]) -> Position:
        return Position(tuple(piles[name] for name in PILES))

    def piles_of(self, position: Position) -> dict[str, Names]:
        return dict(zip(PILES, position.piles, strict=True))

    def ending(self, view: View, piles: Mapping[str, Pile]) -> Position | None:
        """After a win the cards fade, and a banner leaves only the top of each column in sight."""
        tops: dict[str, Names] = {CELL: ()}
        for name in self.layout.column_names:
            pile = piles[name]
            if pile.cards and is_sure(pile.cards[0].match):
                run = RUNS.get(pile.names[0])
                if not (run and self.is_faded(pile.cards[0])):
                    return None
                tops[name] = run
            else:
                tops[name] = () if view.is_empty(pile.slot.part(0, 0, 1, 0.28)) else BACK
        due = Counter([*RUNS.values(), BACK, BACK, ()] * 2)
        is_won = piles[CELL].kind is PileKind.EMPTY and Counter(tops.values()) == due
        return self.position(tops) if is_won else None


NEEDS_SPLIT = Problem(Kind.HOPELESS, "the game does not let part of a run move", "dealing again")


def _action(move: Move) -> Transfer:
    return Transfer(PILES[move.source], PILES[move.target], move.cards)


def _doubt(position: Position, move: Move) -> Problem | None:
    """We have not seen the real game let part of a run move. If it refuses, that costs one deal."""
    return NEEDS_SPLIT if position.splits_run(move) else None


GAME = CardGame(ExapunksReader, _action, doubt=_doubt)
