from contextlib import nullcontext

import pytest

from bot import api
from bot.desktop import real
from bot.errors import StoppedByUser
from templates.geometry import Point
from tests.loop.stage import NEARLY_WON, Stage


@pytest.fixture
def screen(monkeypatch):
    """Puts a game on the screen, moves it, covers it for a while, and then stops the coach."""

    def stop():
        raise StoppedByUser

    def show(name):
        stage = Stage(name)
        monkeypatch.setattr(real, "open_desktop", lambda say: nullcontext(stage))
        stage.after(5, lambda: setattr(stage, "at", Point(80, 50)))
        stage.after(7, lambda: stage.pop_up(stage.window(), 3))
        stage.after(14, stop)

    return show


def test_the_json_has_one_line_for_a_position_whatever_befalls_its_window(charlatan, screen):
    screen("molek")
    ran = charlatan("coach", "molek", "--json")
    (line,) = ran.lines
    assert (ran.status, line["event"], line["board"]) == (130, "hint", NEARLY_WON["molek"])
    assert (line["status"], sorted(line["move"])) == ("solved", ["cards", "from", "to"])
    assert "another window covers the board" in ran.err


def test_a_person_is_given_the_hint_again_after_a_wait(charlatan, screen):
    screen("wordle")
    said = api.solve("wordle", NEARLY_WON["wordle"], hard=True).record
    out = charlatan("coach", "wordle", "--hard").out
    assert out.count(f"Guess {said['guess'].upper()}.") == 2
    assert f"{len(said['candidates']):,} words are left" in out


def test_the_library_hears_each_repeat(screen):
    screen("shenzhen")
    events = []
    assert api.coach("shenzhen", listeners=[events.append]).status is api.Exit.STOPPED
    hints = [event for event in events if isinstance(event, api.events.Hint)]
    assert [hint.is_repeat for hint in hints] == [False, True, True]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [(["molek", "--hard"], "does not apply"), (["wordle", "--profile", "x"], "no profile named")],
)
def test_bad_input_is_refused_before_the_screen_is_opened(charlatan, arguments, words):
    ran = charlatan("coach", *arguments)
    assert (ran.status, words in ran.err) == (2, True)
