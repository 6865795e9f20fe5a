"""What any edition of EXAPUNKS solitaire has on its table, and the edition that ships."""

from collections import Counter

from calibration.geometry import Box
from calibration.layout import COLUMN, COUNTER, LANDMARKS, card_places
from calibration.skin import NEW_GAME, Skin
from calibration.table import HATCHING, INK, PAPER, TABLE, CardTable, Face
from solver.exapunks.rules import COLUMNS, DECK, RANKS, SUITS
from templates.cards import glyphs_for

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
