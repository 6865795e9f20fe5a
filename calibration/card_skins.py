"""Makes a whole card skin of whatever a profile holds."""

from dataclasses import replace

import cv2
import numpy as np

from calibration.layout import GLYPH, STRIP, Layout
from calibration.skin import Skin
from calibration.table import INK, PAPER, TABLE, CardTable
from templates.cards.corners import TEMPLATE_SIZE, template_of, without_foot
from templates.pixels import Pixels

VERSION_1_COLOURS = {INK: "white", PAPER: TABLE}
"""Where the first profiles kept these: their black table was the cards' paper too."""
FOOT_SHARES = (0.5, 1.0, 1.5)
"""A sign loses about so many times the share of its height that its window does."""


def completed(profile: Skin | None, shipped: Skin, table: CardTable) -> Skin:
    """The profile, with the shipped edition's parts for any that it lacks.

    A profile of version 1 has glyphs and colours but no places, and adds to the shipped edition.
    """
    if profile is None:
        return shipped
    if _has_places(profile, table):
        whole = profile.glyphs.keys() == shipped.glyphs.keys() and all(
            templates and all(map(_is_normalised, templates))
            for templates in profile.glyphs.values()
        )
        if whole and all(profile.colours.get(name) for name in (PAPER, TABLE, *table.suits)):
            return profile
        shipped = replace(shipped, places=profile.places)
    glyphs = {
        label: [*map(_normalised, filter(np.ptp, profile.glyphs.get(label, ()))), *templates]
        for label, templates in shipped.glyphs.items()
    }
    learnt = {new: profile.colours.get(old, ()) for new, old in VERSION_1_COLOURS.items()}
    learnt |= profile.colours
    colours = {name: [*learnt.get(name, ()), *own] for name, own in shipped.colours.items()}
    return replace(profile, glyphs=glyphs, colours=colours, places=shipped.places)


def with_row_pitch(skin: Skin, pitch: float) -> Skin:
    """The same art with other rows. Closer ones hide the foot of the tallest signs."""
    strip, whole = skin.places[STRIP]._replace(height=pitch), skin.places[GLYPH]
    glyph = whole._replace(height=min(whole.bottom, strip.bottom - 1) - whole.top)
    glyphs = dict(skin.glyphs)
    if (hidden := 1 - glyph.height / whole.height) > 0:
        for label in (label for label in glyphs if not label.isdigit()):
            cut = (
                without_foot(template, hidden * n)
                for template in glyphs[label]
                for n in FOOT_SHARES
            )
            glyphs[label] = [*glyphs[label], *cut]
    return replace(skin, glyphs=glyphs, places={**skin.places, STRIP: strip, GLYPH: glyph})


def _has_places(skin: Skin, table: CardTable) -> bool:
    needed = (STRIP, GLYPH, *Layout(skin.places).column_names, *table.buttons)
    return Layout(skin.places).columns == table.columns and all(n in skin.places for n in needed)


def _is_normalised(template: Pixels) -> bool:
    return template.shape == (TEMPLATE_SIZE, TEMPLATE_SIZE)


def _normalised(template: Pixels) -> Pixels:
    """Version 1 kept a pixel font's glyphs as they were drawn."""
    if _is_normalised(template):
        return template
    grey = template if template.ndim == 2 else template.max(axis=2)
    return template_of(np.asarray(cv2.resize(np.pad(grey, 1, "edge"), None, fx=4, fy=4), np.uint8))
