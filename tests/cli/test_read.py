import json
import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageGrab

from bot.files import images
from bot.games import recognise as recognition
from bot.games import registry
from bot.games.game import Options
from bot.practice.game import Setup, picture, report_nothing
from tests.loop.stage import GAMES
from tests.screenshots import DEALS, saved, screenshot


def test_tells_the_games_in_a_folder_apart(charlatan, tmp_path):
    for number, game in zip((2, 10, 11, 20), GAMES, strict=True):
        saved(game, tmp_path / "Zoë 的" / f"shot {number}.png")
    (tmp_path / "Zoë 的" / "notes.txt").write_text("no picture")
    ran = charlatan("read", tmp_path / "Zoë 的", "--json")
    assert ran.status == 0
    assert [(line["game"], line["board"]) for line in ran.lines] == [(g, DEALS[g]) for g in GAMES]
    assert ran.lines[GAMES.index("wordle")]["typed"] == ""


def test_each_bad_file_is_named_and_the_batch_goes_on(charlatan, tmp_path):
    good = saved("molek", tmp_path / "good.png")
    bad = {"empty.png": b"", "cut.png": good.read_bytes()[:3000], "text.png": b"hello"}
    for name, data in bad.items():
        (tmp_path / name).write_bytes(data)
    files = [tmp_path / name for name in (*bad, "absent.png")]
    ran = charlatan("read", *files, good, "--json")
    assert ran.status == 2
    assert [line["board"] for line in ran.lines] == [None] * 4 + [DEALS["molek"]]
    assert all(line["file"] in line["error"] for line in ran.lines[:-1])


def test_a_picture_with_no_board_is_refused_with_status_1(charlatan, tmp_path):
    images.save(np.full((300, 400, 3), 90, np.uint8), tmp_path / "blank.png")
    ran = charlatan("read", tmp_path / "blank.png", "--json")
    assert (ran.status, ran.lines[0]["game"], ran.lines[0]["board"]) == (1, None, None)


def test_annotations_overwrite_neither_a_screenshot_nor_each_other(charlatan, tmp_path):
    files = [saved("shenzhen", tmp_path / folder / "shot.png") for folder in "ab"]
    ran = charlatan("read", *files, "--annotate", tmp_path / "a", "--json")
    original = screenshot("shenzhen")
    assert len({line["annotated"] for line in ran.lines}) == 2
    assert np.array_equal(images.load(files[0]), original)
    drawn = images.load(tmp_path / ran.lines[0]["annotated"])
    assert not np.array_equal(drawn[: len(original)], original)


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no control character in a name")
def test_a_file_name_stays_text_in_the_terminal(charlatan, tmp_path):
    ran = charlatan("read", saved("wordle", tmp_path / "[bold]:smile:\x1b[2J.png"))
    assert "[bold]:smile:\\x1b[2J.png" in ran.out


def test_a_picture_too_big_to_search_is_named_and_the_batch_goes_on(
    charlatan, tmp_path, monkeypatch
):
    def in_little_memory(image, readers, recognise=recognition.recognise):
        if image.shape[0] == 2000:
            raise MemoryError
        return recognise(image, readers)

    monkeypatch.setattr(recognition, "recognise", in_little_memory)
    images.save(np.zeros((2000, 10, 3), np.uint8), tmp_path / "big.png")
    ran = charlatan("read", tmp_path / "big.png", saved("molek", tmp_path / "good.png"), "--json")
    assert "big.png is too big for the memory" in ran.lines[0]["error"]
    assert (ran.status, ran.lines[1]["board"]) == (2, DEALS["molek"])


def test_reads_the_picture_on_the_clipboard(charlatan, monkeypatch):
    picture = Image.fromarray(screenshot("molek")[..., ::-1])
    monkeypatch.setattr(ImageGrab, "grabclipboard", lambda: picture)
    (line,) = charlatan("read", "--clipboard", "--json").lines
    assert (line["file"], line["board"]) == ("clipboard", DEALS["molek"])
    assert charlatan("read").status == 2


def test_warns_of_a_second_board(charlatan, tmp_path):
    one, other = screenshot("molek"), screenshot("molek", "# # TKDV06 TKDV9 8097 876")
    images.save(np.hstack([one, other]), tmp_path / "two.png")
    assert "more than one board" in charlatan("read", tmp_path / "two.png").err
    assert "more than one" not in charlatan("read", saved("molek", tmp_path / "one.png")).err


def test_gives_the_win_count_of_every_labelled_screenshot(charlatan, shared):
    for folder in (shared / "molek" / "shots", shared / "shenzhen" / "shots"):
        labels = {each["file"]: each for each in json.loads((folder / "labels.json").read_text())}
        for line in charlatan("read", folder, "--json", "--game", folder.parent.name).lines:
            assert line["win_count"] == labels[Path(line["file"]).name].get("win_count")


def test_a_wordle_size_that_the_picture_leaves_in_doubt_can_be_told(charlatan, tmp_path):
    page = registry.load("wordle", Options(rows=2)).practice(Setup(1), report_nothing)
    images.save(picture(page, 10.0), tmp_path / "short.png")
    assert charlatan("read", tmp_path / "short.png").status == 1
    (line,) = charlatan("read", tmp_path / "short.png", "--rows", 2, "--json").lines
    assert (line["game"], line["board"]) == ("wordle", "")


@pytest.mark.parametrize("names", [("a.avif", "b.HEIC"), ("a", "b"), ("a.png", "b.jpg")])
def test_in_a_folder_avif_is_read_and_heic_is_named(charlatan, shared, tmp_path, names):
    for name, source in zip(names, ("board.avif", "board.heic"), strict=True):
        (tmp_path / name).write_bytes((shared / "inputs" / source).read_bytes())
    ran = charlatan("read", tmp_path, "--json")
    assert (ran.status, [line["board"] for line in ran.lines]) == (2, ["crane=BYBBG", None])
    assert "is a HEIC picture" in ran.lines[1]["error"]
    assert "export it as PNG" in ran.lines[1]["error"]
