"""A game that is covered, frozen or locked away is waited for; the corners follow the screen."""

import pytest

from bot.engine import limits
from bot.engine.user import is_corner
from templates.geometry import Box, Point
from tests.loop.stage import GAMES, Stage


def assert_waited(stage, result, cause):
    assert (result.end["status"], result.end["wins"], stage.game.wins) == (0, 1, 1)
    assert result.all("paused")[0]["cause"] == cause
    assert result.all("resumed")
    assert stage.stray == []


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("delay", [0.001, 0.06])
def test_queues_no_move_for_a_frozen_game(name, delay):
    stage = Stage(name)
    stage.on("game", lambda: stage.after(0.1 + delay, lambda: stage.freeze(20)))
    result = stage.play()
    assert_waited(stage, result, "frozen")
    assert "illegal" not in stage.told
    paused = result.all("paused")[0]["at"]
    assert stage.between(paused, result.all("game")[0]["at"] + 20) == []


def test_tries_ever_more_seldom_where_the_system_cannot_tell_a_freeze():
    stage = Stage("shenzhen")
    stage.answers_when_frozen = True
    stage.on("move", lambda: stage.freeze(40))
    result = stage.play()
    assert_waited(stage, result, "frozen")
    assert stage.between(10, 40).count("press") <= 2


def test_waits_for_a_locked_screen_though_the_pointer_then_reads_as_a_corner():
    stage = Stage("wordle")
    stage.on("game", lambda: stage.after(0.2, lambda: setattr(stage, "is_locked", True)))
    stage.after(90, lambda: setattr(stage, "is_locked", False))
    pointer = stage.pointer
    stage.pointer = lambda: Point(0, 0) if stage.is_locked else pointer()
    result = stage.play()
    assert result.end["wins"] == stage.game.wins == 1
    assert "locked" in [pause["cause"] for pause in result.all("paused")]
    assert stage.stray == []


def test_gives_up_after_ten_minutes_and_says_what_for(monkeypatch):
    monkeypatch.setattr(limits, "IDLE_SECONDS", 20)
    stage = Stage("wordle")
    stage.on("game", lambda: stage.pop_up(stage.window()))
    result = stage.play()
    assert result.end["status"] == 1
    assert "10 minutes: another window covers" in result.end["reason"]
    assert 600 < result.end["at"] < 640


@pytest.mark.parametrize(("corner", "status"), [("old", 0), ("new", 130)])
def test_the_corners_follow_a_change_of_resolution(corner, status):
    stage = Stage("molek")
    old = stage.screens[0]
    new = old._replace(width=old.width + 300, height=old.height + 100)
    box = {"old": old, "new": new}[corner]
    stage.on("game", lambda: setattr(stage, "screens", [new]))
    stage.on("move", lambda: stage.nudge(Point(box.right - 1, box.bottom - 1)))
    assert stage.play().end["status"] == status


def test_a_pointer_that_a_shrinking_screen_pushes_into_its_corner_stops_nothing():
    stage = Stage("molek")
    stage.nudge(Point(1300, 800))

    def shrink():
        stage.screens = [Box(0, 0, 1100, 600)]
        stage.nudge(Point(1099, 599))

    stage.on("found", shrink)
    assert stage.play().end["wins"] == 1


def test_only_a_corner_where_the_pointer_stops_both_ways_counts():
    monitors = [Box(0, 0, 100, 100), Box(100, 0, 100, 60)]
    points = [(x, y) for x in (0, 50, 99, 100, 199) for y in (0, 59, 99)]
    corners = [point for point in points if is_corner(Point(*point), monitors)]
    assert corners == [(0, 0), (0, 99), (99, 99), (199, 0), (199, 59)]


@pytest.mark.parametrize("moved", [True, False])
def test_started_in_a_corner_it_asks_for_the_pointer_to_be_moved(moved):
    stage = Stage("molek")
    stage.nudge(Point(0, 0))
    stage.after(5 if moved else 99, lambda: stage.nudge(Point(30, 200)))
    result = stage.play()
    assert "move it out of the corner" in result.all("waiting")[0]["reason"]
    assert result.end["wins"] == moved
    assert stage.between(-1, 5) == []
