"""What any edition of MOLEK-SYNTEZ solitaire has on its table, and the edition that ships."""

from calibration.geometry import Box
from calibration.layout import COUNTER, card_places
from calibration.skin import NEW_GAME, Skin
from calibration.table import INK, PAPER, TABLE, CardTable, Face
from solver.molek.rules import COLUMNS, COPIES, RANKS
from templates.cards import pixel_font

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
    glyphs={rank: pixel_font.glyphs()[spelt[0]] for rank, spelt in SPELLINGS.items()},
    colours={TABLE: [BLACK], PAPER: [BLACK], INK: [WHITE]},
    # In pixels of the game's 960 x 540 canvas.
    places={
        **card_places(Box(240, 145, 71, 95), COLUMNS, 82, 16, glyph=Box(2, 2, 16, 13)),
        NEW_GAME: Box(397, 504, 170, 26),
        COUNTER: Box(222, 511, 156, 13),
    },
    habits={"moves": "click"},
)
