import json
import os
from pathlib import Path

import pytest

from bot.files import images
from tests.loop.stage import GAMES
from tests.screenshots import DEALS, saved, screenshot


@pytest.fixture
def profile(charlatan, tmp_path):
    ran = charlatan("calibrate", "molek", saved("molek", tmp_path / "deal.png"), "--json")
    return Path(ran.lines[0]["profile"])


@pytest.mark.parametrize("game", GAMES)
def test_saves_a_versioned_profile_and_a_picture(charlatan, game, tmp_path):
    shot = saved(game, tmp_path / "shot.png")
    (line,) = charlatan("calibrate", game, shot, "--profile", "tv", "--json").lines
    assert line["board"] == DEALS[game]
    assert json.loads(Path(line["profile"]).read_text())["version"] == 2
    assert len(images.load(Path(line["picture"]))) > len(screenshot(game))
    assert charlatan("read", shot, "--profile", "tv", "--json").lines[0]["board"] == DEALS[game]


@pytest.mark.parametrize(("board", "warns"), [("crane=BBBBB", True), ("crane=GYBBB", False)])
def test_warns_of_wordle_colours_that_the_picture_lacks(charlatan, tmp_path, board, warns):
    ran = charlatan("calibrate", "wordle", saved("wordle", tmp_path / "shot.png", board))
    assert (ran.status, "all three colours" in ran.err) == (0, warns)


def test_a_failure_leaves_the_old_profile_alone(charlatan, profile, tmp_path):
    before = profile.read_bytes()
    ran = charlatan("calibrate", "molek", saved("wordle", tmp_path / "other.png"))
    assert (ran.status, profile.read_bytes()) == (1, before)
    assert "No profile was changed" in ran.err


def test_a_full_disk_leaves_the_old_profile_alone(charlatan, profile, tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    before = {file: file.read_bytes() for file in profile.parent.iterdir()}
    ran = charlatan("calibrate", "molek", tmp_path / "deal.png")
    assert ran.status == 1
    assert "No space left" in ran.err
    assert {file: file.read_bytes() for file in profile.parent.iterdir()} == before


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:200], "corrupt"),
        (lambda text: "[]", "corrupt"),
        (lambda text: text.replace('"grey": "', '"grey": "AAAA', 1), "corrupt"),
        (lambda text: text.replace('"version": 1', '"version": 99'), "newer Charlatan"),
    ],
)
def test_a_bad_profile_is_named_and_reading_goes_on(charlatan, profile, tmp_path, damage, cause):
    profile.write_text(damage(profile.read_text()))
    ran = charlatan("read", tmp_path / "deal.png", "--json")
    assert (ran.status, ran.lines[0]["board"]) == (0, DEALS["molek"])
    assert cause in ran.err
    (finding,) = (
        each for each in charlatan("doctor", "--json").lines if each["check"] == "profile"
    )
    assert finding["health"] == "failed"
    assert "calibrate" in finding["cure"]
