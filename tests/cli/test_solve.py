import re
import subprocess
import sys

import pytest
from PIL import Image, ImageGrab

from solver import molek
from tests.loop.stage import GAMES, HOPELESS, NEARLY_WON
from tests.screenshots import DEALS, saved


def test_the_moves_in_json_win_the_game(charlatan):
    ran = charlatan("solve", "molek", *DEALS["molek"].lower().split(), "--json")
    (line,) = ran.lines
    assert (ran.status, line["board"], line["status"]) == (0, DEALS["molek"], "solved")
    position = molek.parse(line["board"])
    for move in line["moves"]:
        position = position.play(molek.Move(move["from"] - 1, move["to"] - 1, move["cards"]))
    assert position.is_won


def test_a_person_gets_numbered_moves_with_cheats_marked_and_boards_on_request(charlatan):
    plain = charlatan("solve", "molek", DEALS["molek"]).out
    assert "  1. " in plain
    assert "cheat" in plain.lower()
    assert charlatan("solve", "molek", DEALS["molek"], "--boards").out.count("\n") > 200


def test_a_position_may_begin_with_an_empty_column(charlatan):
    board = "- # # TKDV06 TKDV9876 8097"
    assert charlatan("solve", "molek", *board.split(), "--json").lines[0]["board"] == board


@pytest.mark.parametrize("game", HOPELESS)
def test_a_lost_position_is_proven_so(charlatan, game):
    ran = charlatan("solve", game, HOPELESS[game], "--json")
    assert (ran.status, ran.lines[0]["status"], ran.lines[0]["moves"]) == (1, "unsolvable", [])


def test_a_wrong_deck_is_refused_with_the_cause(charlatan):
    ran = charlatan("solve", "molek", DEALS["molek"].replace("K", "6", 1))
    assert (ran.status, ran.out) == (2, "")
    assert "five 6s, three Ks" in ran.err


def test_a_bad_line_is_named_and_the_rest_of_the_file_goes_on(charlatan, tmp_path):
    good = NEARLY_WON["molek"]
    file = tmp_path / "deals.txt"
    file.write_text(f"# my deals\r\n{good}\r\n\r\n{good[:-1]}9\r\n  {good}  \r\n", "utf-16")
    ran = charlatan("solve", "molek", "--file", file, "--json")
    assert [line["board"] for line in ran.lines] == [good, None, good]
    assert ran.status == 2
    assert "deals.txt, line " in ran.lines[1]["error"]


@pytest.mark.parametrize("arguments", [["--file", "-"], ["-"], []])
def test_a_position_can_be_piped_in(charlatan, arguments):
    board = NEARLY_WON["shenzhen"]
    ran = charlatan("solve", "shenzhen", *arguments, "--json", stdin=board)
    assert (ran.status, ran.lines[0]["board"]) == (0, board)


@pytest.mark.parametrize("game", GAMES)
def test_solves_a_screenshot(charlatan, game, tmp_path):
    picture = saved(game, tmp_path / "shot.png", NEARLY_WON[game])
    from_image = charlatan("solve", game, "--image", picture, "--json")
    assert from_image == charlatan("solve", game, NEARLY_WON[game], "--json")
    assert from_image.status == 0


def test_a_screenshot_without_its_flag_or_of_another_game_gets_a_hint(charlatan, tmp_path):
    picture = saved("shenzhen", tmp_path / "shot.png")
    assert "put --image" in charlatan("solve", "shenzhen", picture).err
    assert "shows shenzhen" in charlatan("solve", "molek", "--image", picture).err


def test_wordle_tells_what_is_known(charlatan):
    ran = charlatan("solve", "wordle", "miami=00100", "paths=12010", "panel=12000")
    assert ran.status == 0
    assert all(word in ran.out for word in ("Places", "Present", "Excluded", "HAPPY"))
    assert charlatan("solve", "wordle", "miami=--y--", "paths=ygxyx", "panel=yg...") == ran


def test_wordle_clues_in_conflict_are_named(charlatan):
    ran = charlatan("solve", "wordle", "crane=GBBBB", "cloth=BBBBB", "--json")
    assert (ran.status, ran.lines[0]["guess"]) == (1, None)
    assert all(word in ran.lines[0]["error"].lower() for word in ("crane", "cloth"))


def test_boards_number_the_columns_and_mark_what_moved(charlatan):
    out = charlatan("solve", "molek", "# # # TKDV0 9876 -", "--boards").out
    assert out.count(" 1     2     3     4     5     6\n") == 2
    assert " #     #     #    [#]    -     -\n" in out
    (line,) = charlatan("solve", "molek", "# # # TKDV0 9876 -", "--boards", "--json").lines
    assert line["boards"] == ["# # # # - -"]
    position = molek.parse(DEALS["molek"])
    after = position.play(molek.Move(0, 1))
    assert re.findall(r"\[.*?]", after.draw(position)) == ["[7!]"]


@pytest.mark.parametrize(
    ("game", "name"), [("molek", "deal-cp932.txt"), ("shenzhen", "shenzhen-other-notation.txt")]
)
def test_other_peoples_files_are_solved(charlatan, shared, game, name):
    ran = charlatan("solve", game, "--file", shared / "inputs" / name, "--json")
    assert [line["status"] for line in ran.lines] == ["solved"]


@pytest.mark.parametrize(
    ("name", "boards"),
    [
        ("molek-labelled-lines.txt", ["DD06DT K6KK80 0TTVV6 07V879 8K9D7V 989T76"] * 2),
        ("molek-ranks-as-numbers.txt", ["6D0897 DT996K V7T8V0 8V0TK7 6DV9TK 8K70D6"]),
        (
            "shenzhen-numbered-columns.txt",
            ["r9,g8,rD g9,b8,bD b9,r8,rD rD,bD rD,bD bD - - / - - # / r7 g7 b7"],
        ),
    ],
)
def test_labelled_and_numbered_files_give_their_boards(charlatan, shared, name, boards):
    ran = charlatan("solve", name.partition("-")[0], "--file", shared / "inputs" / name, "--json")
    assert (ran.status, [line["board"] for line in ran.lines]) == (0, boards)


@pytest.mark.parametrize("arguments", [["molek"], ["wordle"], ["molek", "--file", "-"]])
def test_a_closed_standard_input_gets_a_message(charlatan, arguments):
    ran = charlatan("solve", *arguments, stdin=None)
    assert (ran.status, "standard input is closed" in ran.err) == (2, True)


def test_solves_the_picture_on_the_clipboard(charlatan, tmp_path, monkeypatch):
    with Image.open(saved("molek", tmp_path / "shot.png", NEARLY_WON["molek"])) as picture:
        monkeypatch.setattr(ImageGrab, "grabclipboard", lambda: picture)
        ran = charlatan("solve", "molek", "--clipboard", "--json")
    assert ran.lines[0]["board"] == NEARLY_WON["molek"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve", "chess"], "no game called 'chess'"),
        (["solve", "molek", "--hard"], "--hard does not apply"),
        (["solve", "molek", "--length", "6"], "--length does not apply"),
        (["read", "a.png", "--game", "molek", "--rows", "6"], "--rows does not apply"),
        (["solve", "wordle", "--boards"], "--boards does not apply"),
        (["solve", "molek", "6", "--profile", "mine"], "--profile does not apply"),
        (["bench", "wordle", "--live", "--naive"], "--naive does not apply"),
        (["solve", "molek", "--no-cheats"], "no option --no-cheats"),
        (["solve", "molek", "--file", "absent.txt"], "cannot open absent.txt"),
        (["solve", "molek", "6", "--file", "f"], "only one"),
        (["solve", "molek"], "no position given"),
        (["play", "wordle", "--next", "any"], "cannot press 'any'"),
        (["play", "molek", "--profile", "absent"], "no profile named"),
        (["calibrate", "molek", "--profile", "up?"], "cannot name a profile"),
        (["practice", "molek", "--at", "here"], "two whole numbers"),
    ],
)
def test_bad_usage_gets_its_cause_and_status_2(charlatan, arguments, cause):
    ran = charlatan(*arguments)
    assert ran.status == 2
    assert cause in ran.err


@pytest.mark.parametrize("arguments", [["--help"], ["solve", "molek", NEARLY_WON["molek"]]])
def test_help_and_card_solving_load_no_heavy_library(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "bot", *arguments]
    ran = subprocess.run(command, capture_output=True, text=True, errors="replace", check=True)
    loaded = {line.rpartition("|")[2].strip() for line in ran.stderr.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"cv2", "numpy", "PIL", "pygame", "mss", "pyautogui"}


def test_shenzhen_says_what_flies_up_before_and_after_its_moves(charlatan):
    out = charlatan("solve", "shenzhen", "r8,r9 g9 b9 - - - - - / # # # / r7 g8 b8").out
    assert "Then the red 8, green 9, black 9 and red 9 fly up by themselves." in out
    out = charlatan("solve", "shenzhen", "r8,r9 g9,FL b9 - - - - - / # # # / r7 g8 b8").out
    assert out.splitlines()[1] == "First the flower flies up by itself."
