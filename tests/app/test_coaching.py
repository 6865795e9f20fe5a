"""A player who does only what the app's outlines show, and the help with a screenshot."""

import json
import shutil

import pytest
from PIL import ImageColor, ImageGrab

from bot.app import outlines
from templates.geometry import Box
from tests.app.conftest import Player
from tests.conftest import require
from tests.loop.stage import NEARLY_WON
from tests.screenshots import saved

CARD_GAMES = [game for game in NEARLY_WON if game != "wordle"]
SHENZHEN = "rD,r8,g8,r9 rD,b9,bD g9,b8,bD rD,bD rD,bD - - - / - - # / r7 g7 b7"
BOARDS = NEARLY_WON | {"shenzhen": SHENZHEN}


def outlined(player, colour):
    bars = [Box(*bar) for bar in player.shown["bars"].get(colour, ())]
    return Box.around(bars).grown(-bars[0].width - 1) if len(bars) == 4 else None


def moves_left(player):
    counts = [text.split()[0] for text in player.shown["texts"] if text.endswith(" to win")]
    return int(counts[0]) if counts else 0 if "Won" in player.shown["texts"] else None


@pytest.mark.parametrize("game", CARD_GAMES)
def test_following_the_outlines_wins(screen, shared, home, game):
    from tests.live.by_hand import Hand

    screen.manage_windows()
    table = screen.table("--at", "40,120", "--board", BOARDS[game], game=game)
    player = Player(screen)
    player.see("Ready to play")
    player.click("Coach me")
    total = player.until(lambda: moves_left(player))
    take = player.until(lambda: outlined(player, outlines.TAKE))
    assert not Box.overlaps(Box(*player.shown["strip"]), take)
    player.photograph(f"coach-{game}")

    player.press("F8")
    player.see("Show move")
    player.until(lambda: not player.shown["bars"])
    assert not any(text.startswith(("Move ", "Press ")) for text in player.shown["texts"])
    player.photograph(f"coach-{game}-hidden")
    assert json.loads((home / "app.json").read_text())["hide_move"] is True
    player.press("F8")

    bars = player.until(lambda: player.shown["bars"].get(outlines.TAKE))
    middle = tuple(map(int, Box(*bars[0]).centre))
    orange = ImageColor.getrgb(outlines.TAKE)
    player.until(lambda: ImageGrab.grab(xdisplay=screen.env["DISPLAY"]).getpixel(middle) == orange)
    game_window = screen.window_at(*map(int, take.centre))
    assert all(screen.window_at(*map(int, Box(*bar).centre)) == game_window for bar in bars)
    hand = Hand(screen, drags=game != "molek")
    hand.click((60, 620))  # which gives the game the focus
    focus = screen.x.get_input_focus().focus
    for left in range(total, 0, -1):
        player.until(lambda left=left: moves_left(player) == left and player.shown["bars"])
        player.photograph(f"coach-{game}-{left}")
        hand.carry(outlined(player, outlines.TAKE), outlined(player, outlines.PUT))
    assert table.wait_for("win")["moves"] == total and not table.all("illegal")
    player.until(lambda: moves_left(player) == 0)
    assert screen.x.get_input_focus().focus == focus and not player.shown["bars"]
    player.press("F9")
    player.see("Coach me")


def test_the_strip_gives_a_wordle_guess(screen, shared, tmp_path):
    require(shutil.which("chromium"), "Chromium")
    screen.page(tmp_path / "browser")
    player = Player(screen)
    player.click("Coach me")
    player.see("Guess ")
    player.see("words left")
    player.photograph("coach-wordle")
    assert not player.shown["bars"] and not player.shown["clipped"]


def open_picture(player, path):
    player.see("Close" if "Close" in player.shown["texts"] else "Start")
    player.press("ctrl+o")
    player.see("File name")
    player.type(str(path))
    player.press("Return")


def test_a_screenshot_is_stepped_through_and_a_wordle_is_reviewed(screen, tmp_path):
    saved("shenzhen", tmp_path / "cards.png", SHENZHEN)
    saved("wordle", tmp_path / "words.png", "crane=BBYBB moist=BGBBY")
    screen.manage_windows()
    player = Player(screen)
    open_picture(player, tmp_path / "cards.png")
    player.see("Move 1 of")
    player.photograph("steps-1")
    player.click("Next")
    player.press("Right")
    player.see("Move 3 of")
    player.photograph("steps-3")
    player.click("Back")
    player.see("Move 2 of")
    player.press(*["Right"] * 20)
    player.see("Won.")
    open_picture(player, tmp_path / "words.png")
    player.see("Guess: ")
    player.see("9 words are left")
    player.photograph("wordle-guess")
    player.click("Review my game")
    player.see("Skill")
    player.see("TOPAZ")
    player.photograph("wordle-review")
    player.until(lambda: not player.shown["clipped"])  # text wraps only once it knows its width
