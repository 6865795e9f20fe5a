"""The run as a front end uses it: from another thread, and with calls that hang."""

import threading
from dataclasses import replace

import pytest

from bot.engine import watchdog
from bot.games import profiles, registry
from bot.games.molek.game import Molek
from calibration import store
from calibration.geometry import Point
from solver import molek
from tests.loop.stage import Stage


@pytest.fixture
def hang():
    """A call that returns only when the test is over, or says so."""
    begun, over = threading.Event(), threading.Event()

    def call(*_, **__):
        begun.set()
        over.wait()

    call.begun, call.over = begun, over
    yield call
    over.set()


def once_it_hangs(hang, action):
    threading.Thread(target=lambda: hang.begun.wait() and action(), daemon=True).start()


def test_a_pause_sends_nothing_until_it_is_lifted():
    stage = Stage("molek")
    stage.on("move", lambda: stage.run.pause())
    stage.on("paused", lambda: stage.after(60, stage.run.resume))
    result = stage.play()
    (paused,) = result.all("paused")
    assert paused["cause"] == "request"
    assert stage.between(paused["at"], paused["at"] + 60) == []
    assert result.end["wins"] == stage.game.wins == 1


@pytest.mark.parametrize("call", ["grab", "move", "window_at"])
def test_the_watchdog_ends_a_run_whose_call_hangs(hang, monkeypatch, call):
    monkeypatch.setattr(watchdog, "HANG_TICKS", 40)
    stage = Stage("molek")
    stage.on("move", lambda: monkeypatch.setattr(watchdog, "HANG_TICKS", 3))
    stage.on("move", lambda: setattr(stage, call, hang))
    end = stage.play().end
    assert (end["status"], "hung" in end["reason"]) == (1, True)


@pytest.mark.parametrize("how", ["cancel", "corner"])
def test_stops_though_a_capture_never_returns(hang, how):
    stage = Stage("molek")
    stage.on("move", lambda: setattr(stage, "grab", hang))
    once_it_hangs(hang, lambda: stage.run.cancel() if how == "cancel" else stage.nudge(Point(0, 0)))
    assert stage.play().end["status"] == 130


def test_a_press_that_hangs_is_let_go_and_its_thread_sends_nothing_more(hang):
    stage = Stage("molek")
    button, threads = stage.button, []

    def stick(down):
        button(down)
        threads.append(threading.current_thread())
        hang()

    stage.on("move", lambda: setattr(stage, "button", stick))
    once_it_hangs(hang, lambda: stage.run.cancel())
    result = stage.play()
    assert (result.end["status"], stage.button_down) == (130, False)
    sent = list(stage.inputs)
    hang.over.set()
    threads[0].join()
    assert (stage.inputs, stage.events[-1]["event"]) == (sent, "end")


def test_deals_again_rather_than_think_for_too_long(monkeypatch, easy_deals):
    stage, solve, player = Stage("molek"), molek.solve, Molek.player

    def slow_at_first(*arguments, progress, **keywords):
        while not stage.run.tally.abandoned:
            stage.sleep(1)
            progress(0)
        return solve(*arguments, **keywords)

    def impatient(game, reader):
        made = player(game, reader)
        made.think_seconds = 5
        return made

    monkeypatch.setattr(molek, "solve", slow_at_first)
    monkeypatch.setattr(Molek, "player", impatient)
    result = stage.play()
    assert "quicker" in result.all("abandoned")[0]["reason"]
    assert result.end["wins"] == stage.game.wins == 1


@pytest.fixture
def learning(monkeypatch):
    """A stage whose reader learns something at the first move."""
    stage, player, readers = Stage("molek"), Molek.player, []
    monkeypatch.setattr(Molek, "player", lambda game, r: readers.append(r) or player(game, r))
    stage.on("move", lambda: readers[-1].adopt(replace(readers[-1].skin, manner={"seen": True})))
    return stage


@pytest.mark.parametrize("practice", [False, True])
def test_what_play_learns_is_stored_but_not_from_a_demo(learning, practice):
    learning.play(practice=practice)
    path = profiles.path_of("molek", None)
    assert not path.exists() if practice else store.load(path).manner["seen"]


def test_a_profile_that_failed_to_load_is_left_alone(learning):
    path = profiles.path_of("molek", None)
    path.parent.mkdir(parents=True)
    path.write_text('{"version": 99}')
    assert learning.play().end["wins"] == 1
    assert path.read_text() == '{"version": 99}'
    assert learning.warnings


def test_names_the_game_that_is_on_screen_in_place_of_the_one_asked_for():
    stage = Stage("shenzhen")
    stage.rules = registry.load("molek")
    end = stage.play().end
    assert (end["status"], stage.inputs) == (1, [])
    assert "shows shenzhen, not molek" in end["reason"]


def test_a_late_report_of_our_own_move_is_no_hand_on_the_mouse():
    stage, places = Stage("molek"), []
    move = stage.move

    def move_with_an_echo(to):
        places.append(to)
        move(to)
        if len(places) == 12:
            stage.after(0.001, lambda: stage.nudge(places[3]))

    stage.move = move_with_an_echo
    result = stage.play()
    assert len(places) > 12
    assert (result.end["wins"], result.all("paused")) == (1, [])
