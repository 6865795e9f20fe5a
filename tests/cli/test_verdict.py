"""`read --expect` and `read --report`."""

import json
import re

import numpy as np
import pytest

from bot.files import images
from tests.screenshots import DEALS, saved

SWAPPED = DEALS["molek"].translate(str.maketrans("67", "76"))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for game in ("molek", "shenzhen", "wordle"):
        saved(game, tmp_path / "shots" / f"{game}.png")
    images.save(np.zeros((99, 99, 3), np.uint8), tmp_path / "shots/blank.png")
    return tmp_path


def verdicts(ran):
    return {line["file"][6:-4]: line["verdict"] for line in ran.lines}


def test_its_own_output_is_all_right(charlatan, folder):
    lines = charlatan("read", "shots", "--json").out
    (folder / "answers").write_text(f"```json\n# checked\n{lines}```\n", "utf-16")
    ran = charlatan("read", "shots", "--expect", "answers")
    assert (ran.status, ran.out.splitlines()[-1]) == (0, "4 right, 0 refused, 0 wrong")


def test_each_verdict_and_a_page_with_the_failures_first(charlatan, folder):
    rows = [("C:\\old\\Molek.PNG", SWAPPED), ("shots/wordle.png", "CRANE=bbbbb")]
    rows += [("blank.png", DEALS["molek"]), ("<b>gone.png", "")]
    (folder / "a.csv").write_text("\n".join(["Board;File", *(f"{b};{f}" for f, b in rows)]))
    ran = charlatan("read", "shots", "--expect", "a.csv", "--report", "page.html", "--json")
    due = {"blank": "refused", "molek": "wrong", "shenzhen": None, "wordle": "right"}
    assert (ran.status, verdicts(ran)) == (1, due)
    assert "1 right, 1 refused, 1 wrong; 1 not listed" in ran.err
    page = (folder / "page.html").read_text()
    assert re.findall(r'<b class="verdict \w+">(\w+)', page) == [
        "wrong",
        "refused",
        "read",
        "right",
    ]
    assert (page.count("data:image/"), "<mark>" in page) == (4, True)


def test_only_listed_pictures_count_and_commas_need_no_quotes(charlatan, folder):
    (folder / "a.csv").write_text(f"My shots\n\nfile,board\nshenzhen.png,{DEALS['shenzhen']}\n")
    ran = charlatan("read", "shots/shenzhen.png", "shots/blank.png", "--expect", "a.csv", "--json")
    assert (ran.status, verdicts(ran)) == (0, {"shenzhen": "right", "blank": None})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,position\na.png,x", "no columns headed file and board"),
        ("file,board\nmolek.png,6D08", "line 2: '6D08' is no position"),
        (f"file,board\nmolek.png,{SWAPPED}\nmolek.png,none", "both answer for"),
        (json.dumps({"file": "a.png", "board": None}) + '\n{"file": 3', "line 2 is not like"),
    ],
)
def test_answers_that_will_not_do_are_refused(charlatan, folder, text, cause):
    (folder / "answers").write_text(text)
    ran = charlatan("read", "shots", "--expect", "answers")
    assert (ran.status, cause in ran.err) == (2, True)


def test_the_page_replaces_no_picture(charlatan, folder):
    assert charlatan("read", "shots", "--report", "shots/blank.png").status == 2
    assert images.load(folder / "shots/blank.png").shape == (99, 99, 3)
