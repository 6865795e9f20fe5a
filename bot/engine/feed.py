"""Carries a run's events to its listeners: one at a time, and none after the run's end."""

import threading
from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec import structs

from bot.engine.events import End, Event, Incident, Listener
from bot.engine.tally import Tally
from bot.errors import StoppedByUser
from templates.pixels import Pixels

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
