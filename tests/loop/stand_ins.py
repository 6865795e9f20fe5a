"""The outside stand-ins in ../shared, frame by frame on the simulated clock.

Their rules, art and animations are their own. Only the window and its frame loop are ours.
"""

import random
from collections import deque
from functools import cache
from types import SimpleNamespace
from unittest import mock

import pygame

from tests.conftest import SHARED
from tests.games.stand_ins import loaded, molek_table, quirks_for, redrawn
from tests.loop.stage import Stage

DRAWING_SECONDS = 0.006
"""From the start of a frame until it is on the screen."""


def source(game, look=None):
    # Sprites are converted for a window, which need not be on any screen. A test of the practice
    # window may have closed it since the last call.
    if not pygame.display.get_surface():
        with mock.patch.dict("os.environ", SDL_VIDEODRIVER="dummy"):
            pygame.display.init()
            pygame.display.set_mode((1, 1))
    return _module(game, look)


@cache
def _module(game, look):
    if game == "molek":
        return redrawn(look) if look else molek_table()
    return loaded(f"{game}_table", SHARED / game / "table.py")


class Window:
    """Takes input once a frame, so a press that begins and ends within one frame is lost."""

    def __init__(self, game, told, *, look=None, seed=1, fps=60, lose=0.0, board=None, **flags):
        self.source, self._fps, self._lose = source(game, look), fps, lose
        self._deals, self._faults = random.Random(seed), random.Random(seed)
        self._tell = told.append
        self.table = self._lay_out(board or self.source.shuffled(self._deals), **flags)
        self._lag = getattr(self.table.manner, "lag", 0)
        self._frame, self._pointer, self._strokes = 0, (0, 0), []
        self._scenes = deque(maxlen=self._lag + 2)
        self._shown, self._surface, self.revision = None, None, 0

    @property
    def wins(self):
        return self.table.wins

    def point(self, at, now):
        self._catch_up(now)
        if 0 <= at[0] < self.size[0] and 0 <= at[1] < self.size[1]:
            self._pointer = (int(at[0]), int(at[1]))

    def press(self, now):
        self._catch_up(now)
        self._strokes.append((True, self._pointer))

    def release(self, now):
        self._catch_up(now)
        if self._strokes and self._strokes[-1][0]:
            self._strokes.pop()
            self._tell("too-short")
        else:
            self._strokes.append((False, self._pointer))

    def draw(self, now):
        self._catch_up(now)
        newest_is_drawn = now >= (self._frame - 1) / self._fps + DRAWING_SECONDS
        scene = self._scenes[min(newest_is_drawn, len(self._scenes) - 1)]
        if scene != self._shown:
            self._shown, self._surface = scene, self._paint(scene)
            self.revision += 1
        return self._surface

    def _catch_up(self, now):
        self.source.report = lambda event, **fields: self._tell(fields.get("reason", event))
        while (time := self._frame / self._fps) <= now:
            strokes, self._strokes = self._strokes, []
            self._scenes.append(self._play_frame(strokes, time + 1))
            self._frame += 1

    def _takes_card_press(self, at, now):
        """On a table that is played by dragging: unless it is lost, too early or on NEW GAME."""
        if self._loses():
            return False
        if now < self.table.dealt_at or (self.table.manner.busy and self.table.moving(now)):
            self._tell("click-ignored")
            return False
        if is_new_game := self.source.NEW_GAME.collidepoint(at):
            self.table.deal(self.source.shuffled(self._deals), now)
        return not is_new_game

    def _loses(self):
        lost = self._faults.random() < self._lose
        if lost:
            self._tell("lost")
        return lost


class MolekWindow(Window):
    """`quirks` are names from quirks.py, or classes of the same shape."""

    def _lay_out(self, board, faces="glitch", quirks=(), **flags):
        self.size, module = self.source.CANVAS, quirks_for(self.source)
        flags = vars(self.source.Manner(**flags))
        game = module.Game(SimpleNamespace(seed=0, board=board, faces=faces, win_count=0, **flags))
        game.deals, self._game = self._deals, game
        self.quirks = [module.QUIRKS.get(quirk, quirk)(game) for quirk in quirks]
        return game.table

    def _play_frame(self, strokes, now):
        for down, at in strokes:
            if down and self._loses():
                continue
            if down and self.table.celebrating(now):
                self._tell("click-ignored")
            elif not any(quirk.takes(down, at, now) for quirk in self.quirks) and down:
                self._game.press(at, now)
        scene = self.table.scene(now, self._pointer)
        for quirk in self.quirks:
            scene = quirk.draw(scene, now)
        return scene

    def _paint(self, scene):
        return self.source.paint(scene, 1.0)


class ShenzhenWindow(Window):
    def _lay_out(self, board, clicks=False, **manner):
        self.size, self._clicks = self.source.VIEW.size, clicks
        return self.source.Table(board, 0, self.source.Manner(**manner))

    def _play_frame(self, strokes, now):
        table, corner = self.table, pygame.Vector2(self.source.VIEW.topleft)
        table.advance(now)
        for down, at in ((down, tuple(corner + at)) for down, at in strokes):
            if self._clicks and (table.held or not down):
                if down:
                    table.release(at, now)
            elif not down:
                table.release(at, now)
            elif self._takes_card_press(at, now):
                table.press(at, now)
        return table.scene(now, tuple(corner + self._pointer))

    def _paint(self, scene):
        return self.source.paint(scene, self.size)


class ExapunksWindow(Window):
    def _lay_out(self, board, win_count=0, **manner):
        self.size = self.source.VIEW.size
        return self.source.Table(board, win_count, self.source.Manner(**manner))

    def _play_frame(self, strokes, now):
        table, corner = self.table, pygame.Vector2(self.source.VIEW.topleft)
        for down, at in ((down, tuple(corner + at)) for down, at in strokes):
            if not down:
                table.release(at, now)
            elif self._takes_card_press(at, now):
                table.press(at)
        return table.scene(now, tuple(corner + self._pointer))

    def _paint(self, scene):
        return self.source.paint(scene, self.size)


WINDOWS = {"molek": MolekWindow, "shenzhen": ShenzhenWindow, "exapunks": ExapunksWindow}


def stand_in(game, options=None, scale=1.0, **flags):
    """A stage with this stand-in on it. Flags are the stand-in's own, but those of `Window`."""
    stage = Stage(game, options)
    stage.game = WINDOWS[game](game, stage.told, **flags)
    stage.scale = scale
    stage.screens = [stage.window()._replace(left=0, top=0).grown(60).moved(60, 60)]
    return stage
