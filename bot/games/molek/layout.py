"""Where things are, in pixels of the game's 960 x 540 canvas."""

from calibration.geometry import Box

COLUMNS = 6
DEPTH = 15
"""The most cards a column can hold."""

LEFT, TOP = 240, 145
COLUMN_PITCH, ROW_PITCH = 82, 16
CARD_WIDTH, CARD_HEIGHT = 71, 95
PILE_HEIGHT = 101
"""A collapsed pile shows the edges of its lower cards beneath the top one."""

GLYPH = Box(4, 4, 12, 9)
"""From a card's corner."""
POINTER_WIDTH, POINTER_HEIGHT = 13, 20
NEW_GAME = Box(397, 504, 170, 26)

AREA = Box(LEFT, TOP, (COLUMNS - 1) * COLUMN_PITCH + CARD_WIDTH, NEW_GAME.bottom - TOP).grown(8)
"""The columns and the buttons' row."""


def card(column: int, row: int) -> Box:
    """A whole card, both counted from 0. Only its top `ROW_PITCH` shows under another."""
    return Box(LEFT + column * COLUMN_PITCH, TOP + row * ROW_PITCH, CARD_WIDTH, CARD_HEIGHT)


def glyph(column: int, row: int) -> Box:
    left, top, _, _ = card(column, row)
    return GLYPH._replace(left=left + GLYPH.left, top=top + GLYPH.top)
