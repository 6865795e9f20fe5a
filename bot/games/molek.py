"""MOLEK-SYNTEZ solitaire on screen: its table, how it is read, and how its moves are made."""

import re
from collections import Counter
from collections.abc import Mapping

from bot.games.solitaire.card_game import CardGame, Transfer
from bot.vision.cards.piles import BACK, Names, Pile, backs_in_part
from bot.vision.cards.reader import CardReader
from bot.vision.cards.view import View
from bot.vision.reading import hidden
from calibration.skin import NEW_GAME, Skin
from calibration.table import COUNTER, INK, PAPER, TABLE, CardTable, Face, card_places
from solver.molek import Move, Position, parse
from solver.molek.rules import COLLAPSED, COLUMNS, COPIES, RANKS
from templates.cards import pixel_glyphs
from templates.geometry import Box

# What any edition of MOLEK-SYNTEZ solitaire has on its table, and the edition that ships.


SPELLINGS = {rank: rank for rank in "6789"} | {
    "0": ["10"],
    "V": "VJB",
    "D": "DQД",
    "K": "KR",
    "T": "TA",
}
"""The court cards as the game, and English, German, French and Russian packs, letter them."""

MOLEK_TABLE = CardTable(
    game="molek",
    columns=COLUMNS,
    deck={rank: Face(COPIES, rank) for rank in RANKS},
    spellings=SPELLINGS,
    turns_down=frozenset(f"column{n + 1}" for n in range(COLUMNS)),
    marks_cheats=True,
    mirrored=frozenset("VDKT"),
)

BLACK, WHITE = (0, 0, 0), (255, 255, 255)

ORIGINAL = Skin(
    "molek",
    glyphs={rank: pixel_glyphs()[spelt[0]] for rank, spelt in SPELLINGS.items()},
    colours={TABLE: [BLACK], PAPER: [BLACK], INK: [WHITE]},
    # In pixels of the game's 960 x 540 canvas.
    places={
        **card_places(Box(240, 145, 71, 95), COLUMNS, 82, 16, glyph=Box(2, 2, 16, 13)),
        NEW_GAME: Box(397, 504, 170, 26),
        COUNTER: Box(222, 511, 156, 13),
    },
    habits={"moves": "click"},
)


# How the piles on a table make a MOLEK-SYNTEZ position.


class MolekReader(CardReader[Position]):
    table = MOLEK_TABLE
    editions = (ORIGINAL,)

    def parse(self, text: str) -> Position:
        return parse(text)

    def deck_in_sight(self, piles: Mapping[str, Names]) -> Counter[str]:
        copies = COPIES - list(piles.values()).count(BACK)
        if copies <= 0:  # and `ending` has not vouched for them
            raise hidden("the collapsed piles do not look alike", "uncover the table")
        return Counter(RANKS * copies)

    def position(self, piles: Mapping[str, Names]) -> Position:
        return Position(tuple(map("".join, piles.values())))

    def piles_of(self, position: Position) -> dict[str, Names]:
        columns = (tuple(re.findall(".!?", column)) for column in position.columns)
        return dict(zip(self.layout.column_names, columns, strict=True))

    def ending(self, view: View, piles: Mapping[str, Pile]) -> Position | None:
        """Four piles hold the whole deck, so it does not matter what else a banner covers."""
        backs = backs_in_part(view, piles)
        if backs is None or len(backs) != COPIES:
            return None
        return Position(tuple(COLLAPSED * (name in backs) for name in piles))


def _action(move: Move) -> Transfer:
    return Transfer(f"column{move.source + 1}", f"column{move.target + 1}", move.cards)


GAME = CardGame(MolekReader, _action)
