import json
import os
import shutil
from pathlib import Path

import cv2
import pytest

from bot.files import images
from calibration import store
from calibration.skin import NEW_GAME
from templates.geometry import Point
from tests.games.stand_ins import draw, redrawn
from tests.loop.stage import GAMES
from tests.screenshots import DEALS, saved, screenshot

MIDGAME = "# TKDV098 - 76K! 9T0TVKDV09876 8D67!"
PROFILES = {n: Path(__file__).parents[1] / "stored" / f"profiles-0.{n}.0" for n in (1, 2)}
PROFILES[3] = PROFILES[1].with_name("profiles-version-3")
"""By version. They are of the practice games; in versions 1 and 2, with the card tables faded."""


@pytest.fixture
def profile(charlatan, tmp_path):
    ran = charlatan("calibrate", "molek", saved("molek", tmp_path / "deal.png"), "--json")
    return Path(ran.lines[0]["profile"])


@pytest.mark.parametrize("game", GAMES)
def test_saves_a_versioned_profile_and_a_picture(charlatan, game, tmp_path):
    shot = saved(game, tmp_path / "shot.png")
    (line,) = charlatan("calibrate", game, shot, "--profile", "tv", "--json").lines
    assert line["board"] == DEALS[game]
    assert json.loads(Path(line["profile"]).read_text())["version"] == 4
    assert len(images.load(Path(line["picture"]))) > len(screenshot(game))
    assert charlatan("read", shot, "--profile", "tv", "--json").lines[0]["board"] == DEALS[game]


@pytest.mark.usefixtures("shared")
def test_read_needs_the_profile_for_a_new_look_and_uses_it(charlatan, tmp_path):
    table, deal, later = redrawn("baize"), tmp_path / "deal.png", tmp_path / "later.png"
    images.save(draw(DEALS["molek"], table=table), deal)
    images.save(draw(MIDGAME, 1.25, table=table), later)
    assert charlatan("read", later, "--game", "molek").status == 1
    assert charlatan("calibrate", "molek", deal).status == 0
    assert charlatan("read", later, "--json").lines[0]["board"] == MIDGAME


@pytest.mark.parametrize(
    ("version", "game", "fade"),
    [(1, "molek", (0.5, 20)), (1, "shenzhen", (0.7, 0)), (2, "molek", (0.5, 20))],
)
def test_an_older_profile_still_helps(charlatan, version, game, fade, home, tmp_path):
    faded = tmp_path / "faded.png"
    images.save(cv2.convertScaleAbs(screenshot(game), None, *fade), faded)
    assert charlatan("read", faded, "--game", game).status == 1
    shutil.copytree(PROFILES[version], home / "profiles")
    ran = charlatan("read", faded, "--json")
    assert (ran.lines[0]["board"], ran.err) == (DEALS[game], "")


@pytest.mark.parametrize("version", PROFILES)
@pytest.mark.parametrize("game", ["molek", "wordle", "shenzhen"])
def test_an_older_profile_opens_whole(game, version, tmp_path):
    path = PROFILES[version] / f"{game}.default.json"
    store.save(store.load(path), tmp_path / "again.json")
    old, new = (json.loads(each.read_text()) for each in (path, tmp_path / "again.json"))
    assert old["version"] == version
    assert old.items() <= {**new, "version": version}.items()


def test_new_game_names_the_button(charlatan, tmp_path):
    shot = saved("molek", tmp_path / "deal.png")
    (line,) = charlatan("calibrate", "molek", shot, "--new-game", "660, 517", "--json").lines
    skin = store.load(Path(line["profile"]))
    assert skin.placement.box(skin.places[NEW_GAME]).contains(Point(660, 517))


@pytest.mark.parametrize(
    ("flags", "status", "cause"),
    [
        (("--new-game", "left"), 2, "not a pixel"),
        (("--new-game", "5000,20"), 1, "outside the picture"),
        (("--new-game", "100,300"), 1, "no button"),
        (("--point", "rank-first"), 2, "NAME=X,Y"),
        (("--point", "cell1=5,5"), 2, "molek has no point 'cell1'; use rank-first,"),
        (("--point", "rank-first=20,20"), 1, "--point rank-last=X,Y"),
        (("--right", "orange"), 2, "do not apply to molek"),
    ],
)
def test_a_hint_that_cannot_be_right_is_refused(charlatan, tmp_path, flags, status, cause):
    ran = charlatan("calibrate", "molek", saved("molek", tmp_path / "deal.png"), *flags)
    assert ran.status == status
    assert cause in ran.err


def test_says_when_new_game_is_not_in_the_picture(charlatan, tmp_path):
    images.save(screenshot("molek")[:450], tmp_path / "top.png")
    ran = charlatan("calibrate", "molek", tmp_path / "top.png")
    assert ran.status == 0
    assert "--point new-game=X,Y" in ran.err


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
        (lambda text: text.replace('"version": 4', '"version": 99'), "newer Charlatan"),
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
