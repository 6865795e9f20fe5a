"""Starts the next round, by the keys that the user named or by the calibrated button."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.errors import Kind, Problem
from bot.games.game import BUTTON
from bot.games.gestures import Click, Gesture, Key
from bot.games.playing import Sight, Step, Wait, act_and_wait
from bot.vision.buttons import find_button, shows_button
from bot.vision.tiles import keyboard, layout
from bot.vision.tiles.reader import WordleReader
from bot.vision.tiles.seen_board import SeenBoard
from calibration.geometry import Point
from calibration.skin import NEW_GAME
from templates.pixels import to_grey

RELOAD = "f5"
DIALOG_SECONDS = 4.0
"""How long after the end a game may take to offer the next round."""
PAGE_LOAD_SECONDS = 1.0
SLOW_LOAD_SECONDS = 12.0
TRIES = 3
"""At a page that has never given a new round. The last waits long, in case it is frozen."""
NOT_YET = Problem(Kind.NOT_READY, "the page has yet to offer a new round")
NO_NEW_ROUND = Problem(
    Kind.NO_WAY_ON,
    "the page offers no new round, so it may be a daily puzzle",
    "come back tomorrow, or check that --next names what starts a round there",
)


class NextRound:
    """`how` is the names of the keys, or `BUTTON` alone."""

    def __init__(self, reader: WordleReader, how: Sequence[str]) -> None:
        self._reader, self._how = reader, list(how)
        self._playing: Sight[SeenBoard] | None = None
        """The page during our round, if that may still be on."""
        self._ended: Sight[SeenBoard] | None = None
        self._tries = 0
        self._has_worked = False

    def note_play(self, sight: Sight[SeenBoard]) -> None:
        self._has_worked |= self._tries > 0
        self._playing, self._ended, self._tries = sight, None, 0

    def note_end(self, sight: Sight[SeenBoard] | None) -> None:
        """The page as our last guess left it, if that ended the round or may have."""
        self._ended = sight

    def after_end(self, sight: Sight[SeenBoard]) -> Step[SeenBoard] | Problem:
        """From a finished game, readable or not."""
        self._playing, self._ended = None, self._ended or sight
        if self._how != [BUTTON]:
            return self._press(self._how, sight)
        if button := self._button(sight):
            return self._start((Click(button),), sight)
        return self._start((), sight)

    def from_dialog(self, sight: Sight[SeenBoard]) -> Step[SeenBoard] | Problem | None:
        """From a page whose board does not read, if it is surely between rounds."""
        if self._how == [BUTTON]:
            # A button that was there all along says nothing of the round's end.
            button = None if self._playing and self._button(self._playing) else self._button(sight)
            return self._start((Click(button),), sight) if button else None
        if self._ended is None:
            is_over = not (self._playing or sight.board_in_view) and self._keys_show_end(sight)
            return self.after_end(sight) if is_over else None
        # A window that has moved shows other things round the page.
        if not (_same_page(self._ended, sight) or self._keys_show_end(sight)):
            return None
        # A second reload would only bring the opening dialog back.
        names = self._how[self._how.index(RELOAD) + 1 :] if RELOAD in self._how else self._how
        return self._press(names, sight) if names else None

    def _keys_show_end(self, sight: Sight[SeenBoard]) -> bool:
        keys = keyboard.find(sight.image)
        return bool(keys and keys.looks_finished(self._reader.skin))

    def _press(self, names: Sequence[str], sight: Sight[SeenBoard]) -> Step[SeenBoard] | Problem:
        keys = tuple(Key(name, PAGE_LOAD_SECONDS * bool(index)) for index, name in enumerate(names))
        return self._start(keys, sight)

    def _start(
        self, gestures: tuple[Gesture, ...], sight: Sight[SeenBoard]
    ) -> Step[SeenBoard] | Problem:
        if self._tries >= TRIES and not self._has_worked:
            return NO_NEW_ROUND
        is_first, self._tries = self._tries == 0, self._tries + 1
        seconds = SLOW_LOAD_SECONDS if self._tries == TRIES else DIALOG_SECONDS
        result: Callable[[Sight[SeenBoard], Sight[SeenBoard]], SeenBoard | None] = _blank
        if Key(RELOAD) in gestures:
            seconds = SLOW_LOAD_SECONDS
        elif not gestures:
            result = self._blank_or_button
        elif is_first:
            result = _blank_or_dialog
        shows, problem = partial(result, sight), None if self._tries > TRIES else NOT_YET
        script = act_and_wait(gestures, Wait(shows, seconds))
        return Step("start the next round", script, shows, explain=lambda position: problem)

    def _blank_or_button(self, before: Sight[SeenBoard], now: Sight[SeenBoard]) -> SeenBoard | None:
        return _blank(before, now) or (before.position if self._button(now) else None)

    def _button(self, sight: Sight[SeenBoard]) -> Point | None:
        """The middle of the button, in the units of the sight's board."""
        skin = self._reader.skin
        found = find_button(skin, sight.image)
        if not (found and sight.placement and shows_button(skin, sight.image, found)):
            return None
        return sight.placement.inverse().point(found.point(skin.places[NEW_GAME].centre))


def _blank(_: Sight[SeenBoard], now: Sight[SeenBoard]) -> SeenBoard | None:
    return now.position if now.position and not now.position.words else None


def _blank_or_dialog(before: Sight[SeenBoard], now: Sight[SeenBoard]) -> SeenBoard | None:
    """Some pages listen only once their dialog is up. Then the game is as it was: press again."""
    if now.position is not None or before.image.shape != now.image.shape:
        return _blank(before, now)
    is_veiled = 2 * np.count_nonzero(cv2.absdiff(before.image, now.image)) > now.image.size
    return before.position if is_veiled and _same_page(before, now) else None


def _same_page(before: Sight[SeenBoard], now: Sight[SeenBoard]) -> bool:
    """Whether the outlines round the grid are still there, dimmed or not, and few others.

    The window may be ours and show another tab.
    """
    if before.image.shape != now.image.shape:
        return False
    old, new = _outlines(before, before), _outlines(now, before)
    return bool(2 * (old & new).sum() > max(old.sum(), new.sum() / 2))


def _outlines(sight: Sight[SeenBoard], finished: Sight[SeenBoard]) -> NDArray[np.bool_]:
    grey = to_grey(sight.image)
    edges = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    outlines = replace(finished, image=np.asarray(edges, np.uint8))
    if finished.position:
        outlines.crop(layout.grid(finished.position.size).grown(1))[:] = 0
    return outlines.image > 6
