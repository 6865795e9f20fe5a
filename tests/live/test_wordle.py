"""The installed command against the outside stand-in, in Chromium."""

import shutil

import pytest

from bot.api import solve
from solver.wordle.lexicon import shipped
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


def test_wins_round_after_round_at_another_size_with_naive_marks_and_shadows(desk, page, tmp_path):
    (answers := tmp_path / "answers.txt").write_text("banana")
    (guesses := tmp_path / "guesses.txt").write_text("\n".join(shipped(6).words))
    lists = ("--answers", answers, "--guesses", guesses)
    style = "text-shadow: 2px 2px 2px #000; border-radius: 12px"
    server = page("--length", 6, "--rows", 7, "--naive-marks", "--style", style, *lists)
    play(desk, server, 2, "--next", "enter")


def test_waits_for_the_opening_dialog_and_works_out_strange_colours(desk, page):
    server = page("--welcome", "--colours", "#7c3aed", "#ec4899", "#b45309")
    bot = desk.charlatan("play", "wordle")
    assert "close the dialog over the board" in bot.wait_for("incident")["message"]
    desk.click(540, 450)
    assert bot.finish() == 0, bot.events[-1]
    assert bot.events[-1]["wins"] == len(server.all("win")) == 1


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
