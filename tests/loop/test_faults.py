"""Every game against each thing that can go wrong while nobody is watching."""

from functools import partial
from itertools import pairwise, takewhile

import pytest

from bot.desktop import system
from bot.games.game import Options
from templates.geometry import Box, Point
from tests.loop.stage import GAMES, HOPELESS, Stage

every_game = pytest.mark.parametrize("name", GAMES)


def each_game_with(parameter, usual, other):
    """The engine names no game, so one card game and Wordle are enough to try both values."""
    cases = [*((name, other) for name in GAMES), ("molek", usual), ("wordle", usual)]
    return pytest.mark.parametrize(("name", parameter), cases)


def assert_clean_wins(stage, result, wins=1):
    assert (result.end["status"], result.end["wins"], stage.game.wins) == (0, wins, wins)
    assert "loss" not in stage.told
    assert not stage.button_down


@every_game
def test_finishes_the_game_on_screen_and_then_a_new_one(name):
    stage = Stage(name)
    result = stage.play(wins=2)
    assert_clean_wins(stage, result, 2)
    assert result.tally.incidents == 0
    assert "illegal" not in stage.told
    assert len(result.all("move")) == stage.told.count("move")


@every_game
def test_lost_input_is_noticed_and_made_up_for(name):
    stage = Stage(name, board=None, lose_input=0.25)
    result = stage.play()
    assert_clean_wins(stage, result)
    assert result.all("incident")
    assert all(incident["frame"] for incident in result.all("incident"))


@pytest.mark.parametrize(
    ("name", "card"), [("molek", (700, 168)), ("shenzhen", (120, 340)), ("exapunks", (360, 400))]
)
def test_started_with_a_card_in_hand(name, card):
    stage = Stage(name)
    stage.nudge(Point(stage.at.x + card[0], stage.at.y + card[1]))
    stage.button(down=True)
    if name == "molek":
        stage.button(down=False)
    stage.nudge(Point(stage.at.x + 400, stage.at.y + 330))
    assert stage.play(dry=True).end["status"] == 1, "the card should be in hand"
    assert_clean_wins(stage, stage.play())


@each_game_with("scale", 1.0, 1.25)
def test_follows_a_window_that_moves_or_grows(name, scale):
    stage = Stage(name)
    stage.on("move", lambda: vars(stage).update(at=Point(170, 110), scale=scale))
    assert_clean_wins(stage, stage.play())


@each_game_with("margin", 0, -200)
def test_waits_out_a_pop_up_without_clicking(name, margin):
    stage = Stage(name)
    box = stage.window().grown(margin)
    stage.on("move", lambda: stage.after(0.001, lambda: stage.pop_up(box, 50)))
    result = stage.play()
    assert_clean_wins(stage, result)
    covered = result.all("move")[0]["at"]
    # Only a board still partly in view has the pointer parked.
    harmless = ("release", "move") if margin else ("release",)
    assert stage.between(covered + 0.1, covered + 50, ignoring=harmless) == []
    assert "hidden" in [incident["kind"] for incident in result.all("incident")]
    assert "another window covers" in result.all("paused")[-1]["reason"]
    assert result.all("resumed")
    assert stage.stray == []


@every_game
def test_gives_up_within_a_minute_when_the_game_closes(name):
    stage = Stage(name)
    stage.on("move", stage.close)
    result = stage.play()
    closed, end = result.all("move")[0]["at"], result.all("end")[0]
    assert (end["status"], end["wins"]) == (1, 0)
    assert end["at"] - closed < 60
    assert "has closed" in end["reason"]
    assert end["frame"]
    assert stage.stray == []


@every_game
def test_sends_nothing_when_there_is_no_board(name):
    stage = Stage(name)
    stage.at, stage.screens = Point(-9000, 0), [Box(0, 0, 320, 240)]
    result = stage.play()
    assert result.end["status"] == 1
    assert 30 <= stage.now() < 35
    assert stage.inputs == []


@every_game
def test_stops_when_the_game_ignores_everything(name):
    stage = Stage(name)
    stage.deaf = True
    result = stage.play()
    assert (result.end["status"], result.end["wins"]) == (1, 0)
    assert "focus" in result.end["reason"]
    assert system.cure_for_dropped_input() in result.end["reason"]
    assert result.tally.incidents + len(result.all("note")) == 5


@every_game
def test_sends_nothing_to_a_board_that_is_partly_off_screen(name):
    stage = Stage(name)
    stage.screens = [stage.screens[0]._replace(height=int(stage.window().height * 0.66))]
    result = stage.play()
    assert result.end["status"] == 1
    assert "off screen" in result.end["reason"]
    assert stage.inputs == []


@pytest.mark.parametrize("name", HOPELESS)
def test_abandons_a_hopeless_position_and_deals_again(name):
    stage = Stage(name, board=HOPELESS[name])
    result = stage.play()
    assert (result.end["wins"], result.tally.abandoned, stage.game.wins) == (1, 1, 1)


def test_without_cheats_deals_again_until_a_deal_can_be_won_fairly():
    unfair = "6D0897 DT996K V7T8V0 8V0TK7 6DV9TK 8K70D6"
    stage = Stage("molek", Options(no_cheat=True), board=unfair)
    result = stage.play()
    assert stage.game.wins == 1
    assert result.tally.abandoned >= 1
    assert not any("!" in move["board"] for move in result.all("move"))


@each_game_with("zoom", 1, 2)
def test_plays_on_a_second_monitor_at_negative_coordinates(name, zoom):
    stage = Stage(name)
    second = stage.screens[0]._replace(left=-stage.screens[0].width, top=-300)
    stage.screens = [Box(0, 0, 640, 480), second]
    stage.at, stage.zoom = Point(second.left + 50, -260), zoom
    assert_clean_wins(stage, stage.play())


@every_game
def test_gives_way_to_the_users_hand_and_then_goes_on(name):
    stage = Stage(name, board=None)
    for step in range(10):
        nudge = partial(stage.nudge, Point(300 + 9 * step, 20))
        stage.on("move", partial(stage.after, 0.05 + step / 2, nudge))
    result = stage.play()
    assert_clean_wins(stage, result)
    touched = result.all("move")[0]["at"] + 0.05
    assert result.all("paused")[0]["at"] - touched < 0.5
    assert stage.between(touched + 0.06, touched + 4.5 + 2.9) == []
    assert len(result.all("resumed")) == 1


@every_game
@pytest.mark.parametrize("delay", [0.01, 0.05])
@pytest.mark.parametrize("how", ["corner", "ctrl-c"])
def test_stops_with_no_button_left_down(name, delay, how):
    def stop():
        if how == "ctrl-c":
            raise KeyboardInterrupt
        stage.nudge(Point(stage.screens[0].right - 1, 0))

    stage = Stage(name)
    stage.on("move", lambda: stage.after(delay, stop))
    assert stage.play().end["status"] == 130
    assert not stage.button_down


@every_game
def test_a_pointer_that_will_not_move_ends_the_run(name):
    stage = Stage(name)
    stage.move = lambda to: None
    result = stage.play()
    assert result.end["status"] == 1
    assert system.cure_for_dropped_input() in result.end["reason"]
    assert stage.inputs == []


@every_game
def test_a_dry_run_shows_the_plan_and_touches_nothing(name):
    stage = Stage(name)
    result = stage.play(dry=True)
    assert result.end["status"] == 0
    assert result.all("plan")[0]["steps"]
    assert stage.inputs == []


@pytest.mark.parametrize("name", HOPELESS)
def test_a_win_already_on_screen_counts_only_for_a_run_that_was_playing_it(name, home):
    stage = Stage(name)
    stage.play()
    (path,) = home.glob("runs/*/journal.jsonl")
    lines = path.read_text().splitlines(keepends=True)
    before_win = takewhile(lambda line: '"event": "win"' not in line, lines)
    path.write_text("".join(list(before_win)[:-1]))  # as if killed during the last move
    assert stage.play(resume=True).end["wins"] == stage.game.wins == 1
    assert stage.play().end["wins"] == 1
    assert stage.game.wins == 2


def test_starts_no_faster_than_the_known_safe_pace_and_obeys_a_slower_one():
    for forced, least in ((0.0, 0.02), (0.15, 0.15)):
        stage = Stage("molek")
        stage.play(pace=forced)
        gaps = [b[0] - a[0] for a, b in pairwise(stage.inputs) if (a[1], b[1]) != ("move", "move")]
        assert min(gaps[: None if forced else 9]) >= least - 1e-5
