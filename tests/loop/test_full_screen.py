"""A game in full screen: it may be minimised or covered, and captures may be black or stale."""

from types import SimpleNamespace

import numpy as np
import pytest

from bot.engine import blind_spots, known_windows
from bot.engine.finder import OUT_OF_SIGHT
from bot.errors import Exit, Kind
from bot.jobs.run import Run, Settings
from templates.geometry import Box, Point
from tests.loop.person import Person
from tests.loop.stage import Stage

FILM = 99
"""A minimised window that fills the screen too."""


class FullScreen(Stage):
    def __init__(self, title="MOLEK-SYNTEZ", program="python"):
        super().__init__("molek")
        self.at, self.screens = Point(0, 0), [Box(0, 0, *self.game.size)]
        self.names = {self.id: (title, program), FILM: ("A film", "vlc")}
        self.minimised, self.is_black = {FILM}, False
        self.busy_until, self.restored_at = 0.0, []

    def cover(self, box=None, title="Terminal", program="WindowsTerminal"):
        window = self.pop_up(box or self.window(), focus=True)
        self.names[window.id] = title, program

    def title(self, window):
        return self.names[window][0]

    def program(self, window):
        return self.names[window][1]

    def windows(self):
        return list(reversed(self.names))

    def window_box(self, window):
        return self.window() if window == FILM else super().window_box(window)

    def is_minimised(self, window):
        return window in self.minimised

    def restore(self, window):
        assert window == self.id
        self.minimised.discard(window)
        self.others, self.focus = [], window
        self.restored_at.append(self.now())

    def idle_seconds(self):
        return max(self.now() - self.busy_until, 0)

    def window_at(self, point):
        return None if self.id in self.minimised else super().window_at(point)

    def grab(self, box):
        return super().grab(box) * (not (self.id in self.minimised or self.is_black))


HIDINGS = {
    "minimised": lambda stage: stage.minimised.add(stage.id),
    "covered": FullScreen.cover,
    "half covered": lambda stage: stage.cover(stage.window().part(0.5, 0, 1, 1)),
    "a card covered": lambda stage: stage.cover(stage.window().part(0.4, 0.2, 0.6, 0.5)),
}


@pytest.mark.parametrize("hiding", HIDINGS)
def test_a_game_that_is_hidden_at_the_start_is_brought_forward(hiding):
    stage = FullScreen()
    HIDINGS[hiding](stage)
    assert stage.play().end["wins"] == 1
    assert len(stage.restored_at) == 1 and stage.restored_at[0] < 4 and not stage.stray


@pytest.mark.parametrize(
    "cover", [("MOLEK-SYNTEZ guide - Firefox", "firefox"), ("MOLEK-SYNTEZ", "explorer")]
)
def test_a_window_that_is_named_after_the_game_does_not_keep_it_back(cover):
    stage = FullScreen("", "MOLEK-SYNTEZ")
    stage.cover(None, *cover)
    assert stage.play().end["wins"] == 1 and not stage.stray


@pytest.mark.parametrize(
    ("game", "title", "program", "is_the_game"),
    [
        ("shenzhen", "", "Shenzhen.bin.x86_64", True),
        ("shenzhen", "SHENZHEN I/O", "steam_app_504210", True),
        ("shenzhen", "Shenzhen Solitaire 1.2", "java", True),
        ("molek", "Charlatan practice: MOLEK-SYNTEZ solitaire", "python", True),
        ("wordle", "Wordle - The New York Times", "msedge", True),
        ("wordle", "wordle", "Finder", False),
        ("molek", "MOLEK-SYNTEZ guide", "", False),
        ("molek", "MOLEK-SYNTEZ", "Safari", False),
        ("exapunks", "EXAPUNKS", "explorer", False),
        ("exapunks", "MOLEK-SYNTEZ", "MOLEK-SYNTEZ", False),
    ],
)
def test_a_game_is_known_by_its_program_and_its_title(game, title, program, is_the_game):
    names = SimpleNamespace(title=lambda _: title, program=lambda _: program)
    assert bool(known_windows.evidence(names, 1, game)) == is_the_game


@pytest.mark.parametrize(("program", "is_app"), [("pythonw", True), ("explorer", False)])
def test_a_folder_is_not_taken_for_the_app(program, is_app):
    names = SimpleNamespace(title=lambda _: "Charlatan", program=lambda _: program)
    assert known_windows.is_app(names, 1) == is_app


def test_a_minimised_window_that_is_not_the_game_stays_so():
    stage = FullScreen("Slides", "POWERPNT")
    stage.minimised.add(stage.id)
    assert stage.play().end["status"] == 1
    assert not stage.restored_at


@pytest.mark.parametrize(("hiding", "words"), [("minimised", "minimised"), ("covered", "covers")])
def test_in_play_it_is_brought_forward_only_once_the_user_has_left(hiding, words):
    stage = FullScreen()
    stage.on("move", lambda: setattr(stage, "busy_until", 100) or HIDINGS[hiding](stage))
    result = stage.play()
    assert result.end["wins"] == 1 and not stage.stray
    assert stage.restored_at[0] > 105
    assert [words in paused["reason"] for paused in result.all("paused")] == [True]


def test_a_demo_does_not_bring_back_the_real_game():
    stage = FullScreen()
    stage.minimised.add(stage.id)
    assert Run(stage.rules, Settings(1, practice=True)).play(stage).status is Exit.COULD_NOT
    assert not stage.restored_at


def test_a_dry_run_brings_nothing_back():
    stage = FullScreen()
    stage.minimised.add(stage.id)
    assert stage.play(dry=True).end["status"] == 1
    assert not stage.restored_at


@pytest.mark.parametrize("fault", ["black", "black in play", "frozen", "frozen in play"])
def test_a_capture_that_fails_in_full_screen_has_its_cure(fault):
    def begin():
        stage.is_black, stage.answers_when_frozen = "black" in fault, True
        stage.freeze(10_000)

    stage = FullScreen()
    stage.on("move" if "in play" in fault else "start", begin)
    end = stage.play(2).end
    assert end["status"] == 1 and "smaller than the screen" in end["reason"]
    assert ("are black" in end["reason"]) == ("black" in fault)


def test_the_coach_gives_the_same_cure_for_a_black_capture():
    person = Person(FullScreen())
    person.stage.is_black = True
    person.does(iter([10]))
    assert "smaller than the screen" in person.last.reason


def test_a_deaf_game_in_a_window_is_not_told_to_leave_full_screen():
    stage = Stage("molek")
    stage.deaf = True
    assert "smaller than the screen" not in stage.play().end["reason"]


def test_a_black_screen_is_not_blamed_on_the_game_where_there_are_other_screens():
    stage = Stage("molek")
    stage.screens = [stage.window()]
    stage.other_screens = lambda: [":0.1"]
    stage.grab = lambda box: np.zeros((9, 9, 3), np.uint8)
    told = blind_spots.explain(OUT_OF_SIGHT, stage, None, ["shenzhen"])
    assert (told.kind, "DISPLAY=:0.1" in told.cure) == (Kind.NO_BOARD, True)
