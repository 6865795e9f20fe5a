"""Learn a screen's tones and a user's glyphs from one picture of a deal."""

from collections.abc import Sequence

from bot.games.molek import layout
from bot.games.molek.columns import GLYPH_SLACK, count_cards, glyph_patch
from bot.games.molek.lane import Lane
from bot.games.molek.tones import Tones
from bot.vision.reading import Hints
from calibration.geometry import Placement
from calibration.glyphs import learn_glyphs
from calibration.skin import CalibrationFailed, Skin
from solver.molek import RANKS, parse
from solver.molek.rules import COPIES
from templates import molek
from templates.matching import Pixels

MISTOLD = "the position given is not the one in the picture; check it"


def learn_look(grey: Pixels, placement: Placement, hints: Hints) -> Skin:
    tones = Tones.measure(grey, placement, range(layout.COLUMNS))
    if tones is None:
        raise CalibrationFailed("the cards are too faint; close whatever dims the game")
    lanes = [Lane.cut(grey, placement, column, tones) for column in range(layout.COLUMNS)]
    counts = [count_cards(lane) for lane in lanes]
    if any(cheated for _, cheated in counts):
        raise CalibrationFailed("a cheated card is on the table; use a picture of a fresh deal")
    depths = [depth for depth, _ in counts]
    patches = [
        glyph_patch(lane, row) for lane, n in zip(lanes, depths, strict=True) for row in range(n)
    ]
    names = _names(hints.board, depths) if hints.board else None
    glyphs = learn_glyphs(patches, dict.fromkeys(RANKS, COPIES), molek.GLYPHS, names, GLYPH_SLACK)
    return Skin("molek", glyphs, tones.as_colours(), placement)


def _names(board: str, depths: Sequence[int]) -> str:
    columns = parse(board).columns
    if [len(column) for column in columns] != list(depths):
        raise CalibrationFailed(MISTOLD)
    return "".join(columns)
