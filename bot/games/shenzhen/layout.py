"""Where things lie on the table, in board units: the pixels of a 1920 x 1080 screen."""

from calibration.geometry import Box

COLUMNS = 8
CELLS = 3
FOUNDATIONS = 3
SUITS = "rgb"
"""In the order of the dragon buttons. The black suit's dragon is the white one."""

CARD_WIDTH = 120
CARD_HEIGHT = 230
COLUMN_PITCH = 152
ROW_PITCH = 31
MAX_ROWS = 13
"""Four dealt cards under a run from 9 down to 1."""
MAX_RISE = 9
"""How far above its slot the top card of a foundation can lie."""

_LEFT = 403
_COLUMNS_TOP = 390
_SLOTS_TOP = 126
_FIRST_FOUNDATION_COLUMN = 5

BUTTON_DIAMETER = 57
BUTTON_PITCH = 83
_FIRST_BUTTON = Box(860, 131, BUTTON_DIAMETER, BUTTON_DIAMETER)

FLOWER = Box(971, _SLOTS_TOP, CARD_WIDTH, CARD_HEIGHT)
NEW_GAME = Box(1396, 914, 238, 42)
FELT = Box(358, 110, 1276, 800)
AREA = Box(352, 104, 1288, 900)
"""The felt, NEW GAME, and the longest column, which hangs over the frame."""


def card(column: int, row: int) -> Box:
    """The whole card, of which the next row hides all but the top `ROW_PITCH`."""
    left = _LEFT + COLUMN_PITCH * column
    return Box(left, _COLUMNS_TOP + ROW_PITCH * row, CARD_WIDTH, CARD_HEIGHT)


def cell(index: int) -> Box:
    return card(index, 0)._replace(top=_SLOTS_TOP)


def foundation(index: int) -> Box:
    """Where the 1 lies. Each later card lies one unit higher."""
    return card(_FIRST_FOUNDATION_COLUMN + index, 0)._replace(top=_SLOTS_TOP)


def button(suit: str) -> Box:
    return _FIRST_BUTTON._replace(top=_FIRST_BUTTON.top + BUTTON_PITCH * SUITS.index(suit))


SLOTS = (
    *(card(column, 0) for column in range(COLUMNS)),
    *map(cell, range(CELLS)),
    *map(foundation, range(FOUNDATIONS)),
    FLOWER,
)
"""Every place where a pile can begin."""
