"""Makes a whole card skin of whatever a profile holds."""

from dataclasses import replace
from itertools import pairwise

import cv2
import numpy as np

from calibration.skin import Skin
from calibration.table import COLUMN, GLYPH, INK, PAPER, STRIP, TABLE, CardTable, Layout
from templates.cards import FAMILIAR, glyphs_for
from templates.cards.corners import SLACK, TEMPLATE_SIZE, template_of, without_foot
from templates.geometry import Point
from templates.matching import Matcher, ranked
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
    if not _missing_places(profile, table):
        whole = profile.glyphs.keys() == shipped.glyphs.keys() and all(
            templates and all(map(_is_normalised, templates))
            for templates in profile.glyphs.values()
        )
        if whole and not _missing_colours(profile, table):
            return profile
        shipped = replace(shipped, places=profile.places)
    glyphs = {
        label: [
            *map(_normalised, filter(np.ptp, map(_grey, profile.glyphs.get(label, ())))),
            *templates,
        ]
        for label, templates in shipped.glyphs.items()
    }
    learnt = {new: profile.colours.get(old, ()) for new, old in VERSION_1_COLOURS.items()}
    learnt |= profile.colours
    colours = {name: [*learnt.get(name, ()), *own] for name, own in shipped.colours.items()}
    return replace(profile, glyphs=glyphs, colours=colours, places=shipped.places)


def fault_in(profile: Skin, table: CardTable) -> str | None:
    """What keeps a profile with places of its own from describing this game's table."""
    if missing := _missing_places(profile, table) + _missing_colours(profile, table):
        return f"it lacks {', '.join(missing)}"
    layout = Layout(profile.places)
    cards, strip = [layout.slot(name) for name in layout.column_names], layout.slot(STRIP)
    if not all(one.centre.x < other.left for one, other in pairwise(cards)):
        return "its columns do not lie side by side"
    near = cards[0].grown(cards[0].width)
    corners = (Point(box.right, box.bottom) for box in (strip, layout.slot(GLYPH)))
    if not (all(map(near.contains, corners)) and strip.contains(layout.slot(GLYPH).centre)):
        return "its strip and glyph are not on the first card"
    return None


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
    places = {**skin.places, STRIP: strip, GLYPH: glyph}
    return replace(skin, glyphs=glyphs, places=places, taught_pictures=(), file=None)


def spelling(skin: Skin, table: CardTable) -> dict[str, str]:
    """The letter that an edition prints for each card that editions letter differently."""
    letters = {
        label: Matcher(glyphs_for({letter: letter for letter in choices}))
        for label, choices in table.spellings.items()
        if isinstance(choices, str) and len(choices) > 1
    }
    found = {
        label: ranked(matcher.scores(np.pad(skin.glyphs[label][0], SLACK, "edge")))
        for label, matcher in letters.items()
    }
    return {label: each.label for label, each in found.items() if each.score >= FAMILIAR}


def _missing_places(skin: Skin, table: CardTable) -> list[str]:
    count = max(table.columns, Layout(skin.places).columns)
    columns = [f"{COLUMN}{n + 1}" for n in range(count)]
    needed = (STRIP, GLYPH, *columns, *table.buttons, *table.slots)
    missing = [name for name in needed if name not in skin.places and name not in table.optional]
    return missing if count == table.columns else [f"the game's {table.columns} columns"]


def _missing_colours(skin: Skin, table: CardTable) -> list[str]:
    return [name for name in (PAPER, TABLE, INK, *table.suits) if not skin.colours.get(name)]


def _grey(template: Pixels) -> Pixels:
    return template if template.ndim == 2 else np.asarray(template.max(axis=2))


def _is_normalised(template: Pixels) -> bool:
    return template.shape == (TEMPLATE_SIZE, TEMPLATE_SIZE)


def _normalised(template: Pixels) -> Pixels:
    """Version 1 kept a pixel font's glyphs as they were drawn."""
    if _is_normalised(template):
        return template
    padded = np.pad(template, 1, "edge")
    return template_of(np.asarray(cv2.resize(padded, None, fx=4, fy=4), np.uint8))
