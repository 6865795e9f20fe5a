"""Puts a run together, for `play`, `demo` and `bench --live`."""

import time
from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import Any

from bot.cli import output
from bot.cli.display import Display
from bot.desktop import system
from bot.desktop.device import Device
from bot.engine.events import Event, Tally
from bot.engine.hands import Hands
from bot.engine.loop import Loop
from bot.engine.pace import Pace
from bot.errors import Exit
from bot.games.game import Game
from bot.runs import journal
from bot.vision.reading import Reader
from templates.matching import Pixels


@dataclass
class Run:
    game: Game[Any]
    reader: Reader[Any]
    goal: int
    json: bool = False
    dry: bool = False
    practice: bool = False
    beat: float = 0.0
    profile: str | None = None
    resumes: journal.Journal | None = None
    tally: Tally = field(default_factory=Tally)

    def __post_init__(self) -> None:
        self._player = self.game.player(self.reader)
        with output.progress("Preparing, once for these words") as self.game.progress:
            self.game.prepare()
        self._display = Display(self.game.title, self.game.unit, self.tally, json=self.json)
        self._journal = self.resumes

    def play(self, device: Device) -> Exit:
        hands = Hands(device, Pace(self.beat))
        self.game.progress = lambda done, total: hands.check()
        if not (self.dry or self._journal):
            self._journal = journal.Journal.new(self.game.name, output.warn)
        start = {
            "event": "start",
            "time": round(time.time(), 3),
            "version": journal.VERSION,
            "game": self.game.name,
            "goal": self.goal,
            "profile": self.profile,
            "practice": self.practice,
        }
        self.tally.add(start)
        self._listen(start, None)
        loop = Loop(self.reader, self._player, hands, self.tally, self._listen)
        unattended = not (self.dry or self.practice)
        with system.screen_awake() if unattended else nullcontext(True) as awake:
            if not awake:
                output.warn("cannot keep the screen awake; turn off sleep and the screen saver.")
            with self._display.live():
                end = loop.run(dry=self.dry)
        if not self.dry:
            self._display.summarise(end, self._remarks(end))
        elif end["status"] != Exit.DONE:
            output.error(end["reason"])
        return Exit(end["status"])

    def _listen(self, event: Event, frame: Pixels | None) -> None:
        if self._journal:
            self._journal.write(event, frame)
        self._display.show(event)

    def _remarks(self, end: Event) -> list[str]:
        remarks = []
        if self._journal and "frame" in end:
            remarks.append(f"The last frame: {self._journal.folder / end['frame']}")
        if self._journal and self._journal.intact:
            remarks.append(f"The journal, for `charlatan report`: {self._journal.folder}")
            if end["status"] != Exit.DONE and self.tally.wins and not self.practice:
                remarks.append("To go on from this count, run the same command with --resume.")
        return remarks
