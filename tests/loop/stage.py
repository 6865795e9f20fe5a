"""The real loop, reader and player on a simulated desktop that can go wrong to order."""

import itertools
import math
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from unittest import mock

import cv2
import numpy as np

from bot.desktop import system
from bot.desktop.offscreen import WINDOW, OffscreenDesktop
from bot.desktop.protocol import Cover, MouseUse
from bot.engine.feed import Tally
from bot.engine.timing import Timing
from bot.games import registry
from bot.games.game import Options
from bot.jobs.run import Run, Settings
from bot.practice.game import Setup
from templates.geometry import Box, Point

GAMES = list(registry.GAMES)
NEARLY_WON = {
    "molek": "# # TKDV06 TKDV9 8097 876",
    "shenzhen": "rD,bD r9,g8,rD g9,b8,bD b9,r8,rD rD,bD bD - - / - - # / r7 g7 b7",
    "wordle": "crane=BBBBB",
    "exapunks": (
        "# # r10,b9,r8,S b10,r9,b8,H S,S,r7,b6 H,H,H,b7,r6 r10,b9,r8,b7,r6 b10,r9,b8,r7,b6 - / S"
    ),
}
HOPELESS = {
    "molek": "6D089T! DT996K! V7T8V0! 8V0TK7! 6DV97K! 8K70D6!",
    "shenzhen": (
        "r1,r2,r3,r9,rD g1,g2,g3,g9,rD b1,b2,b3,b9,rD r4,r5,r6,rD,gD g4,g5,g6,gD,bD "
        "b4,b5,b6,gD,bD FL,r7,g7,b7,bD bD,gD / r8 g8 b8 / - - -"
    ),
    "exapunks": (
        "b7,S,b8,r6 H,b9,r7,b10 r8,H,C,C S,C,H,b6 b8,r9,S,r6 "
        "r7,b9,D,r10 b7,S,C,b6 D,r9,r8,b10 H,D,D,r10 / -"
    ),
}


@dataclass(eq=False)
class OtherWindow:
    """A window above the game's: somebody else's, or with `on_press` a dialog of the game's."""

    id: int
    at: Point
    picture: np.ndarray
    on_press: object = None

    @property
    def box(self):
        return Box(*self.at, self.picture.shape[1], self.picture.shape[0])


class Stage(OffscreenDesktop):
    def __init__(self, name, options=None, **setup):
        self.rules = registry.load(name, options or Options()).for_practice()
        self.told = []
        setup = Setup(**{"seed": 1, "board": NEARLY_WON[name], **setup})
        game = self.rules.practice(setup, lambda event, **fields: self.told.append(event))
        super().__init__(game, Point(60, 40))
        self.screens = [Box(0, 0, *(int(side * 1.25) + 200 for side in game.size))]
        self.inputs = []
        """(time, what) for each move, press and key."""
        self.stray = []
        """The presses and keys that missed the game's window."""
        self.others = []
        self.id = self.focus = WINDOW
        """`id` is None while the game is closed."""
        self.zoom = 1
        self.deaf = self.button_down = self.is_locked = False
        self.answers_when_frozen = False
        self.agenda, self.events, self.warnings = [], [], []
        self._ids = itertools.count(WINDOW + 1)
        self._frozen = None
        self._queued = []
        self._clicks, self._is_held, self._was_held = None, False, False
        self._input_at = -math.inf

    # What a test can make happen

    def after(self, seconds, action):
        self.agenda.append((self.now() + seconds, action))

    def on(self, kind, action):
        """Run the action at the first event of this kind."""
        self.agenda.append((kind, action))

    def pop_up(self, box, seconds=None, *, grey=225, picture=None, focus=False):
        """Open another window: a flat one, or a picture with its corner at the box's."""
        if picture is None:
            picture = np.full((int(box.height), int(box.width), 3), grey, np.uint8)
        window = OtherWindow(next(self._ids), Point(int(box.left), int(box.top)), picture)
        self.others.append(window)
        self.focus = window.id if focus else self.focus
        if seconds:
            self.after(seconds, lambda: self.others.remove(window))
        return window

    def close(self):
        self.id = self.focus = None

    def reopen(self):
        self.id = self.focus = next(self._ids)

    def freeze(self, seconds):
        """The picture stands still, and input queues up until the game wakes."""

        def wake():
            self._frozen = None
            while self._queued:
                self._queued.pop(0)()

        self._frozen = super()._pictures()
        self.after(seconds, wake)

    def nudge(self, to):
        """The user's hand on the mouse."""
        self._pointer, self._input_at = to, self.now()
        self._deliver(self.game.point, self._on_canvas())

    def click(self, at):
        """The user's own click, which takes them a moment."""
        self.nudge(at)
        self.after(0.3, lambda: self._press(True))
        self.after(0.4, lambda: self._press(False))

    def type(self, name):
        """The user's own key."""
        self._input_at = self.now()
        self._deliver(self.game.key, name)

    # The desktop

    def sleep(self, seconds):
        super().sleep(seconds)
        self._run(lambda when: not isinstance(when, str) and when <= self.now())

    def grab(self, box):
        image = super().grab(box)
        if self.is_locked:
            image[:] = 0
        if self.zoom == 1:
            return image
        return cv2.resize(image, None, fx=self.zoom, fy=self.zoom, interpolation=cv2.INTER_NEAREST)

    def locked(self):
        return self.is_locked

    def window_at(self, point):
        above = [window.id for window in self.others if window.box.contains(point)]
        return above[-1] if above else super().window_at(point) and self.id

    def focused_window(self):
        return self.focus

    def window_box(self, window):
        boxes = {self.id: self.window()} | {other.id: other.box for other in self.others}
        return boxes.get(window)

    def windows_over(self, window):
        ids = [other.id for other in self.others]
        above = self.others[ids.index(window) + 1 :] if window in ids else self.others
        return [Cover(other.id, other.box, bool(other.on_press)) for other in above]

    @contextmanager
    def watching_mouse(self):
        self._clicks = heard = []

        def use():
            was_held, self._was_held = self._was_held, self._is_held
            return MouseUse([heard.pop(0) for _ in range(len(heard))], was_held or self._is_held)

        try:
            yield use
        finally:
            self._clicks = None

    def restore(self, window):
        self.focus = window

    def idle_seconds(self):
        return self.now() - self._input_at

    def responds(self, window):
        return window != self.id or not self._frozen or self.answers_when_frozen

    def move(self, to):
        self.inputs.append((self.now(), "move"))
        self.nudge(to)

    def button(self, down):
        self.button_down = down
        self.inputs.append((self.now(), "press" if down else "release"))
        self._press(down)

    def _press(self, down):
        self._is_held, self._input_at = down, self.now()
        self._was_held |= down
        if down:
            self.focus = self.window_at(self.pointer())
            if self._clicks is not None:
                self._clicks.append(self.pointer())
        dialog = next((w for w in self.others if w.on_press and w.id == self.focus), None)
        if down and dialog:
            dialog.on_press(Point(self.pointer().x - dialog.at.x, self.pointer().y - dialog.at.y))
        elif down and (self.is_locked or self.id is None or self.focus != self.id):
            self.stray.append("press")
        elif not self.deaf:
            self._deliver(self.game.point, self._on_canvas())
            self._deliver(self.game.press if down else self.game.release)

    def key(self, name, down):
        if down:
            self.inputs.append((self.now(), name))
            if self.is_locked or self.focus != self.id:
                self.stray.append(name)
            elif not self.deaf:
                self._deliver(self.game.key, name)

    def let_go(self):
        self.button_down = False

    # Running, and looking back

    def between(self, start, end, *, ignoring=("release",)):
        return [what for when, what in self.inputs if start < when < end and what not in ignoring]

    def play(self, wins=1, *, dry=False, pace=0.0, **settings):
        """`settings` are those of a run, such as `total` or `resume`."""
        wins = None if {"total", "have"} & set(settings) else wins
        settings = Settings(wins, dry_run=dry, pace=round(pace * 1000), **settings)
        self.events = []
        self.run = Run(self.rules, settings, [self._listen], self.warnings.append)
        with mock.patch.object(system, "screen_awake", lambda: nullcontext(True)):
            result = self.run.play(self)
        self.game.draw(self.now() + 5)
        return Result(self.events[-1], result.tally, self.run.pace, self.events)

    def _pictures(self):
        game = [] if self.id is None else self._frozen or super()._pictures()
        return game + [(window.at, window.picture) for window in self.others]

    def _on_canvas(self):
        return tuple((a - b) / self.scale for a, b in zip(self.pointer(), self.at, strict=True))

    def _deliver(self, method, *arguments):
        self._queued.append(lambda: method(*arguments, self.now()))
        if not self._frozen:
            self._queued.pop()()

    def _listen(self, event):
        self.events.append({**event.as_json(), "at": self.now()})
        self._run(lambda when: when == self.events[-1]["event"])

    def _run(self, is_due):
        for entry in [entry for entry in self.agenda if is_due(entry[0])]:
            self.agenda.remove(entry)
            entry[1]()


@dataclass
class Result:
    end: dict
    tally: Tally
    timing: Timing
    events: list = field(repr=False)

    def all(self, kind):
        return [event for event in self.events if event["event"] == kind]
