"""The run as a front end uses it: from another thread, and with calls that hang."""

import itertools
import json
import os
import random
import threading
import time
from dataclasses import replace
from functools import partial

import pytest

from bot.engine import limits
from bot.engine.score import Score
from bot.games import profiles, registry
from bot.games.playing import Step, act_and_wait, capture
from bot.games.solitaire import limits as card_limits
from bot.games.solitaire.game import Solitaire
from bot.games.solitaire.player import CardPlayer
from bot.jobs.calibrate import keep, learn
from calibration import store
from calibration.hints import Hints
from calibration.skin import Skin
from solver import molek
from templates.geometry import Point
from tests.games.stand_ins import draw, molek_table, redrawn
from tests.loop.stage import HOPELESS, NEARLY_WON, Stage
from tests.loop.stand_ins import stand_in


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
    monkeypatch.setattr(limits, "HANG_TICKS", 40)
    stage = Stage("molek")
    stage.on("move", lambda: monkeypatch.setattr(limits, "HANG_TICKS", 3))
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
    stage = Stage("molek")
    usual = card_limits.BUDGET
    monkeypatch.setattr(card_limits, "BUDGET", 1)
    stage.on("abandoned", lambda: monkeypatch.setattr(card_limits, "BUDGET", usual))
    result = stage.play()
    assert "no win was found" in result.all("abandoned")[0]["reason"]
    assert result.end["wins"] == stage.game.wins == 1


@pytest.fixture
def learning(monkeypatch):
    """A stage whose reader learns something at the first move."""
    stage, player, readers = Stage("molek"), Solitaire.player, []
    monkeypatch.setattr(Solitaire, "player", lambda game, r: readers.append(r) or player(game, r))
    stage.on("move", lambda: readers[-1].adopt(replace(readers[-1].skin, habits={"seen": True})))
    return stage


@pytest.mark.parametrize("practice", [False, True])
def test_what_play_learns_is_stored_but_not_from_a_demo(learning, practice):
    learning.play(practice=practice)
    path = profiles.path_of("molek", None)
    assert not path.exists() if practice else store.load(path).habits["seen"]


def test_a_profile_that_failed_to_load_is_left_alone(learning):
    path = profiles.path_of("molek", None)
    path.parent.mkdir(parents=True)
    path.write_text('{"version": 99}')
    assert learning.play().end["wins"] == 1
    assert path.read_text() == '{"version": 99}'
    assert learning.warnings


def test_a_profile_that_is_calibrated_during_a_run_is_left_alone(learning):
    path = profiles.path_of("molek", None)
    store.save(Skin("molek"), path)
    os.utime(path, (0, 0))
    learning.on("move", lambda: store.save(Skin("molek", habits={"new": True}), path))
    assert learning.play().end["wins"] == 1
    assert store.load(path).habits == {"new": True}
    assert "changed during this run" in learning.warnings[0]


def test_names_the_game_that_is_on_screen_in_place_of_the_one_asked_for():
    stage = Stage("shenzhen")
    stage.rules = registry.load("molek")
    end = stage.play().end
    assert (end["status"], stage.inputs) == (1, [])
    assert "shows shenzhen, not molek" in end["reason"]


@pytest.mark.parametrize("delay", [0.001, 0.6], ids=["a frame", "a stalled game"])
def test_a_late_report_of_our_own_move_is_no_hand_on_the_mouse(delay):
    stage, places = Stage("molek"), []
    move = stage.move

    def move_with_an_echo(to):
        places.append(to)
        move(to)
        if len(places) == 24:
            stage.after(delay, partial(stage.nudge, places[-4]))

    stage.move = move_with_an_echo
    result = stage.play()
    assert len(places) > 24
    assert (result.end["wins"], result.all("paused")) == (1, [])


def test_a_stop_during_the_winning_move_loses_no_win_and_nothing_follows_the_end():
    stage, inside, heard = Stage("molek"), threading.Lock(), []
    listen = stage._listen

    def slow_listener(event):
        assert inside.acquire(blocking=False), "two listeners at once"
        listen(event)
        if stage.events[-1]["event"] == "move" and stage.game.wins:
            stage.run.cancel()
            time.sleep(2 * limits.STOP_TICKS * limits.TICK_SECONDS)
        heard.append((stage.events[-1]["event"], threading.current_thread()))
        inside.release()

    stage._listen = slow_listener
    result = stage.play(wins=2)
    heard[-2][1].join()
    assert [kind for kind, _ in heard[-3:]] == ["move", "win", "end"]
    assert (result.end["status"], result.end["wins"], stage.game.wins) == (130, 1, 1)


def test_a_loop_that_wakes_after_the_end_tells_of_nothing(hang, monkeypatch):
    stage, threads = Stage("molek"), []
    count_step = Score.count_step

    def late(*arguments):
        threads.append(threading.current_thread())
        hang()
        count_step(*arguments)

    monkeypatch.setattr(Score, "count_step", late)
    once_it_hangs(hang, lambda: stage.run.cancel())
    stage.play()
    hang.over.set()
    threads[0].join()
    assert stage.events[-1]["event"] == "end"


def test_an_unexpected_exception_is_raised_after_the_journal_has_its_end(home):
    stage = Stage("molek")
    stage.on("move", lambda: setattr(stage, "grab", lambda box: 1 / 0))
    with pytest.raises(ZeroDivisionError):
        stage.play()
    (journal,) = home.glob("runs/*/journal.jsonl")
    end = json.loads(journal.read_text().splitlines()[-1])
    assert (end["event"], end["status"], "ZeroDivisionError" in end["reason"]) == ("end", 1, True)
    assert not stage.button_down


@pytest.mark.parametrize("how", ["won", "stopped"])
def test_a_game_can_advise_after_a_run(how):
    stage = Stage("molek")
    if how == "stopped":
        stage.on("move", lambda: stage.run.cancel())
    stage.play()
    assert stage.rules.advise(molek.deal(random.Random(1))).found


def test_what_is_learnt_of_a_shipped_edition_is_kept_beside_the_profile_of_another(shared):
    game, image = (
        registry.load("molek"),
        draw(molek_table().shuffled(random.Random(1)), table=redrawn("baize")),
    )
    keep(learn(game, None, image, Hints()), None)
    before = (path := profiles.path_of("molek", None)).read_bytes()
    assert stand_in("molek", board=NEARLY_WON["molek"]).play().end["wins"] == 1
    assert path.read_bytes() == before
    assert store.load(profiles.path_of("molek", "edition-2")).habits["moves"] == "click"


def test_a_game_in_which_every_move_goes_astray_ends_the_run(monkeypatch):
    monkeypatch.setattr(limits, "TRIES", 1000)
    monkeypatch.setattr(limits, "STEPS_A_GAME", 6)
    stage = Stage("molek")
    stage.on("move", lambda: setattr(stage, "deaf", True))
    assert "round in circles" in stage.play().end["reason"]


def test_a_game_that_goes_round_in_circles_ends_the_run(monkeypatch):
    def idle(player, sight, failures):
        return Step("nothing", act_and_wait((), capture()), lambda now: now.position, is_move=True)

    monkeypatch.setattr(CardPlayer, "next_step", idle)
    result = Stage("molek").play()
    assert (result.end["status"], len(result.all("move"))) == (1, 500)
    assert "round in circles" in result.end["reason"]


def test_fifty_games_without_a_win_end_the_run(shared, monkeypatch):
    deals = itertools.cycle([HOPELESS["molek"], " ".join(HOPELESS["molek"].split()[::-1])])
    stage = stand_in("molek", board=next(deals), deal=0)
    monkeypatch.setattr(stage.game.source, "shuffled", lambda rng: next(deals))
    result = stage.play()
    assert (result.end["status"], result.tally.abandoned) == (1, 50)
    assert "50 games in a row" in result.end["reason"]


def test_a_program_that_keeps_moving_the_pointer_ends_the_run():
    stage, places = Stage("molek"), itertools.cycle([Point(300, 20), Point(400, 20)])

    def jiggle():
        stage.nudge(next(places))
        stage.on("resumed", jiggle)

    stage.on("game", jiggle)
    result = stage.play()
    assert (result.end["status"], len(result.all("paused"))) == (1, 200)
    assert "keeps moving the pointer" in result.end["reason"]
