"""Makes a move in any solitaire: as soon as the game will take it, and again if it is lost."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import Enum, auto
from typing import Generic, NamedTuple, TypeVar

from bot.games.playing import Look, Missed, Script, Sight
from bot.games.solitaire.deafness import After
from bot.games.solitaire.edition import Edition
from bot.games.solitaire.game import TableT
from bot.games.solitaire.watching import film, until_at_rest
from calibration.geometry import Box

TRIES = 3
"""After these the engine looks for a deeper cause, such as a lost focus."""
MISSED_MOVES = 3
"""So many in a row suggest that what was measured no longer holds."""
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
        self._missed_moves = 0
        self._slack = 0.0
        """Added to each wait, in case the game is deaf for longer than it shows."""
        self._answers = False
        """Whether the last move was made. A game that has gone silent gets one try at a time."""

    def make(self, turn: TurnT, start: Sight[TableT]) -> Script[TableT | None]:
        edition = self.edition
        tries = TRIES if self._answers else 1
        self._answers = False
        for earlier_tries in range(tries):
            after = yield from self._await_input(start, hasty=self.measured and not earlier_tries)
            start, position, lost = yield from self._try(turn, start)
            if lost is Lost.NOTHING and position is None:
                return None
            after = None if lost is Lost.LATER_PRESS else after
            edition.note_press(after, missed=lost is not Lost.NOTHING)
            too_soon = bool(after and edition.deafness.suspected(after))
            # The engine reports a last try that fails.
            if lost is not Lost.NOTHING and (position or earlier_tries + 1 < tries):
                yield Missed(too_soon)
            if not earlier_tries:
                self._count_miss(lost is not Lost.NOTHING and not too_soon)
            if position is not None:
                self._answers = True
                return position
        return None

    @abstractmethod
    def _try(self, turn: TurnT, start: Sight[TableT]) -> Script[Try[TableT]]:
        """If a press is lost, this leaves the move made, or unmade with no card in hand."""

    def _await_input(self, start: Sight[TableT], *, hasty: bool) -> Script[After | None]:
        """Wait out the last animation if need be. Returns it if the next press falls within it."""
        after, over_at = self.edition.animation
        if start.time >= over_at:
            return None
        if hasty and not self.edition.deafness.holds(after):
            return after
        if over_at == math.inf:
            yield from until_at_rest(self.edition, self.edition.manner.still)
        else:
            yield Look(at=over_at + self._slack, only=self.edition.gap)
        return None

    def _count_miss(self, missed: bool) -> None:
        self._missed_moves = self._missed_moves + 1 if missed else 0
        if self._missed_moves >= MISSED_MOVES:
            self.measured, self._missed_moves = False, 0
            self._slack += self.edition.manner.frame


def film_landing(edition: Edition[TableT], home: Box, first_within: float) -> Script[list[float]]:
    """Time a card that has just been let go. Only its foot is watched, as glyphs may flicker."""
    foot = home.part(0, 0.96, 1, 1)
    columns = Box.around([edition.layout.slot(name) for name in edition.layout.column_names])
    band = foot._replace(left=columns.left, width=columns.width)
    return (yield from film(band, first_within, max(edition.manner.quiet, 0.12)))


def landing_of(changes: Sequence[float], frame: float, latency: float) -> float:
    """How long a filmed card was on its way, erring on the long side.

    >>> round(landing_of([0.02, 0.1, 0.25], frame=0.02, latency=0.04), 3)
    0.275
    """
    least_latency = max(latency - 2 * frame, 0)
    # Its last pixel of travel does not show.
    return max(max(changes, default=0) - least_latency, 0) * 1.06 + frame / 2
