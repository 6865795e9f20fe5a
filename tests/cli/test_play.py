"""Whole runs from the command line, with the screen simulated."""

import json
import re
from contextlib import nullcontext
from pathlib import Path

import pytest
from rich.console import Console

from bot import api
from bot.cli import output
from bot.desktop import real, system
from bot.desktop.x11 import servers
from bot.errors import Kind, Problem
from bot.runs import history, journal
from tests.loop.stage import Stage


@pytest.fixture
def stage(monkeypatch):
    stage = Stage("wordle")
    monkeypatch.setattr(real, "open_desktop", lambda say: nullcontext(stage))
    monkeypatch.setattr(system, "screen_awake", lambda: nullcontext(True))
    return stage


def test_with_neither_display_nor_xvfb_the_demo_plays_off_screen(charlatan, monkeypatch, home):
    monkeypatch.setattr(
        system, "display_obstacle", lambda: Problem(Kind.FAILED, "there is no display")
    )
    monkeypatch.setattr(servers, "installed", lambda: False)
    ran = charlatan("demo", "--wins", 1, "--seed", 1, "--json")
    assert (ran.status, ran.lines[-1]["event"], ran.lines[-1]["wins"]) == (0, "end", 1)
    assert "off screen" in ran.err
    assert "own count: 1" in ran.err
    seen = charlatan("read", home / "demo-molek.png", "--json").lines[0]
    assert seen["board"].count("#") == 4


def test_the_journal_holds_what_json_prints(charlatan, stage):
    ran = charlatan("play", "wordle", "--json")
    (folder,) = journal.all_runs()
    assert (folder / journal.NAME).read_text() == ran.out
    assert len(history.load(folder).events) == len(ran.lines)
    assert ran.lines[0]["version"] == 2


def test_success_and_failure_look_different(charlatan, stage):
    won, over = charlatan("play", "wordle"), charlatan("play", "wordle")
    assert (won.status, over.status) == (0, 1)
    assert "DONE" in won.out
    assert "FAILED" in over.out
    frame = re.search("The last frame: (.*)", over.out)[1]
    assert charlatan("read", frame, "--json").lines[0]["board"].endswith("=GGGGG")


def test_resume_goes_on_from_the_count_though_the_last_line_is_torn(charlatan, stage):
    charlatan("play", "wordle")
    (folder,) = journal.all_runs()
    with (folder / journal.NAME).open("a") as file:
        file.write('{"event": "win", "ti')
    ran = charlatan("play", "wordle", "--resume", "--wins", 2, "--next", "enter", "--json")
    assert [line["wins"] for line in ran.lines if line["event"] == "win"] == [2]
    stage.game.draw(stage.now())
    assert stage.game.wins == history.load(folder).tally.wins == 2
    assert "already reached" in charlatan("play", "wordle", "--resume").out


def test_says_so_when_the_screen_cannot_be_kept_awake(charlatan, stage, monkeypatch):
    monkeypatch.setattr(system, "screen_awake", lambda: nullcontext(False))
    ran = charlatan("play", "wordle")
    assert ran.status == 0
    assert "cannot keep the screen awake" in ran.err


def test_the_report_is_self_contained_and_keeps_user_text_as_text(charlatan, stage):
    stage.deaf = True
    charlatan("play", "wordle")
    (folder,) = journal.all_runs()
    hostile = {"event": "incident", "message": "<script>x</script>", "frame": '"><b>.png'}
    with (folder / journal.NAME).open("a") as file:
        file.write(json.dumps(hostile) + "\n")
    page = Path(charlatan("report", "--json").lines[0]["report"]).read_text("utf-8")
    assert "&lt;script&gt;" in page
    assert "<script>x" not in page
    sources = re.findall(r'(?:src|href)="(.{5})', page)
    assert sources == ["data:"] * len(list(folder.glob("*.png"))) != []


def test_there_is_no_report_before_the_first_run(charlatan):
    ran = charlatan("report")
    assert ran.status == 1
    assert "no run" in ran.err


@pytest.mark.parametrize("terminal", [True, False])
def test_play_rings_at_its_end_but_only_in_a_terminal(charlatan, stage, monkeypatch, terminal):
    monkeypatch.setattr(output, "err", Console(stderr=True, force_terminal=terminal, _environ={}))
    ran = charlatan("play", "wordle", "--json")
    assert ran.err.endswith("\a") == terminal
    assert all("time" in line for line in ran.lines)


@pytest.mark.parametrize(
    "command", ["play molek --wins", "play molek --total", "demo --wins", "bench molek --count"]
)
def test_an_absurd_number_gets_a_message(charlatan, command):
    ran = charlatan(*command.split(), 10**400)
    assert ran.status == 2
    assert command.split()[-1] in ran.err


def test_the_library_plays_and_prints_nothing(stage, capsys, home, caplog, recwarn):
    (home / "profiles").mkdir(parents=True)
    (home / "profiles/wordle.default.json").write_text("{")
    heard = []
    result = api.play("wordle", listeners=[heard.append])
    assert (result.status, result.tally.wins, stage.game.wins) == (api.Exit.DONE, 1, 1)
    assert (type(heard[0]), type(heard[-1])) == (api.events.Start, api.events.End)
    assert capsys.readouterr() == ("", "")
    assert "wordle.default.json" in caplog.text and not recwarn.list
