"""The ways in which Wordle sites differ, each played on a changed practice page."""

import math

import pygame
import pytest

from bot.engine import limits
from bot.games import profiles, registry
from bot.games.game import Options
from bot.games.playing import Sight
from bot.jobs.calibrate import keep, learn
from bot.practice.drawing import Sprite
from bot.practice.game import Setup, picture
from bot.practice.wordle import WordlePage, art
from calibration.hints import Hints
from solver.errors import BadInput
from solver.wordle.lexicon import shipped
from templates.geometry import Point
from tests.loop.stage import Stage

NEARLY_WON = "crane=BBBBB thump=BBGGY"
UNKNOWN = "plumb=GGBGG"
BUTTON = pygame.Rect(120, 470, 260, 36)


def site(page=WordlePage, secrets=("plumb",), board=NEARLY_WON, next_round="enter", **setup):
    stage = Stage("wordle")
    stage.rules = registry.load("wordle", Options(next=next_round))
    setup = Setup(1, board, secrets=secrets, allowed=shipped().words, **setup)
    stage.game = page(setup, stage.game.report)
    # Fewer looks at a page that is only being waited for make these tests much quicker.
    stage.sleep = lambda seconds: Stage.sleep(stage, max(seconds, 0.04))
    return stage


def notes(result):
    return " ".join(note["message"] for note in result.all("note"))


def assert_wins(stage, wins=1):
    result = stage.play(wins=wins)
    assert result.end["wins"] == stage.game.wins == wins, result.end
    assert not result.all("incident")
    return result


class Daily(WordlePage):
    def _typed(self, name, now):
        if self._round.ended_at == math.inf:
            super()._typed(name, now)


class WithButton(Daily):
    def _pressed(self, now):
        if BUTTON.collidepoint(self._pointer) and now > self._round.ended_at + 2.5:
            WordlePage._typed(self, "enter", now)


class Reloading(Daily):
    loaded_at = 0

    def _typed(self, name, now):
        if name == "f5":
            self._round, self.loaded_at = self._next_round([]), now + 5
        super()._typed(name, now)

    def _scene(self, now):
        blank = pygame.Surface(self.size)
        return super()._scene(now) if now >= self.loaded_at else iter([Sprite(blank, (0, 0))])


class WithDialog(WordlePage):
    """A dialog that has nothing to do with the end of a round."""

    is_open = True

    def _scene(self, now):
        yield from super()._scene(now)
        if self.is_open and now < self._round.ended_at + 2.5:
            yield Sprite(art.dialog(self._theme, self._layout, "", 0, (0,) * 6), (0, 0))


def test_another_size_is_seen_and_played():
    assert_wins(Stage("wordle", Options(length=9, rows=4), board=None))


def test_a_round_taken_over_counts_all_its_guesses():
    (win,) = assert_wins(site()).all("win")
    assert win["moves"] == len(win["board"].split()) > 2


@pytest.mark.parametrize(
    "marks", [("#7c3aed", "#ec4899", "#b45309"), ("#c9b458", "#6aaa64", "#666666")]
)
def test_any_palette_is_worked_out_and_kept(monkeypatch, marks):
    monkeypatch.setitem(art.THEMES, "light", art.Theme(*marks, *art.LIGHT[3:]))
    assert_wins(site(board="crane=BBBBB bumpy=YYYYB"))
    reader = profiles.readers("wordle", None, pytest.fail)["wordle"]
    assert str(reader.read(picture(site().game, 0)).position) == NEARLY_WON


def test_colours_that_are_proved_in_mid_round_are_told_once(monkeypatch):
    marks = "#7c3aed", "#ec4899", "#b45309"
    monkeypatch.setitem(art.THEMES, "light", art.Theme(*marks, *art.LIGHT[3:]))
    result = assert_wins(site(board=None, secrets=("rearm", "irony")), 2)
    assert notes(result).count("learnt this site's colours") == 1


def test_naive_marks_are_noticed_and_remembered():
    result = assert_wins(site(board="mummy=YYYGB", naive=True))
    assert "naively" in notes(result)
    assert profiles.editions("wordle", None, pytest.fail)[0].habits == {"repeats": "naive"}
    assert_wins(site(board="mummy=BYBGB"))
    assert profiles.editions("wordle", None, pytest.fail)[0].habits == {"repeats": "usual"}


def test_the_button_is_learnt_from_the_dialog_and_may_be_the_first_thing_on_screen():
    stage = site(WithButton, next_round="button")
    with pytest.raises(BadInput, match="--new-game"):
        stage.play()
    for name in [*"plumb", "enter"]:
        stage.game.key(name, -9)
    keep(
        learn(
            stage.rules,
            None,
            picture(stage.game, 0),
            Hints(points={"new-game": Point(*BUTTON.center)}),
        ),
        None,
    )
    result = stage.play(wins=2)
    assert (result.end["wins"], stage.game.wins, result.all("incident")) == (2, 3, [])


def test_a_slow_reload_is_no_incident():
    assert_wins(site(Reloading, next_round="f5"), 2)


def test_a_daily_puzzle_is_called_that(monkeypatch):
    monkeypatch.setattr(limits, "ASK_SECONDS", 10.0)
    end = site(Daily).play(wins=2).end
    assert end["wins"] == 1
    assert "daily puzzle" in end["reason"]


def test_an_unknown_secret_is_called_that_and_its_rows_are_left_to_the_user():
    stage = site(secrets=["plzmb"], board=UNKNOWN, next_round=None)
    assert "the secret is not known" in stage.play().end["reason"]
    assert "loss" not in stage.told


def test_with_more_rounds_to_play_an_unknown_secret_is_played_out():
    stage = site(secrets=["plzmb", "crane"], board=UNKNOWN)
    assert "the secret is not known" in notes(assert_wins(stage))
    assert "loss" in stage.told


def test_an_opening_dialog_is_named_and_waited_for():
    stage = site(WithDialog, board=None)
    stage.after(35, lambda: setattr(stage.game, "is_open", False))
    result = stage.play()
    assert result.end["wins"] == 1
    assert "close the dialog over the board" in str(result.events)
    assert stage.between(0, 35) == []


@pytest.mark.parametrize("secret", ["match", "watch"])
def test_under_a_dialog_the_keyboard_tells_a_win_from_a_miss(secret):
    rows = "batch=BGGGG catch=BGGGG hatch=BGGGG patch=BGGGG crony=YBBBB"
    stage = site(WithDialog, [secret], rows, next_round=None)
    stage.game.is_open = False
    stage.game.report = lambda event, **_: event == "move" and setattr(stage.game, "is_open", True)
    stage.after(8, stage.close)
    assert stage.play().end["wins"] == stage.game.wins


def test_a_finished_board_that_is_not_ours_is_no_win():
    game = site(board=f"{NEARLY_WON} plumb=GGGGG")
    reader = game.rules.reader(None)
    sheet = reader.read(image := picture(game.game, 0)).position
    sight = Sight(0, image, None, sheet)
    player = game.rules.player(reader)
    assert player.ending(NEARLY_WON, sight) == "win"
    assert [player.ending(last, sight) for last in ("", "crane=BBYBB", "salet=BBYBB")] == [None] * 3


@pytest.mark.parametrize(
    ("secret", "rows"),
    [("plumb", "crane=BBBBB bumpy=YYYYB"), ("sooth", "slate=GBBGB south=GGBGG")],
    ids=["keys turn green", "no key changes"],
)
def test_a_win_that_came_after_the_stop_is_counted_under_its_dialog(secret, rows):
    stage = site(secrets=[secret], board=rows)
    stage.game.report = lambda event, **_: event == "move" and stage.run.cancel()
    assert stage.play().end["wins"] == 0
    stage.sleep(10)
    stage.game.report = lambda event, **_: None
    result = stage.play(None, resume=True)
    assert result.end["wins"] == stage.game.wins == 1
    assert result.all("win")[0]["board"] == f"{rows} {secret}=GGGGG"


def test_a_window_that_moves_during_a_look_is_not_taken_for_a_finished_round():
    stage = site(secrets=["fiver"], board="diner=BGBGG river=BGGGG")
    stage.on("found", lambda: stage.after(0.05, lambda: setattr(stage, "at", Point(93, 73))))
    result = stage.play(wins=1)
    first_key = next(what for _, what in stage.inputs if what not in ("move", "press", "release"))
    assert (first_key != "enter", result.end["wins"]) == (True, 1)


class TypesInTheLastRow(WordlePage):
    def _unmarked_tile(self, row, column, now):
        free, last = len(self._round.rows), self._tries - 1
        image = super()._unmarked_tile({free: last, last: free}.get(row, row), column, now).image
        return Sprite.centred(image, self._layout.tile_centre(row, column))


def test_plays_a_page_that_takes_each_word_in_its_last_row():
    assert_wins(site(TypesInTheLastRow, board=None))


def test_what_a_cover_in_the_pages_colour_leaves_of_a_board_is_not_played():
    class CoveredAfterAWin(WordlePage):
        def _scene(self, now):
            yield from super()._scene(now)
            if self.wins and not self._round.rows:
                (cover := pygame.Surface((67, 410))).fill(self._theme.page)
                yield Sprite.centred(cover, (self._layout.tile_centre(0, 4)[0], 275))

    stage = site(CoveredAfterAWin)
    stage.on("paused", lambda: stage.run.cancel())
    result = stage.play(wins=2)
    assert (len(result.all("game")), result.end["wins"]) == (1, 1)
