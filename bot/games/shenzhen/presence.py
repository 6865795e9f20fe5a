"""Whether a placement really shows the table, whatever state its cards are in."""

from bot.games.shenzhen import layout, materials
from bot.games.shenzhen.piles import has_outline
from bot.games.shenzhen.survey import Survey
from bot.geometry import Box

_MOSTLY = 0.6
_BUTTON_FACE = 0.45
"""The glyph and a pointer may take the rest."""
_RIM = 5
_GLOW = 9
_ENOUGH_BUTTONS = 2
_ENOUGH_CARDS = 3
_MARGIN = 24


def buttons_in_sight(survey: Survey) -> int:
    return sum(_is_button(survey, layout.button(suit)) for suit in layout.SUITS)


def is_table(survey: Survey) -> bool:
    """The buttons are proof. So are several cards in place, with felt where no card can lie."""
    if buttons_in_sight(survey) >= _ENOUGH_BUTTONS and _has_felt_between_rows(survey):
        return True
    slots = [layout.card(column, 0) for column in range(layout.COLUMNS)]
    slots += [*map(layout.cell, range(layout.CELLS)), layout.FLOWER]
    return sum(
        has_outline(survey, slot) for slot in slots
    ) >= _ENOUGH_CARDS and _has_felt_all_round(survey)


def _is_button(survey: Survey, box: Box) -> bool:
    """Warm out to its rim on most sides, with felt to the left or right."""
    around = box.grown(_GLOW + _RIM)
    warm = survey.mask(materials.warm, around)
    x, y = box.centre
    reach = box.width / 2 - _RIM
    spots = [(x - reach, y), (x + reach, y), (x, y - reach), (x, y + reach)]
    rim = sum(survey.share(warm, Box(*spot, 0, 0).grown(2)) >= _MOSTLY for spot in spots)
    flanks = (Box(left, box.top, _RIM, box.height) for left in (around.left, around.right - _RIM))
    return (
        rim >= len(spots) - 1
        and survey.share(warm, box) >= _BUTTON_FACE
        and any(survey.share(survey.felt, flank) >= _MOSTLY for flank in flanks)
    )


def _has_felt_between_rows(survey: Survey) -> bool:
    """Two buttons of three also fit a table one button higher or lower. This tells them apart."""
    top, bottom = layout.cell(0).bottom, layout.card(0, 0).top
    lane = Box(layout.FELT.left, top, layout.FELT.width, bottom - top)
    head = Box(layout.FELT.left, layout.cell(0).top, _MARGIN, layout.BUTTON_PITCH / 2)
    return _is_felt(survey, lane, 0.3) and (not survey.shows(head) or _is_felt(survey, head, 0.3))


def _has_felt_all_round(survey: Survey) -> bool:
    """Cards also fit a table one column over, or with the columns taken for the upper row."""
    first, last = layout.card(0, 0), layout.card(layout.COLUMNS - 1, 0)
    margins = [
        Box(left, top, _MARGIN, first.height)
        for left in (first.left - _MARGIN - _RIM, last.right + _RIM)
        for top in (layout.cell(0).top, layout.FELT.bottom - first.height)
    ]
    return sum(_is_felt(survey, margin, _MOSTLY) for margin in margins) >= len(margins) - 1


def _is_felt(survey: Survey, box: Box, least: float) -> bool:
    return survey.share(survey.felt, box) >= least
