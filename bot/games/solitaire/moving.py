"""Makes a move in any solitaire: as soon as the game will take it, and again if it is lost."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import Enum, auto
from typing import Generic, NamedTuple, TypeVar

from bot.games.playing import Look, Missed, Script, Sight
from bot.games.solitaire.early_presses import After
from bot.games.solitaire.edition import Edition
from bot.games.solitaire.game import TableT
from bot.games.solitaire.manner import Manner
from bot.games.solitaire.short_presses import SLOWEST_FRAME, ShortPresses
from bot.games.solitaire.watching import time_changes, until_at_rest
from calibration.geometry import Box

TRIES = 3
"""After these the engine looks for a deeper cause, such as a lost focus."""
SHORT_WAITS, SLACK_STEP = 0.25, 0.15
"""If more than this share of waits end in a miss, they grow by this share of a landing."""
OFF_PLACE = 0.3
"""Of a card's width. A card let go there must glide home, which shows how long that takes."""

TurnT = TypeVar("TurnT")


class Lost(Enum):
    NOTHING = auto()
    FIRST_PRESS = auto()
    """The only one that can have come too soon."""
    LATER_PRESS = auto()


class Try(NamedTuple, Generic[TableT]):
    sight: Sight[TableT]
    position: TableT | None = None
    """Where the move has led, if it was made."""
    lost: Lost = Lost.NOTHING


class Mover(ABC, Generic[TableT, TurnT]):
    """A turn is a move, with whatever a game needs to know in order to make it and check it."""

    def __init__(self, edition: Edition[TableT]) -> None:
        self.edition = edition
        self.measured = False
        """Whether this run has timed the game yet. A profile may be from a faster day."""
        self.presses_are_short = False
        self._short_presses = ShortPresses()
        self._answers = False
        """Whether the last move was made. A game that has gone silent gets one try at a time."""
        self._slack = 0.0
        """Added to each animation: one that eases to a stop runs on after it has ceased to show."""
        self._waits = self._short_waits = 0
        """Since the slack last grew."""

    def make(self, turn: TurnT, start: Sight[TableT]) -> Script[TableT | None]:
        tries, self._answers = TRIES if self._answers else 1, False
        for number in range(1, tries + 1):
            after, over_at = self.edition.animation
            early = start.time < over_at + self._slack + self.edition.manner.frame
            waits = early and (
                number > 1 or not self.measured or self.edition.early_presses.are_ignored(after)
            )
            if waits:
                yield from self._wait_until(over_at + self._slack)
            is_quick = self.measured and self.edition.manner.frame < SLOWEST_FRAME
            short = self.presses_are_short = is_quick and self._short_presses.work
            start, position, lost = yield from self._try(turn, start)
            self.presses_are_short = False
            self._short_presses.note(short=short, missed=not position or lost is not Lost.NOTHING)
            if lost is Lost.NOTHING and position is None:
                return None
            too_short = short and not self._short_presses.work
            on_trial = too_short or self._judge(after if early else None, waits, lost)
            # The engine reports a last try that fails.
            if lost is not Lost.NOTHING and (position or number < tries):
                yield Missed(on_trial)
            if position is not None:
                self._answers = True
                return position
        return None

    @abstractmethod
    def _try(self, turn: TurnT, start: Sight[TableT]) -> Script[Try[TableT]]:
        """If a press is lost, this leaves the move made, or unmade with no card in hand."""

    def _wait_until(self, moment: float) -> Script[None]:
        if moment == math.inf:
            yield from until_at_rest(self.edition, self.edition.manner.still)
        else:
            yield Look(at=moment, only=self.edition.gap)

    def _judge(self, after: After | None, waited: bool, lost: Lost) -> bool:
        """Learn from a try that came straight after an animation, or not. Was it too soon?"""
        edition, missed = self.edition, lost is not Lost.NOTHING
        if after and lost is not Lost.LATER_PRESS:
            if not waited:
                edition.note_press(after, missed=missed)
                return missed and edition.early_presses.seem_ignored(after)
            if edition.early_presses.seem_ignored(after) and self._needs_more_slack(missed):
                return True
        edition.note_press(None, missed=missed)
        return False

    def _needs_more_slack(self, missed: bool) -> bool:
        self._waits += 1
        self._short_waits += missed
        bearable = SHORT_WAITS * self.edition.early_presses.loses_by_chance
        if not (missed and self._short_waits > bearable * self._waits):
            return False
        self._slack += max(SLACK_STEP * self.edition.manner.landing, Manner.frame)
        self._waits = self._short_waits = 0
        return True


def time_landing(edition: Edition[TableT], home: Box, first_within: float) -> Script[list[float]]:
    """Time a card that has just been let go. Only its foot is watched, as glyphs may flicker."""
    foot = home.part(0, 0.96, 1, 1)
    columns = Box.around([edition.layout.slot(name) for name in edition.layout.column_names])
    band = foot._replace(left=columns.left, width=columns.width)
    return (yield from time_changes(band, first_within, max(edition.manner.quiet, 0.12)))


def landing_of(changes: Sequence[float], frame: float, latency: float) -> float:
    """How long a timed card was on its way, erring on the long side.

    >>> round(landing_of([0.02, 0.1, 0.25], frame=0.02, latency=0.04), 3)
    0.275
    """
    least_latency = max(latency - 2 * frame, 0)
    # Its last pixel of travel does not show.
    return max(max(changes, default=0) - least_latency, 0) * 1.06 + frame / 2
