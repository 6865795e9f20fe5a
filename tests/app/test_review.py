"""The end of a Wordle in the app: its word, and its review."""

import pytest

from tests.app.conftest import Player


@pytest.mark.parametrize("screen", ["1366 768 -dpi 120"], indirect=True)  # so that it must scroll
def test_a_wordle_that_was_played_shows_its_word_and_offers_its_review(screen):
    screen.manage_windows()
    rows = "fuzzy=BBBBB mamma=BBBBB crane=BBBBB jiffy=BBBBB"
    screen.practice("wordle", "--at", "40,40", "--seed", "1", "--board", rows)
    player = Player(screen)
    player.see("Ready to play")
    player.click("Start")
    player.see("Review this game")
    assert any(text.startswith(("The word was", "Lost.")) for text in player.shown["texts"])
    player.photograph("wordle-ending")
    player.until(lambda: not player.shown["clipped"])
    player.click("Review this game")
    top = player.see("It uses F and Y, already ruled out.").top
    player.photograph("wordle-ending-review")
    player.until(lambda: not player.shown["clipped"])
    player.press("Next")
    player.until(lambda: player.see("It uses F and Y").top < top)
    player.photograph("wordle-ending-review-scrolled")
    player.click("Back")
    player.see("Open the report")


def test_stopping_the_coach_shows_the_review_of_a_finished_wordle(screen):
    screen.manage_windows()
    screen.practice("wordle", "--at", "40,40", "--board", "would=GGBGG")
    player = Player(screen)
    player.click("Coach me")
    player.see("Guess WORLD")
    screen.click(60, 300)
    player.type("world")
    player.press("Return")
    player.see("Stop to review it")
    player.photograph("coach-wordle-over")
    player.press("F9")
    player.see("Won in 2")
    player.see("The bot would have won")
    player.photograph("coach-wordle-review")
