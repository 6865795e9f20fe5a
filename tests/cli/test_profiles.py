"""A profile adds up, editions lie side by side, and a player can move and undo them."""

import base64
import json
import shutil
from pathlib import Path

import cv2
import numpy as np
import pytest

from bot.files import images
from bot.games import profiles, registry
from bot.games.game import Options
from bot.jobs import calibrate
from bot.practice.game import Setup, picture, report_nothing
from calibration import store
from calibration.hints import Hints
from templates.geometry import Box, Point, crop
from templates.pixels import from_png
from tests.games.stand_ins import draw, redrawn
from tests.screenshots import DEALS, saved, screenshot

DEAL, MIDGAME = DEALS["molek"], "# TKDV098 - 76K! 9T0TVKDV09876 8D67!"
SWAP = str.maketrans("VD", "DV")
STORED = Path(__file__).parents[1] / "stored"


@pytest.fixture
def shot(shared, tmp_path):
    def save(name, board, look="baize", **changes):
        style = json.loads((shared / "molek/looks" / f"{look}.json").read_text()) | changes
        images.save(draw(board, table=redrawn(style)), path := tmp_path / f"{name}.png")
        return path

    return save


@pytest.fixture
def boards(charlatan):
    return lambda *given: [line["board"] for line in charlatan("read", *given, "--json").lines]


def names(charlatan):
    return sorted(line["name"] for line in charlatan("profile", "list", "--json").lines)


def test_any_position_adds_to_its_edition_and_loses_nothing(charlatan, shot, boards):
    deal = shot("deal", DEAL)
    later = shot("later", MIDGAME, names=[*"6789", "10", *"§¤", "K", "A"])
    path = Path(charlatan("calibrate", "molek", deal, "--json").lines[0]["profile"])
    document = json.loads(path.read_text()) | {"manner": {"moves": "drag"}}
    path.write_text(json.dumps(document))
    assert boards(later) == [None]
    assert "added" in charlatan("calibrate", "molek", later, "--board", MIDGAME).out
    assert boards(deal, later) == [DEAL, MIDGAME]
    now = json.loads(path.read_text())
    assert (now["manner"], now["pictures"]["new-game"]) == (
        {"moves": "drag"},
        document["pictures"]["new-game"],
    )
    assert names(charlatan) == ["default"]


def test_a_change_that_spoils_a_taught_picture_is_refused_until_that_is_corrected(
    charlatan, shot, boards, home
):
    strange = {"names": [*"6789", "10", *"§¤", "K", "A"]}
    deal, later = shot("deal", DEAL, **strange), shot("later", MIDGAME, **strange)
    assert charlatan("calibrate", "molek", deal, "--board", DEAL.translate(SWAP)).status == 0
    before = (path := home / "profiles/molek.default.json").read_bytes()
    ran = charlatan("calibrate", "molek", later, "--board", MIDGAME)
    assert (ran.status, path.read_bytes()) == (1, before)
    assert f"taught as {DEAL.translate(SWAP)}, would be read as {DEAL}" in ran.err
    assert charlatan("calibrate", "molek", deal, "--board", DEAL).status == 0
    assert boards(deal, later) == [DEAL, MIDGAME]


def test_a_slip_in_the_board_teaches_nothing(charlatan, shot):
    charlatan("calibrate", "molek", shot("deal", DEAL))
    slip = MIDGAME.translate(str.maketrans("67", "76"))
    ran = charlatan("calibrate", "molek", shot("later", MIDGAME), "--board", slip)
    assert (ran.status, "not the one in the picture" in ran.err) == (1, True)


def test_a_click_on_one_card_and_on_one_slot_teaches_them(shared):
    game, table = registry.load("molek"), redrawn("baize")
    calibrate.keep(calibrate.learn(game, None, draw(DEAL, table=table), Hints()), None)
    image, (x, y) = draw(MIDGAME, table=table), table.slot(2, 0)
    cv2.circle(image, (x + 48, y + 67), 40, (200, 60, 200), cv2.FILLED)
    card = table.LEFT + table.COLUMN_PITCH + 20, table.TOP + table.ROW_PITCH + 10
    assert calibrate.learn(game, None, image, Hints()).skin is None
    told = Hints(cards={Point(x + 48, y + 67): "-", Point(*card): "K"})
    assert str(calibrate.learn(game, None, image, told).result.position) == MIDGAME


def test_editions_lie_side_by_side_and_each_is_tried(charlatan, shot, boards):
    looks = ("baize", "night", "paper")
    for look in looks:
        assert charlatan("calibrate", "molek", shot(look, DEAL, look)).status == 0
    assert names(charlatan) == ["default", "edition-2", "edition-3"]
    assert boards(*(shot(f"{look} later", MIDGAME, look) for look in looks)) == [MIDGAME] * 3
    line = charlatan("calibrate", "molek", shot("more", MIDGAME, "night"), "--json").lines[0]
    assert Path(line["profile"]).name == "molek.edition-2.json"


def test_a_name_that_is_given_to_another_edition_does_not_lose_the_first(charlatan, shot, boards):
    first, second = shot("baize", DEAL), shot("night", DEAL, "night")
    for each in (first, second):
        assert charlatan("calibrate", "molek", each, "--profile", "tv").status == 0
    assert boards(second, "--profile", "tv") == [DEAL]
    assert boards(first, second) == [DEAL, DEAL]


def wordle(board, theme):
    game = registry.load("wordle", Options(theme=theme))
    return picture(game.practice(Setup(1, board), report_nothing), 10.0, 1.0)


def test_each_wordle_page_keeps_its_own_meanings(charlatan, tmp_path, boards):
    rows, turned = "crane=BYBBG", "crane=BGBBY"
    light, dark = tmp_path / "light.png", tmp_path / "dark.png"
    images.save(wordle(rows, "light-contrast"), light)
    images.save(wordle(rows, "dark-contrast"), dark)
    assert charlatan("calibrate", "wordle", light, "--board", rows).status == 0
    assert charlatan("calibrate", "wordle", dark, "--board", turned).status == 0
    assert boards(light, dark) == [rows, turned]
    images.save(wordle("slate=BGBBY", "light-contrast"), other := tmp_path / "other.png")
    ran = charlatan("calibrate", "wordle", other, "--board", "slate=BYBBG")
    assert (ran.status, f"taught as {rows}" in ran.err) == (1, True)


def test_a_click_on_a_tile_teaches_its_mark_or_its_letter():
    game, image = registry.load("wordle"), wordle("crane=BYBBG", "light")
    at = game.reader(None).read(image).placement
    letter = crop(image, at.box(Box(1.2, 0.2, 0.6, 0.6)))
    letter[:] = letter[::-1, ::-1].copy()
    assert calibrate.learn(game, None, image, Hints()).skin is None
    told = {Point(1.4, 0.5): "right place", Point(4.5, 0.5): "elsewhere", Point(1.5, 0.5): "R"}
    hints = Hints(cards={at.point(tile): name for tile, name in told.items()})
    assert str(calibrate.learn(game, None, image, hints).result.position) == "crane=BGBBY"


@pytest.mark.parametrize("game", registry.GAMES)
def test_a_taught_picture_reads_by_itself_and_shows_only_the_game(charlatan, tmp_path, game):
    framed = cv2.copyMakeBorder(
        screenshot(game), *[60] * 4, cv2.BORDER_CONSTANT, value=(255, 0, 255)
    )
    images.save(framed, path := tmp_path / "desktop.png")
    assert charlatan("calibrate", game, path).status == 0
    (skin,) = profiles.editions(game, None, pytest.fail)
    (taught,) = skin.taught_pictures
    assert not (from_png(taught.png) == (255, 0, 255)).all(axis=2).any()
    assert calibrate.reread(registry.load(game).reader(skin), taught) == DEALS[game]


def test_ranks_are_shown_as_drawn_and_written_as_ever(charlatan, shot):
    deal = shot("deal", DEAL, names=[*"6789", "10", *"JQKA"])
    assert "J as V, Q as D, A as T" in charlatan("calibrate", "molek", deal).out
    reading = profiles.reader_for(registry.load("molek"), None).read(images.load(deal))
    assert str(reading.position) == DEAL
    assert {mark.text for mark in reading.marks} == {*"67890JQKA"}


def test_undo_goes_back_one_change_at_a_time(charlatan, shot, home):
    path = home / "profiles/molek.default.json"
    charlatan("calibrate", "molek", shot("deal", DEAL))
    first = path.read_bytes()
    charlatan("calibrate", "molek", shot("later", MIDGAME))
    second = path.read_bytes()
    (line,) = charlatan("profile", "undo", "molek", "--json").lines
    assert (path.read_bytes(), Path(line["kept"]).read_bytes()) == (first, second)
    assert charlatan("profile", "undo", "molek").status == 0
    assert not path.exists()
    assert charlatan("profile", "undo", "molek").status == 2


def test_undo_does_not_take_away_the_profile_of_an_earlier_release(charlatan, home):
    shutil.copytree(STORED / "profiles-version-3", home / "profiles")
    assert charlatan("profile", "undo", "molek").status == 1
    assert (home / "profiles/molek.default.json").exists()


def test_an_export_leaves_out_the_screens_and_works_by_path_or_import(
    charlatan, shot, boards, home, tmp_path
):
    deal, file = shot("deal", DEAL), tmp_path / "mine.json"
    charlatan("calibrate", "molek", deal)
    old = json.loads((STORED / "profiles-version-3/wordle.default.json").read_text())
    document = json.loads((path := home / "profiles/molek.default.json").read_text())
    png = base64.b64encode(images.png(np.zeros((9, 9, 3), np.uint8))).decode()
    step = {"page": "", "png": png, "corner": [0, 0], "at": [1, 1], "panel": None}
    step |= {"button": [0, 0, 2, 2], "pointer": [0, 0, 1, 1]}
    path.write_text(json.dumps(document | {"taught_steps": [step], "next_game": old["next_game"]}))
    assert charlatan("profile", "export", "molek", file).status == 0
    assert json.loads(file.read_text()) == document
    whole = shutil.move(path, tmp_path / "whole.json")
    assert (boards(deal), boards(deal, "--profile", file)) == ([None], [DEAL])
    for each in (whole, file):
        assert charlatan("profile", "import", each).status == 0
    assert (json.loads(path.read_text()), names(charlatan)) == (document, ["default"])


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text[:300],
        lambda text: text.replace('"molek"', '"../chess"'),
        lambda text: text.replace(
            '"png": "iVBORw0KGgoAAAANSUhEUgAA', '"png": "iVBORw0KGgoAAAANSUhEUn//'
        ),
        lambda text: text + " " * 200_000,
    ],
)
def test_a_damaged_or_huge_import_changes_nothing(charlatan, home, tmp_path, monkeypatch, spoil):
    charlatan("calibrate", "molek", saved("molek", tmp_path / "deal.png"))
    text = (home / "profiles/molek.default.json").read_text()
    monkeypatch.setattr(store, "MOST_BYTES", len(text) + 1000)
    (file := tmp_path / "given.json").write_text(spoil(text))
    before = {each: each.read_bytes() for each in home.rglob("*.*")}
    ran = charlatan("profile", "import", file, "--profile", "default")
    assert (ran.status, "Nothing was changed" in ran.err) == (2, True)
    assert {each: each.read_bytes() for each in home.rglob("*.*")} == before


def test_a_file_that_is_no_profile_is_never_written_over(charlatan, tmp_path):
    deal = saved("molek", tmp_path / "deal.png")
    before = deal.read_bytes()
    assert charlatan("calibrate", "molek", deal, "--profile", deal).status == 1
    charlatan("calibrate", "molek", deal)
    assert charlatan("profile", "export", "molek", deal).status == 2
    assert deal.read_bytes() == before


def test_the_drafts_of_a_killed_save_are_cleared(charlatan, home, tmp_path):
    (home / "profiles/replaced").mkdir(parents=True)
    for name in (
        ".wordle.tv.json.77",
        ".molek.default.png.8",
        "replaced/.molek.default.2-1.json.9",
    ):
        (home / "profiles" / name).touch()
    charlatan("calibrate", "molek", saved("molek", tmp_path / "deal.png"))
    assert not list(home.rglob(".*"))
