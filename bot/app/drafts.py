"""One calibration, with all that the user has said about the picture so far."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from bot.app.preferences import Preferences
from bot.engine.game_picture import Screenshot, VisiblePart
from bot.jobs import calibrate
from bot.jobs.calibrate import Calibration
from calibration.hints import Hints, Question
from templates.geometry import Point
from templates.pixels import Pixels


class _Unanswered(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


@dataclass(frozen=True)
class Sample:
    """It is learnt afresh after each answer, so no thread ever waits for the user."""

    game: str
    image: Pixels
    hints: Hints = field(default_factory=Hints)
    answers: Mapping[str, str] = field(default_factory=dict)
    """By the text of their questions."""
    profile: str | None = None
    """Where it is not the one in the app's options. Empty for whichever edition it shows."""
    windows: Sequence[VisiblePart] | None = None
    """As in `Screenshot`."""

    def with_point(self, name: str, pixel: Point) -> "Sample":
        return replace(self, hints=replace(self.hints, points={**self.hints.points, name: pixel}))

    def profile_name(self, preferences: Preferences) -> str | None:
        return (preferences.profile if self.profile is None else self.profile) or None

    def learn(self, preferences: Preferences) -> Calibration | Question:
        hints, name = replace(self.hints, ask=self._answer), self.profile_name(preferences)
        try:
            return calibrate.learn(preferences.load_game(self.game), name, self.image, hints)
        except _Unanswered as doubt:
            return doubt.question

    def _answer(self, question: Question) -> str:
        if question.text not in self.answers:
            raise _Unanswered(question)
        return self.answers[question.text]


@dataclass(frozen=True)
class Draft:
    sample: Sample
    outcome: Calibration | Question


def first_draft(
    shots: Sequence[Screenshot], preferences: Preferences, games: Sequence[str]
) -> Draft | None:
    """The first game that can be learnt from one of these pictures, if need be with some help."""
    for shot, game in product(shots, games):
        sample = Sample(game, shot.image, windows=shot.windows)
        outcome = sample.learn(preferences)
        if isinstance(outcome, Question) or outcome.skin or outcome.has_found_columns:
            return Draft(sample, outcome)
    return None
