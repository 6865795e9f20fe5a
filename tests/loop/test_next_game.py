"""What games put between one game and the next, and the user who shows the way past it."""

import cv2
import numpy as np
import pytest

from bot.engine import limits
from bot.games import profiles, registry
from bot.games.game import Options
from calibration import store
from calibration.geometry import Box, Point
from tests.games.stand_ins import quirks_for
from tests.loop.conftest import EASY_DEAL
from tests.loop.stage import HOPELESS, NEARLY_WON, Stage
from tests.loop.stand_ins import source, stand_in

DISC, NEW_GAME = Point(700, 90), Point(480, 517)


@pytest.fixture(autouse=True)
def short_wait_for_the_user(monkeypatch):
    monkeypatch.setattr(limits, "ASK_SECONDS", 10.0)


def table(*quirks, board=NEARLY_WON["molek"], options=None):
    """The stand-in, on which every later deal is easy."""
    stage = stand_in("molek", options, quirks=quirks, board=board, deal=0.3)
    stage.game._game.deal = lambda now: stage.game.table.deal(EASY_DEAL, now)
    return stage


def on_screen(stage, point):
    return Point(stage.at.x + point.x, stage.at.y + point.y)


def asked(result):
    return [event for event in result.all("paused") if event["cause"] == "teach"]


def dialog_of(*captions, leads_on):
    """A quirk: a win brings up these buttons side by side. Returns it, and what was pressed."""
    quirks, pressed = quirks_for(source("molek")), []
    places = dict(zip(captions, map(quirks.button, (-75, 75)), strict=False))

    class Ours(quirks.WinDialog):
        def takes(self, down, at, now):
            won = len(self.table.collapses_at) == 4
            for caption in (c for c, box in places.items() if won and box.collidepoint(at)):
                pressed.extend([caption] * down)
                if down and caption == leads_on:
                    self.game.deal(now)
            return won

        def draw(self, scene, now):
            won = len(self.table.collapses_at) == 4
            return scene + quirks.dialog("You won!", places) if won else scene

    return Ours, pressed


@pytest.mark.usefixtures("shared")
class TestOnTheStandIn:
    def test_answers_a_dialog_that_hides_each_win(self):
        stage = table("windialog")
        result = stage.play(wins=3)
        assert (result.end["status"], result.end["wins"], stage.game.wins) == (0, 3, 3)
        assert not result.all("paused")

    def test_confirms_that_it_gives_a_game_up(self):
        stage = table("confirm", board=HOPELESS["molek"], options=Options(no_cheat=True))
        result = stage.play()
        assert (result.end["wins"], len(result.all("abandoned"))) == (1, 1)
        assert not result.all("paused")

    @pytest.mark.parametrize("caption", ["Play again", "New game", "Continue", "OK", "Yes"])
    def test_presses_the_plain_caption_and_never_the_one_beside_it(self, caption):
        quirk, pressed = dialog_of("Quit", caption, leads_on=caption)
        assert table(quirk).play(wins=2).end["wins"] == 2
        assert set(pressed) == {caption}

    @pytest.mark.parametrize("captions", [("Quit", "Exit"), ("Yes, quit", "Buy again")])
    def test_with_no_plain_caption_and_nobody_there_it_ends_and_says_what_to_do(self, captions):
        quirk, pressed = dialog_of(*captions, leads_on=None)
        result = table(quirk).play(wins=2)
        (request,) = asked(result)
        assert (result.end["status"], pressed) == (1, [])
        assert "start the next game by hand" in result.end["reason"]
        assert result.end["at"] - request["at"] == pytest.approx(request["seconds"], abs=2)

    def test_is_shown_a_win_screen_once_and_the_next_run_remembers(self):
        stage = table("winscreen")
        stage.on("paused", lambda: stage.after(1, lambda: stage.click(on_screen(stage, DISC))))
        stage.on("paused", lambda: stage.after(3, lambda: stage.click(on_screen(stage, NEW_GAME))))
        result = stage.play(wins=3)
        assert (result.end["wins"], stage.game.wins, len(asked(result))) == (3, 3, 1)
        later = table("winscreen")
        result = later.play(wins=3)
        assert (result.end["wins"], later.game.wins, result.all("paused")) == (3, 3, [])

    def test_keeps_no_click_that_went_to_another_window_or_did_nothing(self):
        stage = table("winscreen")
        stage.pop_up(Box(0, 0, 50, 30))
        clicks = [Point(20, 20), *(on_screen(stage, at) for at in (Point(480, 14), DISC))]

        def show():
            for index, at in enumerate(clicks):
                stage.after(1 + index, lambda at=at: stage.click(at))

        stage.on("paused", show)
        assert stage.play(wins=2).end["wins"] == 2
        skin = store.load(profiles.path_of("molek", None))
        (button,) = skin.next_game
        assert button.box.width < 60

    def test_does_not_press_a_taught_place_that_looks_different(self):
        stage = table("winscreen")
        stage.on("paused", lambda: stage.after(1, lambda: stage.click(on_screen(stage, DISC))))
        assert stage.play(wins=2).end["wins"] == 2
        quirk, _ = dialog_of("Quit", leads_on=None)
        later = table(quirk)
        (request,) = asked(later.play(wins=2))
        assert later.between(request["at"] - 2, later.now(), ignoring=("move",)) == []


def with_dialog_window(stage, caption, *, own=True, icon=False):
    """After each win a window opens over the table, with one button that closes it."""
    picture, pressed = np.full((120, 260, 3), 235, np.uint8), []
    cv2.rectangle(picture, (140, 70), (240, 104), (120, 120, 120))
    cv2.putText(picture, caption, (172, 94), cv2.FONT_HERSHEY_SIMPLEX, 0.6, 0, 1, cv2.LINE_AA)
    if icon:
        cv2.circle(picture, (159, 87), 10, (70, 130, 90), cv2.FILLED)

    def open_window():
        window = stage.pop_up(Box(420, 200, 0, 0), picture=picture, focus=True)
        stage.deaf = True

        def press(at):
            pressed.append(at)
            if Box(140, 70, 100, 34).contains(at):
                stage.others.remove(window)
                stage.deaf = False

        window.on_press = press if own else None

    stage.game.report = lambda event, **_: event == "win" and open_window()
    return pressed


@pytest.mark.parametrize("icon", [False, True], ids=["plain", "with an icon"])
def test_answers_a_dialog_that_is_a_window_of_its_own(easy_deals, icon):
    stage = Stage("molek")
    pressed = with_dialog_window(stage, "OK", icon=icon)
    result = stage.play(wins=2)
    assert (result.end["wins"], stage.game.wins, len(pressed)) == (2, 2, 2)
    assert (asked(result), stage.stray) == ([], [])


def test_never_answers_another_programs_dialog(easy_deals):
    stage = Stage("molek")
    with_dialog_window(stage, "OK", own=False)
    stage.after(25, lambda: stage.nudge(Point(0, 0)))
    stage.play(wins=2)
    assert (stage.game.wins, stage.stray) == (1, [])


def test_is_shown_the_next_round_of_wordle_once():
    def page():
        """Its next round begins with a click on its heading."""
        stage = Stage("wordle")
        stage.rules, game = registry.load("wordle"), stage.game
        heading = Point(stage.at.x + game.size[0] / 2, stage.at.y + 25)
        game.press = lambda now: abs(stage.pointer().y - heading.y) < 20 and game.key("enter", now)
        return stage, heading

    stage, heading = page()
    stage.on("paused", lambda: stage.after(2, lambda: stage.click(heading)))
    result = stage.play(wins=3)
    assert (result.end["wins"], stage.game.wins, len(asked(result))) == (3, 3, 1)
    later, _ = page()
    result = later.play(wins=2)
    assert (result.end["wins"], result.all("paused"), later.warnings) == (2, [], [])
