"""`report` and `--resume` on a journal that release 0.1.0 wrote, whole and damaged.

It was written by that release's `play molek --wins 3`, and then `--resume`, on the practice table.
"""

import json
import re
import shutil
import webbrowser
from contextlib import nullcontext
from pathlib import Path

import numpy as np
import pytest

from bot.desktop import real, system
from bot.files import images
from bot.runs import history
from templates.geometry import Box, blank_out
from tests.loop.stage import Stage

STORED = Path(__file__).parents[1] / "stored/runs-0.1.0"
WRONG_VALUES = [None, -1, 1e300, 10**30, float("nan"), "x", "\udc80\0", [], {"a": "b"}]


@pytest.fixture
def journal(home):
    shutil.copytree(STORED, home / "runs")
    return next(home.glob("runs/*/journal.jsonl"))


@pytest.fixture
def stage(monkeypatch):
    stage = Stage("molek")
    monkeypatch.setattr(real, "open_desktop", lambda say: nullcontext(stage))
    monkeypatch.setattr(system, "screen_awake", lambda: nullcontext(True))
    return stage


def report(charlatan):
    ran = charlatan("report", "--json")
    assert ran.status == 0, ran.err
    return ran, Path(ran.lines[0]["report"]).read_text("utf-8")


def test_every_line_and_key_of_it_is_kept(journal):
    lines = [json.loads(line) for line in journal.read_text().splitlines()]
    run = history.load(journal.parent)
    assert run.warning is None
    for line, event in zip(lines, run.events, strict=True):
        assert line.items() <= event.as_json().items()


def test_its_report_has_its_figures_but_no_frame_that_may_show_other_windows(charlatan, journal):
    ran, page = report(charlatan)
    assert ran.err == ""
    for name, figure in {"wins": "1 of 3", "abandoned": 1, "incidents": 2}.items():
        assert f"<dt>{name}</dt><dd>{figure}</dd>" in page
    assert "<b>Failed:</b> no board to play for 40 seconds" in page
    assert (page.count("data:image/png"), page.count(".png is missing, or left out")) == (0, 3)


def test_of_a_later_old_journal_only_the_frames_of_the_board_are_shown(charlatan, journal):
    board, screen = np.zeros((40, 50, 3), np.uint8), np.zeros((400, 500, 3), np.uint8)
    blanked = board.copy()
    blank_out(blanked, Box(0, 0, 20, 20))
    lines = [{"event": "start", "version": 1, "game": "molek"}]
    lines += [{"event": "found", "board": [0, 0, 50, 40]}]
    frames = {"surprise": [board, screen], "hidden": [blanked, board]}
    for kind, (shown, left_out) in frames.items():
        for name, frame in {f"{kind}-shown.png": shown, f"{kind}-not.png": left_out}.items():
            images.save(frame, journal.with_name(name))
            lines.append({"event": "incident", "kind": kind, "frame": name})
    journal.write_text("\n".join(map(json.dumps, lines)))
    assert re.findall('<img alt="(.*?)"', report(charlatan)[1]) == [
        "surprise-shown.png",
        "hidden-shown.png",
    ]


def test_it_resumes_with_its_count_and_goal(charlatan, journal, stage):
    old = journal.read_bytes()
    stage.game.report = lambda event, **_: event == "win" and stage.after(3, stop)

    def stop():
        raise KeyboardInterrupt

    ran = charlatan("play", "molek", "--resume", "--json")
    assert "Resuming at 1 of 3 wins" in ran.err
    assert "Warning" not in ran.err
    assert ran.lines[-1]["wins"] == 2
    assert journal.read_bytes().startswith(old)
    assert history.load(journal.parent).tally.wins == 2


@pytest.mark.parametrize("damage", [b'{"event": "sta', b"\0\xff\xfe" * 9, b"[" * 99_999], ids=len)
@pytest.mark.parametrize("lines", [[0], [0, 15], [4]], ids=str)
def test_a_damaged_line_costs_only_itself(charlatan, journal, lines, damage):
    text = journal.read_bytes().splitlines()
    journal.write_bytes(b"\n".join(damage if n in lines else line for n, line in enumerate(text)))
    ran = charlatan("play", "molek", "--resume", "--wins", 1, "--json")
    assert (ran.status, ran.lines[-1]["wins"]) == (0, 1)
    assert "time" in ran.lines[-1]
    assert f"line {lines[0] + 1} " in ran.err


def test_the_report_goes_on_without_a_first_line(charlatan, journal):
    journal.write_bytes(journal.read_bytes()[20:])
    ran, page = report(charlatan)
    assert "line 1 is damaged" in ran.err
    assert "1 of 3" in page


def test_saved_again_by_notepad_it_is_whole(journal):
    journal.write_bytes(journal.read_text().replace("\n", "\r\n").encode("utf-8-sig"))
    run = history.load(journal.parent)
    assert (run.warning, run.tally.wins) == (None, 1)


@pytest.mark.parametrize("value", WRONG_VALUES, ids=ascii)
def test_a_wrong_value_under_any_key_gives_no_traceback(charlatan, journal, value):
    for frame in journal.parent.glob("*.png"):
        frame.unlink()
    lines = [json.loads(line) for line in journal.read_text().splitlines()]
    spoilt = [{**line, key: value} for line in lines for key in line]
    for start in ({**lines[0], key: value} for key in lines[0]):
        journal.write_text("\n".join(map(json.dumps, [*lines, *spoilt, start])))
        assert charlatan("report").status == 0
        assert charlatan("play", "molek", "--resume", "--wins", 1).status == 0


@pytest.mark.parametrize("opens", [True, False])
def test_report_opens_its_page_or_says_that_it_cannot(charlatan, journal, monkeypatch, opens):
    opened = []
    monkeypatch.setattr(webbrowser, "open", lambda address: opened.append(address) or opens)
    ran = charlatan("report", "--open")
    assert opened == [(journal.parent / "report.html").as_uri()]
    assert ("no browser" in ran.err) != opens
