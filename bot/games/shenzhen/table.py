"""What any edition of SHENZHEN I/O solitaire has on its table, and the edition that ships."""

from collections import Counter

from calibration.geometry import Box
from calibration.layout import COUNTER, card_places
from calibration.skin import NEW_GAME, Skin
from calibration.table import INK, PAPER, TABLE, CardTable, Face
from solver.shenzhen.cards import DECK, FLOWER, SUITS, rank
from solver.shenzhen.rules import COLUMNS
from templates.cards import glyphs_for

CELLS = ("cell1", "cell2", "cell3")
FOUNDATIONS = ("foundation1", "foundation2", "foundation3")
FLOWER_SLOT = "flower"
INKS = {"r": (175, 55, 40), "g": (30, 115, 80), "b": (0, 0, 0)}

SHENZHEN_TABLE = CardTable(
    game="shenzhen",
    columns=COLUMNS,
    deck={
        card: Face(copies, card[1] if rank(card) else card, None if card == FLOWER else card[0])
        for card, copies in Counter(DECK).items()
    },
    spellings={digit: digit for digit in "123456789"}
    | {"rD": "中", "gD": "發", "bD": ["frame", "白"], FLOWER: ["posy", "花"]},
    suits=INKS,
    slots={
        **dict(zip(CELLS, (0, 1, 2), strict=True)),
        **dict(zip(FOUNDATIONS, (5, 6, 7), strict=True)),
        FLOWER_SLOT: 3.74,
    },
    buttons={f"dragon-{suit}": suit for suit in SUITS},
    optional=frozenset({FLOWER_SLOT}),
    blank="bD",
    turns_down=frozenset((*CELLS, *FOUNDATIONS, FLOWER_SLOT)),
)

_CARD, _PITCH = Box(403, 390, 120, 230), 152

DESKTOP = Skin(
    "shenzhen",
    glyphs=glyphs_for(SHENZHEN_TABLE.spellings),
    colours={TABLE: [(5, 65, 40)], PAPER: [(198, 198, 182)], INK: [INKS["b"]]}
    | {suit: [ink] for suit, ink in INKS.items()},
    # In pixels of a 1920 x 1080 screen.
    places={
        **card_places(_CARD, COLUMNS, _PITCH, 31, glyph=Box(4, 3, 29, 27)),
        **{name: _CARD.moved(n * _PITCH, -264) for name, n in SHENZHEN_TABLE.slots.items()},
        **{name: Box(860, 131 + 83 * n, 57, 57) for n, name in enumerate(SHENZHEN_TABLE.buttons)},
        NEW_GAME: Box(1396, 914, 238, 42),
        COUNTER: Box(486, 933, 92, 20),
    },
    habits={"moves": "drag", "automatic": "usual"},
)
