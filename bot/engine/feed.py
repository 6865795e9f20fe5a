"""Carries a run's events to its listeners, and keeps the totals that follow from them."""

import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import TypeVar

from msgspec import structs

from bot.engine import events
from bot.engine.events import End, Event, Incident, Listener
from bot.errors import StoppedByUser
from bot.games.playing import Outcome
from templates.pixels import Pixels


@dataclass(frozen=True)
class Tally:
    """Serves the loop, the front ends, `--resume` and the report alike.

    >>> Tally.of([events.Start(goal=3), events.Win(seconds=8)]).seconds_left
    16.0
    """

    goal: int = 0
    wins: int = 0
    losses: int = 0
    abandoned: int = 0
    incidents: int = 0
    winning_moves: int = 0
    seconds: float = 0.0
    spent_ms: Mapping[str, int] = field(default_factory=dict)
    """The time of finished games, by what it went on."""
    total: int | None = None
    """The count that the game itself is to reach, in a run that plays to one."""
    win_count: int | None = None
    """The game's own count: as last read or given, plus the wins since."""
    is_count_read: bool = False
    """Whether `win_count` is what the game was seen to show, and not worked out."""
    window: int | None = None
    edition: tuple[float, ...] | None = None
    """Where the latest game was played, and on what."""
    open_game: events.Game | None = None
    """The game that has begun and not ended, with its latest board."""
    open_guess: str | None = None
    """A word that may have won it, and whose result has not been seen."""
    no_cheat: bool = False
    last_game: events.Game | None = None
    """The latest game that has ended, with its final board."""
    last_outcome: Outcome | None = None
    is_safe_to_leave: bool = False
    """Whether the bot has shown, since the latest start, that it can get to the next game."""

    @classmethod
    def of(cls, history: Iterable[events.Event]) -> "Tally":
        return reduce(cls.after, history, cls())

    def after(self, event: events.Event) -> "Tally":
        match event:
            case events.Start(goal=goal, total=total, have=have):
                count = self.win_count if have is None else have
                return replace(
                    self,
                    goal=goal,
                    total=total,
                    win_count=count,
                    no_cheat=event.no_cheat,
                    is_safe_to_leave=False,
                    is_count_read=False,
                )
            case events.Note(safe_to_leave=True):
                return replace(self, is_safe_to_leave=True)
            case events.Counter(win_count=count, goal=goal):
                return replace(self, goal=goal, win_count=count, is_count_read=True)
            case events.Game():
                return replace(
                    self,
                    open_game=event,
                    open_guess=None,
                    window=event.window,
                    edition=event.edition,
                )
            case events.Move() if self.open_game:
                game = structs.replace(self.open_game, board=event.board)
                return replace(self, open_game=game, open_guess=None)
            case events.Trying(board=board, guess=guess):
                return replace(self.after(events.Move(board=board)), open_guess=guess)
            case events.Incident():
                return replace(self, incidents=self.incidents + 1)
            case events.GameOver():
                return self._after_game(event)
        return self

    @property
    def progress(self) -> tuple[int, int]:
        """The wins so far and the goal, as the user set it: by the game's count, if to a total.

        >>> Tally(goal=2, wins=1, total=100, win_count=99).progress
        (99, 100)
        """
        if self.total and self.win_count is not None:
            return self.win_count, self.total
        return self.wins, self.goal

    @property
    def seconds_a_win(self) -> float | None:
        return self.seconds / self.wins if self.wins else None

    @property
    def seconds_left(self) -> float | None:
        pace = self.seconds_a_win
        return None if pace is None else pace * max(self.goal - self.wins, 0)

    def _after_game(self, end: events.GameOver) -> "Tally":
        won = isinstance(end, events.Win)
        spent = {phase: self.spent_ms.get(phase, 0) + ms for phase, ms in end.spent_ms.items()}
        return replace(
            self,
            goal=end.goal or self.goal,
            wins=self.wins + won,
            losses=self.losses + isinstance(end, events.Loss),
            abandoned=self.abandoned + isinstance(end, events.Abandoned),
            winning_moves=self.winning_moves + end.moves * won,
            seconds=self.seconds + end.seconds,
            spent_ms={**self.spent_ms, **spent},
            win_count=None if self.win_count is None else self.win_count + won,
            is_count_read=self.is_count_read and not won,
            open_game=None,
            last_game=structs.replace(self.open_game or events.Game(), board=end.board),
            last_outcome=Outcome(type(end).__name__.lower()),
        )


EventT = TypeVar("EventT", bound=Event)
KeepFrame = Callable[[Incident | End, Pixels], str | None]
"""Stores an event's picture and returns the file's name, or None where it was not kept."""


class Feed:
    def __init__(self, tally: Tally, listeners: Sequence[Listener], keep_frame: KeepFrame) -> None:
        self.tally = tally
        """Up to date before any listener hears of an event."""
        self.turn = threading.RLock()
        """While one thread holds this, no other emits anything."""
        self._listeners, self._keep_frame = listeners, keep_frame
        self._has_ended = False

    def emit(self, event: EventT, frame: Pixels | None = None) -> EventT:
        """Returns the event as the listeners heard it, with the name of any frame kept."""
        with self.turn:
            if self._has_ended:
                raise StoppedByUser("the run has ended")
            self._has_ended = isinstance(event, End)
            if frame is not None and isinstance(event, Incident | End):
                event = structs.replace(event, frame=self._keep_frame(event, frame))
            self.tally = self.tally.after(event)
            for listener in self._listeners:
                listener(event)
            return event
