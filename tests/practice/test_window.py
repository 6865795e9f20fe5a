import os
import subprocess
import sys

import pygame
import pytest

from bot.practice.game import Setup
from bot.practice.molek import Table as MolekTable
from bot.practice.window import NoDisplay, show
from bot.practice.wordle import WordlePage


def run_unseen(monkeypatch, kind, setup, inputs, scale=1.0):
    """Show a game on SDL's dummy screen, give it `inputs`, and close its window."""

    def report(event, **fields):
        if event == "ready":
            for posted in (*inputs, pygame.Event(pygame.QUIT)):
                pygame.event.post(posted)

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    game = kind(setup, report)
    show(game, scale=scale)
    return game


@pytest.mark.parametrize("scale", [1, 1.5, 2])
def test_clicks_reach_the_game_in_its_own_pixels(monkeypatch, scale):
    clicks = [
        pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(x * scale, 150 * scale), button=1)
        for x in (600, 520)
    ]
    game = run_unseen(monkeypatch, MolekTable, Setup(board="# # # TKDV0 9876 -"), clicks, scale)
    assert game.board == "# # # # - -"


def test_keys_reach_the_game_by_name(monkeypatch):
    keys = [pygame.Event(pygame.KEYDOWN, key=ord(key)) for key in "hax\bppy\r"]
    game = run_unseen(monkeypatch, WordlePage, Setup(secrets=["happy"]), keys)
    assert game.board == "happy=GGGGG"


def test_a_window_that_nobody_could_see_is_refused(monkeypatch):
    monkeypatch.delenv("SDL_VIDEODRIVER", raising=False)
    monkeypatch.setattr(pygame.display, "init", lambda: None)
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "offscreen")
    with pytest.raises(NoDisplay):
        show(MolekTable(Setup()))


def test_importing_prints_no_banner():
    environment = {name: value for name, value in os.environ.items() if "PYGAME" not in name}
    command = [sys.executable, "-c", "import bot.practice.window"]
    assert subprocess.check_output(command, env=environment) == b""
