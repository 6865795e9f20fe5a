"""The real loop, reader and player on a simulated desktop that can go wrong to order."""

from dataclasses import dataclass, field

import cv2

from bot.desktop.offscreen import OffscreenDesktop
from bot.engine.events import Tally
from bot.engine.hands import Hands
from bot.engine.loop import Loop
from bot.engine.pace import Pace
from bot.games import registry
from bot.games.game import Options
from bot.practice.game import Setup
from calibration.geometry import Box, Point

GAMES = list(registry.GAMES)
NEARLY_WON = {
    "molek": "# # TKDV06 TKDV9 8097 876",
    "shenzhen": "rD,bD r9,g8,rD g9,b8,bD b9,r8,rD rD,bD bD - - / - - # / r7 g7 b7",
    "wordle": "crane=BBBBB",
}
HOPELESS = {
    "molek": "6D089T! DT996K! V7T8V0! 8V0TK7! 6DV97K! 8K70D6!",
    "shenzhen": (
        "r1,r2,r3,r9,rD g1,g2,g3,g9,rD b1,b2,b3,b9,rD r4,r5,r6,rD,gD g4,g5,g6,gD,bD "
        "b4,b5,b6,gD,bD FL,r7,g7,b7,bD bD,gD / r8 g8 b8 / - - -"
    ),
}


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
        self.cover = None
        self.zoom = 1
        self.deaf = self.button_down = False
        self.agenda = []
        self.events = []

    def after(self, seconds, action):
        self.agenda.append((self.now() + seconds, action))

    def on(self, kind, action):
        """Run the action at the first event of this kind."""
        self.agenda.append((kind, action))

    def sleep(self, seconds):
        super().sleep(seconds)
        self._run(lambda when: not isinstance(when, str) and when <= self.now())

    def grab(self, box):
        image = super().grab(box)
        if self.cover:
            left, top, width, height = map(int, self.cover.within(box))
            x, y = left - int(box.left), top - int(box.top)
            image[y : y + height, x : x + width] = 225
        if self.zoom == 1:
            return image
        return cv2.resize(image, None, fx=self.zoom, fy=self.zoom, interpolation=cv2.INTER_NEAREST)

    def move(self, to):
        self.inputs.append((self.now(), "move"))
        super().move(to)

    def nudge(self, to):
        """The user's hand on the mouse."""
        super().move(to)

    def button(self, down):
        self.button_down = down
        self.inputs.append((self.now(), "press" if down else "release"))
        if not self.deaf:
            super().button(down)

    def key(self, name, down):
        if down:
            self.inputs.append((self.now(), name))
        if not self.deaf:
            super().key(name, down)

    def window(self):
        return Box(*self.at, *(side * self.scale for side in self.game.size))

    def between(self, start, end, *, ignoring=("release",)):
        return [what for when, what in self.inputs if start < when < end and what not in ignoring]

    def play(self, wins=1, *, dry=False, tally=None, pace=0.0):
        reader = self.rules.reader(None)
        tally = tally or Tally()
        tally.goal = wins
        hands = Hands(self, Pace(pace))
        end = Loop(reader, self.rules.player(reader), hands, tally, self._listen).run(dry=dry)
        self.game.draw(self.now() + 5)
        return Result(end, tally, hands.pace, self.events)

    def _listen(self, event, frame):
        self.events.append({**event, "at": self.now(), "frame": frame})
        self._run(lambda when: when == event["event"])

    def _run(self, is_due):
        for entry in [entry for entry in self.agenda if is_due(entry[0])]:
            self.agenda.remove(entry)
            entry[1]()


@dataclass
class Result:
    end: dict
    tally: Tally
    pace: Pace
    events: list = field(repr=False)

    def all(self, kind):
        return [event for event in self.events if event["event"] == kind]
