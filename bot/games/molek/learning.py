"""Learn a screen's tones and a user's glyphs from one picture of the board."""

from collections.abc import Sequence

import numpy as np

from bot.games.cards import rectify
from bot.games.molek import layout
from bot.games.molek.columns import GLYPH_SLACK, count_cards, glyph_patch
from bot.games.molek.lane import Lane, Tones
from bot.games.reading import Hints
from bot.geometry import Box, Placement
from calibration.glyphs import learn_glyphs
from calibration.profile import CalibrationFailed, Profile
from solver.molek import RANKS, parse
from templates import molek
from templates.matching import Pixels

DEAL_DEPTH = 6
LEAST_RANGE = 48
"""White must be this much brighter than the table."""
WHITE_PERCENTILE = 98
"""Among the cards' corners; the last two per cent may be the ringing of JPEG or of a sharpener."""


def learn_look(grey: Pixels, placement: Placement, hints: Hints) -> Profile:
    tones = _measure_tones(grey, placement)
    lanes = [Lane.cut(grey, placement, column, tones) for column in range(layout.COLUMNS)]
    counts = [count_cards(lane) for lane in lanes]
    if any(cheated for _, cheated in counts):
        raise CalibrationFailed("a cheated card is on the table; use a picture of a fresh deal")
    depths = [depth for depth, _ in counts]
    patches = [
        glyph_patch(lane, row) for lane, n in zip(lanes, depths, strict=True) for row in range(n)
    ]
    names = _names(hints.board, depths) if hints.board else None
    deck = dict.fromkeys(RANKS, layout.COLUMNS * DEAL_DEPTH // len(RANKS))
    return Profile(
        game="molek",
        glyphs=learn_glyphs(patches, deck, molek.GLYPHS, names, GLYPH_SLACK),
        colours={name: [(level, level, level)] for name, level in tones._asdict().items()},
        placement=placement,
    )


def tones_of(profile: Profile | None) -> Tones:
    """A profile's tones, or plain black and white if it has none that make sense."""
    colours = profile.colours if profile else {}
    if not all(colours.get(name) for name in Tones._fields):
        return Tones()
    tones = Tones(*(sum(colours[name][0]) // 3 for name in Tones._fields))
    return tones if tones.white - tones.table >= LEAST_RANGE else Tones()


def _measure_tones(grey: Pixels, placement: Placement) -> Tones:
    def sample(left: float, width: float) -> list[Pixels]:
        zoom = int(placement.x_scale) + 1  # Finer than the picture, so strokes keep their peaks.
        strip = Box(left, layout.TOP, width, DEAL_DEPTH * layout.ROW_PITCH)
        return [
            rectify(grey, placement, strip._replace(left=left + i * layout.COLUMN_PITCH), zoom)
            for i in range(layout.COLUMNS - 1)
        ]

    gaps = sample(layout.card(0, 0).right + 3, 5)
    corners = sample(layout.glyph(0, 0).left, layout.GLYPH.width)
    tones = Tones(int(np.median(gaps)), int(np.percentile(corners, WHITE_PERCENTILE)))
    if tones.white - tones.table < LEAST_RANGE:
        raise CalibrationFailed("the cards are too faint; close whatever dims the game")
    return tones


def _names(board: str, depths: Sequence[int]) -> str:
    columns = parse(board).columns
    if [len(column) for column in columns] != list(depths):
        raise CalibrationFailed("the position given is not the one in the picture; check it")
    return "".join(columns)
