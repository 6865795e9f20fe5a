"""A game in full screen: it may minimise, and captures of it may be black or stand still."""

import numpy as np
import pytest

from bot.engine import blind_spots
from bot.engine.finder import OUT_OF_SIGHT
from bot.errors import Exit, Kind
from bot.jobs.run import Run, Settings
from templates.geometry import Box, Point
from tests.loop.person import Person
from tests.loop.stage import Stage


class FullScreen(Stage):
    def __init__(self, title="MOLEK-SYNTEZ"):
        super().__init__("molek")
        self.at, self.screens = Point(0, 0), [Box(0, 0, *self.game.size)]
        self._title, self.is_minimised, self.is_black = title, False, False
        self.busy_until, self.restored_at = 0.0, []

    def title(self, window):
        return self._title if window == self.id else "Mail"

    def minimised_windows(self):
        return {99: Box(0, 0, 300, 200)} | ({self.id: self.window()} if self.is_minimised else {})

    def restore(self, window):
        assert window == self.id
        self.is_minimised = False
        self.restored_at.append(self.now())

    def idle_seconds(self):
        return max(self.now() - self.busy_until, 0)

    def window_at(self, point):
        return None if self.is_minimised else super().window_at(point)

    def grab(self, box):
        return super().grab(box) * (not (self.is_minimised or self.is_black))


@pytest.mark.parametrize("title", ["MOLEK-SYNTEZ", "Some other edition"])
def test_a_game_that_is_minimised_at_the_start_is_brought_back(title):
    stage = FullScreen(title)
    stage.is_minimised = True
    assert stage.play().end["wins"] == 1
    assert len(stage.restored_at) == 1 and not stage.stray


def test_in_play_it_is_brought_back_only_once_the_user_has_left():
    stage = FullScreen()
    stage.on("move", lambda: vars(stage).update(is_minimised=True, busy_until=100))
    result = stage.play()
    assert result.end["wins"] == 1 and not stage.stray
    assert stage.restored_at[0] > 105
    assert "minimised" in result.all("paused")[0]["reason"]


def test_a_demo_does_not_bring_back_the_real_game():
    stage = FullScreen()
    stage.is_minimised = True
    assert Run(stage.rules, Settings(1, practice=True)).play(stage).status is Exit.COULD_NOT
    assert not stage.restored_at


def test_a_dry_run_brings_nothing_back():
    stage = FullScreen()
    stage.is_minimised = True
    assert stage.play(dry=True).end["status"] == 1
    assert not stage.restored_at


@pytest.mark.parametrize("fault", ["black", "black in play", "frozen", "frozen in play"])
def test_a_capture_that_fails_in_full_screen_has_its_cure(fault):
    def begin():
        stage.is_black, stage.answers_when_frozen = "black" in fault, True
        stage.freeze(10_000)

    stage = FullScreen()
    stage.on("move" if "in play" in fault else "start", begin)
    end = stage.play(2).end
    assert end["status"] == 1 and "windowed or borderless" in end["reason"]
    assert ("are black" in end["reason"]) == ("black" in fault)


def test_the_coach_gives_the_same_cure_for_a_black_capture():
    person = Person(FullScreen())
    person.stage.is_black = True
    person.does(iter([10]))
    assert "windowed or borderless" in person.last.reason


def test_a_deaf_game_in_a_window_is_not_told_to_leave_full_screen():
    stage = Stage("molek")
    stage.deaf = True
    assert "borderless" not in stage.play().end["reason"]


def test_a_black_screen_is_not_blamed_on_the_game_where_there_are_other_screens():
    stage = Stage("molek")
    stage.screens = [stage.window()]
    stage.other_screens = lambda: [":0.1"]
    stage.grab = lambda box: np.zeros((9, 9, 3), np.uint8)
    told = blind_spots.explain(OUT_OF_SIGHT, stage, None, ["another"])
    assert (told.kind, "DISPLAY=:0.1" in told.cure) == (Kind.NO_BOARD, True)
