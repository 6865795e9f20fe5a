"""Other windows: none gets input, and none of their pictures counts as a win."""

from functools import cache

import pytest

from bot.practice.game import picture
from templates.geometry import Box, Point
from tests.loop.stage import GAMES, Stage

every_game = pytest.mark.parametrize("name", GAMES)


@cache
def won_picture(name):
    stage, shots = Stage(name), []
    stage.on("win", lambda: shots.append(picture(stage.game, stage.now() + 1)))
    stage.play()
    return shots[0]


def with_picture_on_the_left(stage, image):
    """Returns the picture's window. The search meets it before the game."""
    stage.at = Point(image.shape[1] + 100, 40)
    stage.screens = [Box(0, 0, stage.window().right + 40, stage.window().bottom + 40)]
    return stage.pop_up(Box(20, 40, 0, 0), picture=image, focus=True)


def assert_true_wins(stage, result, wins=1):
    assert (result.end["status"], result.end["wins"], stage.game.wins) == (0, wins, wins)


@pytest.mark.parametrize("name", ["molek", "wordle"])
def test_a_won_picture_beside_a_covered_game_is_no_win(name):
    stage = Stage(name, board=None if name == "wordle" else "# TKDV09876 TKDV06 TKDV9 8097 876")
    with_picture_on_the_left(stage, won_picture(name))
    stage.on("move", lambda: stage.pop_up(stage.window(), 6))
    result = stage.play()
    assert_true_wins(stage, result)
    assert result.all("win")[0]["at"] > result.all("resumed")[0]["at"]
    assert "2 boards are in view" in result.all("note")[0]["message"]
    assert stage.stray == []


@every_game
def test_a_won_picture_exactly_over_the_game_is_no_win(name):
    stage, image = Stage(name), won_picture(name)
    stage.on(
        "game", lambda: stage.after(0.01, lambda: stage.pop_up(stage.window(), 6, picture=image))
    )
    result = stage.play()
    assert_true_wins(stage, result)
    assert result.all("win")[0]["at"] > result.all("game")[0]["at"] + 6
    assert stage.stray == []


@pytest.mark.parametrize("name", ["molek", "shenzhen"])
def test_a_won_picture_that_opens_during_the_last_move_does_not_confirm_it(name):
    stage, image = Stage(name), won_picture(name)
    moves, button = len(stage.play(dry=True).all("plan")[0]["steps"]), stage.button

    def lose_the_last_move(down):
        """The picture opens just too late to keep the pointer from finishing the move."""
        is_last = stage.told.count("move") == moves - 1 and not stage.run.tally.incidents
        stage.deaf = is_last
        button(down)
        if is_last and not down:
            stage.after(
                0.05, lambda: stage.others or stage.pop_up(stage.window(), 6, picture=image)
            )

    stage.button = lose_the_last_move
    result = stage.play()
    assert_true_wins(stage, result)
    assert result.all("win")[0]["at"] > 6


@every_game
def test_leaves_a_picture_of_a_deal_after_one_move_that_gets_no_answer(name):
    stage = Stage(name)
    with_picture_on_the_left(stage, picture(stage.game, 0))
    result = stage.play()
    assert_true_wins(stage, result)
    assert [incident["kind"] for incident in result.all("incident")] == ["no-effect"]
    assert 1 <= len(stage.stray) <= 3, "a click for the focus, and one move"


def test_a_picture_that_shows_the_total_does_not_end_the_run():
    stage, other = Stage("molek"), Stage("molek")
    stage.game.wins, other.game.wins = 99, 100
    with_picture_on_the_left(stage, picture(other.game, 0))
    result = stage.play(total=100)
    assert (result.end["status"], result.end["wins"], stage.game.wins) == (0, 1, 100)


def test_the_picture_in_our_own_app_gets_no_move():
    stage = Stage("molek")
    app = with_picture_on_the_left(stage, picture(stage.game, 0))
    stage.title = {app.id: "Charlatan", stage.id: stage.game.title}.get
    result = stage.play()
    assert_true_wins(stage, result)
    assert stage.stray == result.all("note") == []


def test_a_finished_game_is_not_counted_for_the_picture_that_was_tried_first(easy_deals):
    stage = Stage("molek")
    unfinished = picture(stage.game, 0)
    stage.play()
    stage.reopen()
    with_picture_on_the_left(stage, unfinished)
    assert stage.play().end["wins"] == 1
    assert stage.game.wins == 2


@pytest.mark.parametrize("shows", ["a win", "a deal"])
def test_does_not_turn_to_a_picture_when_the_game_closes(shows):
    stage = Stage("molek")
    image = won_picture("molek") if shows == "a win" else picture(stage.game, 0)
    stage.on("move", lambda: stage.pop_up(Box(300, 200, 0, 0), picture=image))
    stage.on("move", stage.close)
    result = stage.play()
    assert (result.end["status"], result.end["wins"], stage.stray) == (1, 0, [])
    assert result.all("end")[0]["at"] < 60


def test_goes_on_in_the_new_window_of_a_game_that_starts_again():
    stage = Stage("molek")
    stage.on("move", stage.close)
    stage.on("paused", stage.reopen)
    assert_true_wins(stage, stage.play())


@pytest.mark.parametrize("grey", [20, 225])
def test_does_not_press_on_a_window_over_new_game(grey, easy_deals):
    stage = Stage("molek")

    def cover():
        button = Box(*next(e for e in stage.events if e["event"] == "found")["buttons"][0])
        stage.pop_up(button.grown(5), 20, grey=grey)

    stage.on("game", cover)
    result = stage.play(wins=2)
    assert_true_wins(stage, result, 2)
    assert "NEW GAME" in result.all("paused")[0]["reason"]
    assert stage.stray == []


def test_sends_no_key_to_a_window_that_takes_the_focus():
    stage = Stage("wordle", board=None)
    thief = stage.pop_up(Box(700, 10, 50, 50))
    for theft in range(14):
        stage.after(0.43 + 0.37 * theft, lambda: setattr(stage, "focus", thief.id))
    assert_true_wins(stage, stage.play())
    assert stage.stray == []


def test_waits_for_a_window_that_keeps_the_focus_and_says_so():
    stage = Stage("wordle")
    thief = stage.pop_up(Box(700, 10, 50, 50))
    stage.focused_window = lambda: thief.id if stage.now() < 20 else stage.id
    result = stage.play()
    assert_true_wins(stage, result)
    assert "keyboard" in result.all("paused")[0]["reason"]
    assert set(stage.between(0, 20)) == {"move", "press"}


@pytest.mark.parametrize("wins", [1, 2])
def test_keeps_a_wordle_win_that_a_pop_up_hid_until_the_dialog_came(wins):
    stage = Stage("wordle")

    def cover_the_winning_row(event, board="", **_):
        if event == "move" and board.endswith("GGGGG"):
            stage.pop_up(stage.window().grown(-60), 5)

    stage.game.report = cover_the_winning_row
    assert_true_wins(stage, stage.play(wins=wins), wins)
    assert stage.stray == []


def test_answers_wordles_dialog_in_a_window_that_has_moved_since_the_win():
    stage = Stage("wordle")
    stage.on("win", lambda: setattr(stage, "at", Point(250, 130)))
    stage.on("win", lambda: stage.pop_up(stage.window(), 4))
    stage.on("win", lambda: stage.after(20, stage.run.cancel))
    stage.play(wins=2)
    assert stage.told.count("round") == 2
