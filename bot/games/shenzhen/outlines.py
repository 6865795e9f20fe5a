"""What lies in one card-sized box: bare felt, a card's face, or a card's back."""

import numpy as np

from bot.games.shenzhen import layout
from bot.games.shenzhen.survey import STEP, Survey
from calibration.geometry import Box

PLAY = 3
"""How far from its place a card at rest may seem to be."""
MOSTLY = 0.6
"""A share of a box that leaves room for a pointer."""

STRIP = 4
CORNER_RADIUS = 10
BARE = 0.88
BLANK_MARGIN = 20
"""A face has no print this near to its sides, but in the corners."""
DARKEST_PAPER = 145


def is_bare(survey: Survey, slot: Box) -> bool:
    return survey.share(survey.felt, slot.within(survey.view)) >= BARE


def is_face(survey: Survey, card: Box) -> bool:
    """Paper between the card's two sides, as far as the picture shows."""
    return survey.share(survey.pale, card.within(survey.view)) >= MOSTLY and all(
        _is_edge(survey, inside, beyond) for inside, beyond in _sides(card)
    )


def is_back(survey: Survey, card: Box) -> bool:
    """A card's outline with a pattern out to its sides, where a face has plain paper."""
    margins = (
        Box(left, card.top + card.height / 4, BLANK_MARGIN, card.height / 2)
        for left in (card.left, card.right - BLANK_MARGIN)
    )
    return (
        survey.shows(card)
        and not is_bare(survey, card)
        and all(survey.share(survey.felt, beyond) >= MOSTLY for _, beyond in _sides(card))
        and not any(_is_plain_paper(survey, margin) for margin in margins)
    )


def has_head(survey: Survey, card: Box) -> bool:
    """Whether paper begins at the top of the box."""
    return _is_edge(survey, _row(card, card.top + PLAY), _row(card, card.top - PLAY - STRIP))


def has_foot(survey: Survey, card: Box) -> bool:
    """Whether paper is seen to end at the bottom of the box."""
    inside, beyond = _row(card, card.bottom - PLAY - STRIP), _row(card, card.bottom + PLAY)
    # The picture in the middle of a face can look like an edge, but never reaches the sides.
    ends = (
        beyond._replace(left=left, width=CORNER_RADIUS)
        for left in (beyond.left, beyond.right - CORNER_RADIUS)
    )
    return (
        beyond.bottom <= survey.view.bottom
        and _is_edge(survey, inside, beyond)
        and any(survey.share(survey.pale, end) < MOSTLY for end in ends)
    )


def foot_is_on_felt(survey: Survey, card: Box) -> bool:
    """If not, the picture's edge or a pale desktop may hide where the card ends."""
    return card.bottom + PLAY + STRIP <= min(survey.view.bottom, layout.FELT.bottom)


def _is_plain_paper(survey: Survey, box: Box) -> bool:
    darkest_channel = survey.crop(survey.colours, box).min(axis=2)
    return bool(np.mean(darkest_channel > DARKEST_PAPER) >= MOSTLY)


def _row(card: Box, top: float) -> Box:
    return Box(card.left + CORNER_RADIUS, top, card.width - 2 * CORNER_RADIUS, STRIP)


def _sides(card: Box) -> list[tuple[Box, Box]]:
    """For the left and the right edge, a strip just inside it and one just beyond."""

    def strip(left: float) -> Box:
        return Box(left, card.top + CORNER_RADIUS, STRIP, card.height - 2 * CORNER_RADIUS)

    return [
        (strip(card.left + PLAY), strip(card.left - PLAY - STRIP)),
        (strip(card.right - PLAY - STRIP), strip(card.right + PLAY)),
    ]


def _is_edge(survey: Survey, inside: Box, beyond: Box) -> bool:
    """Paper on one side only. An edge that is out of the picture passes."""
    inside = inside.within(survey.view.grown(-STEP))
    if min(inside.width, inside.height) < STRIP:
        return True
    return survey.share(survey.pale, inside) >= MOSTLY > survey.share(survey.pale, beyond)
