"""From a picture to a SHENZHEN I/O position."""

import math
from collections.abc import Iterable, Iterator, Mapping

from bot.games.shenzhen import corners, layout
from bot.games.shenzhen.deck import name_cards, position_of
from bot.games.shenzhen.faces import Faces
from bot.games.shenzhen.landmarks import MIN_SCALE
from bot.games.shenzhen.learning import learn_profile
from bot.games.shenzhen.locating import find_tables
from bot.games.shenzhen.piles import Piles, find_piles
from bot.games.shenzhen.presence import buttons_in_sight, is_table
from bot.games.shenzhen.survey import Survey
from bot.vision.reading import CutOff, Hints, Located, Mark, Reader, Reading, Unreadable
from calibration.geometry import Box, Placement
from calibration.skin import CalibrationFailed, Skin
from solver.shenzhen import Position
from solver.shenzhen.rules import COLLECTED
from templates.matching import Match, Pixels

LEAST_BRIGHTNESS = 0.86
"""Of the paper's usual brightness. Below this, a dialogue has dimmed the game."""


class ShenzhenReader(Reader[Position]):
    def __init__(self, profile: Skin | None = None) -> None:
        super().__init__(profile or Skin("shenzhen"))
        self._faces = Faces(profile)

    def locate(self, image: Pixels) -> Iterator[Located[Position]]:
        return (Located(self, placement) for placement in self._placements(image))

    def _placements(self, image: Pixels) -> Iterable[Placement]:
        found = find_tables(image)
        # Last, because a search is exact where a remembered place may be a little stale.
        if self.skin.placement:
            found += [self.skin.placement] if _is_usable(self.skin.placement) else []
        return (place for place in found if is_table(Survey(image, place)))

    def read_at(self, image: Pixels, placement: Placement) -> Reading[Position]:
        survey = Survey(image, placement)
        marks: tuple[Mark, ...] = ()
        try:
            piles = find_piles(survey)
            matches = self._faces.match(image, placement, piles.face_up)
            marks = tuple(_marks(piles, matches, {}))
            self._require_clear_view(survey, piles)
            names = name_cards(piles, matches)
            position = position_of(piles, names)
        except Unreadable as error:
            if not is_table(survey):
                raise Unreadable("no SHENZHEN I/O table is there; bring it into view") from error
            raise type(error)(str(error), placement, marks or error.marks) from error
        return Reading(position, placement, tuple(_marks(piles, matches, names)))

    def learn(self, image: Pixels, hints: Hints) -> Skin:
        placement = next(iter(self._placements(image)), None)
        if placement is None:
            raise CalibrationFailed("no table found; take the picture with the whole game in view")
        try:
            profile = learn_profile(image, placement, hints)
            ShenzhenReader(profile).read_at(image, placement)
        except Unreadable as error:
            raise CalibrationFailed(f"the picture cannot be learnt from: {error}") from error
        return profile

    def _require_clear_view(self, survey: Survey, piles: Piles) -> None:
        """The cards could be read without this, but not played."""
        buttons = [layout.button(suit) for suit in layout.SUITS]
        if not all(map(survey.shows, buttons)):
            raise CutOff("the dragon buttons are out of the picture; bring them into view")
        if buttons_in_sight(survey) < len(buttons):
            raise Unreadable("something covers a dragon button; wait, or uncover it")
        least = LEAST_BRIGHTNESS * max(self._faces.paper)
        if any(max(survey.brightest(box)) < least for box in piles.exposed if survey.shows(box)):
            raise Unreadable("the table is dimmed; close what lies over it, or calibrate")


def _is_usable(hint: Placement) -> bool:
    return all(map(math.isfinite, hint)) and min(hint.x_scale, hint.y_scale) >= MIN_SCALE


def _marks(piles: Piles, matches: Mapping[Box, Match], names: Mapping[Box, str]) -> Iterator[Mark]:
    for box, found in matches.items():
        name = names.get(box, found.label)
        yield Mark(corners.window(box), name, found.score_of(name))
    for index in sorted(piles.face_down):
        yield Mark(layout.cell(index), COLLECTED, 1.0)
