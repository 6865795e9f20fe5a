"""Starts the next game: checks the button, presses it, and awaits the deal."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Generic

from bot.errors import Kind, Problem
from bot.games.gestures import Click, Key
from bot.games.playing import Script, Sight, Step, Wait, act_and_wait
from bot.games.solitaire import limits
from bot.games.solitaire.edition import Edition
from bot.games.solitaire.game import TableT
from bot.vision.buttons import shows_button
from bot.vision.cards.piles import BACK
from calibration.buttons import with_button
from calibration.skin import NEW_GAME, CalibrationFailed

NO_NEW_GAME = Problem(Kind.NO_WAY_ON, "this edition's NEW GAME button is not known")
NO_BUTTON = Problem(
    Kind.NO_WAY_ON,
    "the NEW GAME button is covered, or does not look as it did",
    "uncover it, or calibrate again",
)
CELEBRATING = Problem(Kind.NOT_READY, "the game is still celebrating its win")


@dataclass(frozen=True)
class Deal(Generic[TableT]):
    edition: Edition[TableT]
    end: Sight[TableT]
    """The sight with which the last game ended."""
    keys: Sequence[str]
    """To press instead of the button, if there are any."""

    def is_still_over(self, sight: Sight[TableT]) -> bool:
        """A banner may keep a finished table from being read, but no deal has a pile face down."""
        old = self.end.position
        is_down = BACK in self.edition.piles(sight).values()
        return is_down or (old is not None and self.edition.shows(sight, old))

    def step(self, sight: Sight[TableT]) -> Step[TableT]:
        won = self.end.position is None or self.end.position.is_won
        may_celebrate = won and sight.time - self.end.time < limits.CELEBRATION_SECONDS
        return Step(
            "start a new game",
            act_and_wait(map(Key, self.keys), self._wait) if self.keys else self._press(),
            self._dealt,
            animation="deal",
            explain=lambda position: CELEBRATING if may_celebrate else None,
        )

    @property
    def _wait(self) -> Wait[TableT]:
        quiet = limits.DEAL_BEGINS_SECONDS, limits.DEAL_PAUSE_SECONDS
        return Wait(self._dealt, *quiet, limit=limits.ANIMATION_SECONDS)

    def _dealt(self, sight: Sight[TableT]) -> TableT | None:
        new = sight.position
        return None if new is None or new == self.end.position or new.settled().is_won else new

    def _shows_button(self, sight: Sight[TableT]) -> bool:
        skin = self.edition.reader.skin
        return bool(sight.placement and shows_button(skin, sight.image, sight.placement))

    def _press(self) -> Script[TableT]:
        reader, button = self.edition.reader, self.edition.layout.slot(NEW_GAME)
        box, seconds = button.grown(self.edition.layout.row_pitch), limits.BUTTON_SECONDS
        ready = yield Wait(self._shows_button, seconds, limit=seconds, box=box)
        if not (ready.placement and self._shows_button(ready)):
            return NO_BUTTON
        yield Click(button.centre, limits.NEW_GAME_HOLD_SECONDS)
        yield self.edition.park
        sight = yield self._wait
        if self._dealt(sight) and NEW_GAME not in reader.skin.pictures:
            pixel = ready.placement.point(button.centre)
            with suppress(CalibrationFailed):
                reader.adopt(with_button(reader.skin, ready.image, ready.placement, pixel))
        return sight
