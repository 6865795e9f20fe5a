"""The game's own count: playing to a total, and the counter as a witness."""

import re

import pytest

from bot.jobs.run import Settings
from bot.practice.game import Setup, report_nothing
from solver.errors import BadInput
from tests.loop.stage import Stage

pytestmark = pytest.mark.usefixtures("easy_deals")


@pytest.fixture
def counting(monkeypatch):
    """A table whose counter reads as a function of the stage says."""

    def make(count):
        stage = Stage("molek")
        reader = type(stage.rules.reader(None))
        monkeypatch.setattr(reader, "win_count", lambda *_: count(stage))
        return stage

    return make


@pytest.mark.parametrize("have", [None, 98, 3], ids=["alone", "--have", "a wrong --have"])
def test_plays_until_the_game_says_the_total(counting, have):
    stage = counting(lambda stage: 98 + stage.game.wins)
    result = stage.play(total=100, have=have)
    assert (result.end["status"], result.end["wins"], stage.game.wins) == (0, 2, 2)
    assert result.tally.win_count == 100


def test_touches_nothing_when_the_total_is_reached_already(counting):
    stage = counting(lambda stage: 120)
    assert stage.play(total=100).end["status"] == 0
    assert stage.between(-1, 99, ignoring=("move",)) == []


def test_an_unreadable_counter_needs_have(counting):
    stage = counting(lambda stage: None)
    end = stage.play(total=100).end
    assert (end["status"], "--have" in end["reason"], stage.game.wins) == (1, True, 0)
    assert stage.play(total=100, have=98).end["status"] == 0
    assert stage.game.wins == 2


def test_resume_keeps_the_total_and_what_was_had(counting):
    stage = counting(lambda stage: None)
    stage.on("win", lambda: stage.run.cancel())
    assert stage.play(total=39, have=37).end["status"] == 130
    result = stage.play(None, resume=True)
    assert (result.end["status"], result.tally.win_count, stage.game.wins) == (0, 39, 2)


def test_stops_when_the_counter_stays_put_through_three_wins(counting):
    stage = counting(lambda stage: 37)
    end = stage.play(total=100).end
    assert (end["status"], stage.game.wins) == (1, 3)
    assert "not counting them" in end["reason"]


@pytest.mark.parametrize(("readable", "delay"), [(True, 3.0), (False, 0.4)])
def test_the_game_gets_time_to_count_before_new_game(counting, readable, delay):
    def count(stage):
        wins = [event for event in stage.events if event["event"] == "win"]
        return sum(stage.now() > win["at"] + delay for win in wins) if readable else None

    stage = counting(count)
    result = stage.play(wins=2)
    won = result.all("win")[0]["at"]
    assert "press" not in stage.between(won, won + delay)
    assert "press" in stage.between(won + delay, won + delay + 1)


@pytest.mark.parametrize("rises", [0, 1, 3])
def test_a_game_that_changed_out_of_sight_was_won_only_if_the_counter_rose_by_one(counting, rises):
    stage = counting(lambda stage: stage.game.wins)

    def finish_unseen():
        stage.game.wins += rises
        stage.game._new_game(stage.now())

    stage.on("move", lambda: stage.pop_up(stage.window(), 10))
    stage.on("paused", finish_unseen)
    result = stage.play()
    assert (result.end["wins"], stage.game.wins) == (1, 1 if rises < 2 else 4)
    assert (len(result.all("move")) == 1) == (rises == 1)


@pytest.mark.parametrize("rises", [True, False])
def test_a_won_board_that_we_did_not_see_come_about_counts_only_if_the_counter_rose(
    counting, rises
):
    stage = counting(lambda stage: stage.game.wins)

    def finish_unseen():
        stage.game = stage.rules.practice(Setup(board="# # # # - -"), report_nothing)
        stage.game.wins = int(rises)

    stage.on("move", lambda: stage.pop_up(stage.window(), 10))
    stage.on("paused", finish_unseen)
    stage.on("abandoned", lambda: stage.run.cancel())
    result = stage.play()
    assert result.end["wins"] == rises
    assert all("WIN COUNT did not change" in each["reason"] for each in result.all("abandoned"))


@pytest.mark.parametrize(
    "flags", [{"wins": 5, "total": 9}, {"wins": 5, "have": 0}, {"wins": 10**30}, {"have": -1}]
)
def test_refuses_goals_that_make_no_sense(flags):
    with pytest.raises(BadInput, match="--"):
        Settings(**flags)


def test_wordle_has_no_count_to_play_to():
    with pytest.raises(BadInput, match="use --wins"):
        Stage("wordle").play(total=5)


def test_a_count_that_was_only_worked_out_is_not_called_the_games(counting):
    result = counting(lambda stage: None).play(total=100, have=99)
    assert (result.end["reason"], result.tally.is_count_read) == ("goal reached", False)
    result = counting(lambda stage: 99 + stage.game.wins).play(total=100)
    assert (result.end["reason"].endswith("count is 100"), result.tally.is_count_read) == (
        True,
        True,
    )


def test_a_run_is_not_resumed_on_another_edition(home):
    stage = Stage("molek")
    stage.on("win", lambda: stage.run.cancel())
    stage.play(wins=3)
    (journal,) = home.rglob("journal.jsonl")
    journal.write_text(re.sub(r'"edition": ?\[[\d.]+', '"edition": [1.5', journal.read_text()))
    later = Stage("molek")
    end = later.play(None, resume=True).end
    assert (end["status"], "another edition" in end["reason"], later.game.wins) == (1, True, 0)
