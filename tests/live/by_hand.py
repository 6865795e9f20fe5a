"""A person's mouse and keyboard on a private display, and a record of all input sent there."""

import time

from Xlib import XK, X
from Xlib.ext import xtest

from templates.geometry import Box
from tests.loop.person import grip

STROKE_SECONDS = 0.12
"""Long enough for a stand-in on a busy machine to see each press."""


class Hand:
    def __init__(self, desk, *, drags=False):
        self.desk, self.drags = desk, drags
        self.presses, self.left_at = [], desk.pointer()

    def point(self, at):
        assert self.desk.pointer() == self.left_at, "something else has moved the pointer"
        self.left_at = tuple(map(int, at))
        self.desk.point(*self.left_at)
        time.sleep(STROKE_SECONDS)

    def click(self, at):
        self.point(at)
        self._send(X.ButtonPress, X.ButtonRelease)

    def carry(self, take, put):
        """Returns the time at which the cards, or the button, were let go."""
        if put is None:
            self.click(Box(*take).centre)
        elif self.drags:
            self.point(grip(take))
            self._send(X.ButtonPress)
            self.point(grip(put))
            self._send(X.ButtonRelease)
        else:
            self.click(grip(take))
            self.click(Box(*put).centre)
        return time.time() - STROKE_SECONDS * (1 if put and self.drags else 2)

    def guess(self, word):
        for name in (*word, "Return"):
            code = self.desk.x.keysym_to_keycode(XK.string_to_keysym(name))
            self._send(X.KeyPress, X.KeyRelease, detail=code, seconds=STROKE_SECONDS / 4)

    def _send(self, *kinds, detail=1, seconds=STROKE_SECONDS):
        for kind in kinds:
            self.presses += [detail] * (kind in (X.ButtonPress, X.KeyPress))
            xtest.fake_input(self.desk.x, kind, detail)
            self.desk.x.sync()
            time.sleep(seconds)
