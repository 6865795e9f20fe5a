import math
from functools import partial

import pytest

from bot.engine import limits
from bot.games import registry
from bot.games.game import Options
from bot.practice.game import Setup
from bot.practice.wordle import WordlePage
from solver.wordle import Board, Solver
from templates.geometry import Point
from tests.loop.stage import Stage


def keys(stage):
    return stage.between(-1, math.inf, ignoring=("move", "press", "release"))


def test_takes_over_a_row_that_is_half_typed():
    stage = Stage("wordle")
    for letter in "zzq":
        stage.game.key(letter, 0)
    assert stage.play().end["wins"] == stage.game.wins == 1
    assert keys(stage)[:3] == ["backspace"] * 3


def test_mends_a_wrong_key_before_pressing_enter():
    stage = Stage("wordle")
    deliver, count = stage.game.key, iter(range(999))
    stage.game.key = lambda name, now: deliver("q" if next(count) == 2 else name, now)
    assert stage.play().end["wins"] == stage.game.wins == 1
    assert "backspace" in keys(stage)
    assert "refused" not in stage.told


def test_types_only_a_first_letter_when_keys_go_elsewhere():
    stage = Stage("wordle")
    stage.deaf = True
    reason = stage.play().end["reason"]
    assert len(set(keys(stage))) == 1
    assert all(cause in reason for cause in ("focus", "keyboard layout", "input method"))


def test_a_keyboard_layout_that_swaps_letters_ends_the_run_without_a_guess():
    stage = Stage("wordle")
    deliver = stage.game.key
    stage.game.key = lambda name, now: deliver("q" if len(name) == 1 else name, now)
    assert "keyboard layout" in stage.play().end["reason"]
    assert "enter" not in keys(stage)


def test_a_refused_opener_is_erased_and_not_tried_again():
    stage = Stage("wordle", board=None)
    opener = Solver().suggest(Board()).guess
    allowed = [word for word in stage.game.setup.allowed if word != opener]
    stage.game = WordlePage(Setup(seed=1, secrets=["plumb"], allowed=allowed))
    assert stage.play(wins=2).end["wins"] == stage.game.wins == 2
    assert "".join(keys(stage)).count(opener + "enter") == 1


@pytest.mark.parametrize("told", [True, False])
def test_wins_in_hard_mode_whether_told_of_it_or_not(told):
    stage = Stage("wordle", Options(hard=True), board="shine=GGBBG")
    stage.rules = registry.load("wordle", Options(hard=told))
    assert stage.play().end["wins"] == stage.game.wins == 1
    assert ("refused" in stage.told) != told


def test_without_next_it_plays_one_puzzle_and_stops(monkeypatch):
    monkeypatch.setattr(limits, "ASK_SECONDS", 10.0)
    stage = Stage("wordle")
    stage.rules = registry.load("wordle")
    end = stage.play(wins=3).end
    assert (end["status"], end["wins"]) == (0, 1)
    assert "start the next game by hand" in end["reason"]
    assert stage.told.count("round") == 1


def test_sees_a_win_that_comes_while_the_user_has_the_mouse():
    stage = Stage("wordle")
    nudge = partial(stage.nudge, Point(300, 20))
    stage.game.report = lambda _, board="", **__: "GGGGG" in board and stage.after(0.2, nudge)
    result = stage.play(wins=2)
    kinds = [event["event"] for event in result.events]
    assert kinds.index("paused") < kinds.index("win") < kinds.index("resumed")
    assert result.end["wins"] == stage.game.wins == 2


def test_presses_no_next_key_once_the_browser_has_closed():
    stage = Stage("wordle")
    stage.on("win", lambda: stage.after(0.2, stage.close))
    result = stage.play(wins=2)
    assert (result.end["status"], result.end["wins"]) == (1, 1)
    assert stage.between(result.all("win")[0]["at"] + 0.2, math.inf) == []


@pytest.mark.parametrize(("refused", "hints"), [(2, 0), (4, 1)])
def test_a_few_refused_words_bring_one_hint_at_a_word_list(refused, hints):
    stage = Stage("wordle", board=None)
    solver, unknown = Solver(), []
    for _ in range(refused):
        unknown.append(solver.suggest(Board(), unknown).guess)
    allowed = [word for word in stage.game.setup.allowed if word not in unknown]
    stage.game = WordlePage(Setup(seed=1, secrets=["plumb"], allowed=allowed))
    result = stage.play()
    assert result.end["wins"] == 1
    assert sum("with --answers" in note["message"] for note in result.all("note")) == hints
