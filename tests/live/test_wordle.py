"""The installed command against the outside stand-in, in Chromium."""

import shutil

import pytest

from bot.api import solve
from tests.conftest import require


@pytest.fixture
def page(desk, shared, tmp_path):
    require(shutil.which("chromium"), "Chromium")
    return lambda *arguments: desk.open().page(tmp_path / "browser", *arguments)


def play(desk, server, wins, *options):
    bot = desk.charlatan("play", "wordle", "--wins", wins, *options)
    assert bot.finish() == 0, bot.events[-1]
    assert bot.events[-1]["wins"] == len(server.all("win")) == wins
    return bot


def test_wins_round_after_round(desk, page):
    server = page()
    play(desk, server, 2, "--next", "enter")
    assert not server.all("refused")


def test_wins_in_hard_mode_and_high_contrast(desk, page):
    server = page("--hard", "--theme", "dark-contrast", "--font", "serif", "--seed", 2)
    play(desk, server, 1, "--hard")
    assert not server.all("refused")


def test_wins_though_keys_are_lost_and_its_opener_is_refused(desk, page, tmp_path):
    opener = solve("wordle").record["guess"]
    answers = tmp_path / "answers.txt"  # the page never refuses one of its answers
    answers.write_text("plumb")
    server = page("--lose-keys", 0.05, "--refuse", opener, "--answers", answers, "--theme", "dark")
    play(desk, server, 1)
    assert {refusal["word"] for refusal in server.all("refused")} == {opener}


def test_stops_and_says_why_under_a_keyboard_layout_with_no_latin_letters(desk, page):
    require(shutil.which("setxkbmap"), "setxkbmap")
    server = page()
    desk.run("setxkbmap", "ru")
    bot = desk.charlatan("play", "wordle")
    assert bot.finish() == 1
    assert "keyboard layout" in bot.events[-1]["reason"]
    assert not server.all("refused")
