"""Ties a job's recorder to its journal: what is written, and when."""

from typing import Any

from bot.desktop.protocol import Desktop
from bot.engine.events import End, Event, Hint, Incident
from bot.engine.recorder import Recorder
from bot.errors import Exit
from bot.games.game import Game
from bot.runs.journal import Journal
from templates.pixels import Pixels


class Keeper:
    """It keeps nothing until it has a `journal`."""

    def __init__(self, game: Game[Any], *, keeps_all: bool) -> None:
        self._game, self._keeps_all = game, keeps_all
        self.journal: Journal | None = None
        self.recorder: Recorder | None = None

    def tap(self, desktop: Desktop) -> Desktop:
        """For `open_session`."""
        self.recorder = Recorder(desktop, self._game, self._write_clip if self._keeps_all else None)
        return self.recorder.desktop

    def hear(self, event: Event) -> None:
        if not (self.journal and self.recorder):
            return
        if not isinstance(event, Hint):
            self.journal.write(event)
        self.recorder.hear(event)
        has_failed = isinstance(event, End) and (self._keeps_all or event.status is not Exit.DONE)
        if has_failed or isinstance(event, Incident):
            self._write_clip()

    def keep_frame(self, event: Incident | End, frame: Pixels) -> str | None:
        return self.journal.keep_frame(event, frame) if self.journal else None

    def _write_clip(self) -> None:
        if self.journal and self.recorder and (clip := self.recorder.take()):
            self.journal.keep_clip(clip, is_asked_for=self._keeps_all)
