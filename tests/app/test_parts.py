"""What the app decides, with no window."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.app import preferences, words
from bot.app.placing import free_place
from bot.app.play_job import Aim, Goal
from bot.app.preferences import Preferences
from bot.engine import events
from bot.errors import Cure, Exit
from bot.jobs import bug_report
from bot.jobs.run import Settings
from bot.runs.journal import Journal
from calibration import store
from templates.geometry import Box

ROOT = Path(__file__).parents[2]
SCREEN, WIDE, UPRIGHT = Box(0, 0, 1920, 1080), (600, 62), (170, 216)
boxes = st.builds(Box, *[st.integers(-200, 1500)] * 2, *[st.integers(1, 1900)] * 2)


@given(st.lists(boxes, max_size=3), st.none() | boxes)
def test_the_strip_is_on_screen_and_off_the_game_or_else_hidden(keep_clear, window):
    if place := free_place([WIDE, UPRIGHT], [SCREEN], keep_clear, window):
        assert place.within(SCREEN.grown(-1)) == place
        assert not any(Box.overlaps(place, box) for box in keep_clear)


def test_the_strip_stands_upright_beside_a_tall_board_and_prefers_a_free_monitor():
    board, other = Box(300, 0, 1320, 1080), Box(-1280, 0, 1280, 720)
    assert free_place([WIDE, UPRIGHT], [SCREEN], [board], SCREEN)[2:] == UPRIGHT
    assert other.contains(free_place([WIDE], [SCREEN, other], [board], SCREEN).centre)
    assert free_place([WIDE, UPRIGHT], [SCREEN], [SCREEN], SCREEN) is None


@pytest.mark.parametrize(
    ("name", "goal", "count", "expected"),
    [
        ("molek", Goal(), 37, Settings(total=100, have=37)),
        ("shenzhen", Goal(), None, Settings(total=100, have=0)),
        ("molek", Goal(Aim.NO_CHEAT, no_cheat=True), 37, Settings(wins=1)),
        ("wordle", Goal(), None, Settings()),
        ("molek", Goal(Aim.WINS, 3), 37, Settings(wins=3)),
    ],
)
def test_goals(name, goal, count, expected):
    chosen = Preferences(hard=True)
    game = chosen.load_game(name, no_cheat=goal.no_cheat)
    assert goal.settings(game, count, chosen) == expected
    assert game.options.hard == (name == "wordle")


@pytest.mark.parametrize("text", [b"", b"[]", b"\xff", b'{"pace": "x"}', b'{"game": "chess"}'])
def test_damaged_preferences_give_the_defaults(home, text):
    preferences.save(Preferences(pace=40))
    assert preferences.load().pace == 40
    (home / preferences.FILE).write_bytes(text)
    assert preferences.load() == Preferences()


@pytest.mark.parametrize("value", [None, -1, 10**30, 1.5, "\0", "\ud800", [], {}], ids=ascii)
@pytest.mark.parametrize("field", Preferences.__struct_fields__)
def test_preferences_with_a_bad_field_are_named_and_not_lost(home, field, value):
    home.mkdir()
    (path := home / preferences.FILE).write_text(text := json.dumps({field: value}))
    problems = []
    assert preferences.load(problems.append) == Preferences()
    is_later = field == "version" and value in (10**30, 1.5)
    assert ("newer" if is_later else "corrupt") in problems[0].cause
    kept = preferences.save(Preferences(pace=40))
    assert (path if is_later else kept).read_text() == text
    assert preferences.load().pace == (0 if is_later else 40)


def test_a_cure_names_the_windows_buttons():
    assert words.sentence(f"dim; {Cure.CALIBRATE_WORDLE}") == "Dim; press Calibrate."
    assert not any("--" in words.sentence(cure) for cure in Cure)


def test_a_bug_report_leaves_out_a_frame_of_the_whole_screen(tmp_path, monkeypatch):
    monkeypatch.setattr(bug_report.doctor, "examine", lambda move_pointer: [])
    journal, frame = Journal.new("molek", pytest.fail), np.zeros((9, 9, 3), np.uint8)
    journal.write(events.Start(game="molek"))
    before, after = (journal.keep_frame(events.Incident(), frame) for _ in range(2))
    journal.write(events.Incident(frame=before))
    journal.write(events.Found(board=(0, 0, 9, 9)))
    journal.write(events.End(frame=after))
    with ZipFile(
        bug_report.save(tmp_path / "a.zip", journal.folder, "", KeyError("a bug"))
    ) as bundle:
        assert set(bundle.namelist()) == {"about.txt", "journal.jsonl", after}
        assert b"KeyError" in bundle.read("about.txt")


def test_a_bug_report_leaves_out_the_buttons_that_0_3_0_stored(tmp_path, monkeypatch, home):
    monkeypatch.setattr(bug_report.doctor, "examine", lambda move_pointer: [])
    profile = json.loads((ROOT / "tests/stored/profiles-version-3/wordle.default.json").read_text())
    mail = {"shape": [1, 2], "bgr": "U0VDUkVU"}
    profile["next_game"] = [{"at": [1, 1], "box": [0, 0, 2, 1], "pictures": [mail]}]
    (path := home / "profiles/wordle.default.json").parent.mkdir(parents=True)
    path.write_text(json.dumps(profile))
    store.save(store.load(path), path)
    assert json.loads(path.read_text())["next_game"] == profile["next_game"]
    journal = Journal.new("wordle", pytest.fail)
    journal.write(events.Start(game="wordle"))
    with ZipFile(bug_report.save(tmp_path / "a.zip", journal.folder)) as bundle:
        sent = json.loads(bundle.read(path.name))
    assert (sent["next_game"], sent["colours"]) == ([], profile["colours"])


@pytest.mark.parametrize(
    ("goal", "games"),
    [
        (Goal(), ["molek", "shenzhen", "exapunks"]),
        (Goal(Aim.WINS, 3), ["molek", "shenzhen", "exapunks"]),
        (Goal(Aim.NO_CHEAT, no_cheat=True), ["molek"]),
        (Goal(game="shenzhen"), ["shenzhen"]),
        (Goal(Aim.WINS, game="wordle"), ["wordle"]),
    ],
)
def test_start_looks_for_a_wordle_only_if_one_was_named(goal, games):
    assert goal.games(Preferences(), None) == games


def test_a_bug_that_strikes_the_doctor_too_does_not_cost_the_report(tmp_path, monkeypatch):
    monkeypatch.setattr(bug_report.doctor, "examine", lambda move_pointer: 1 / 0)
    journal = Journal.new("molek", pytest.fail)
    journal.write(events.Start(game="molek"))
    with ZipFile(bug_report.save(tmp_path / "a.zip", journal.folder)) as bundle:
        assert "journal.jsonl" in bundle.namelist()
        assert b"ZeroDivisionError" in bundle.read("about.txt")


def test_with_no_tk_the_app_names_the_package_and_the_rest_works():
    def charlatan(*arguments):
        code = "import sys; sys.modules['_tkinter'] = None; from bot.cli import main; main()"
        command = [sys.executable, "-c", code, *arguments]
        return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)

    refused = charlatan("app")
    assert (refused.returncode, "python3-tk" in refused.stderr) == (Exit.COULD_NOT, True)
    assert charlatan("solve", "molek", "# # # TKDV0987 6 -").returncode == Exit.DONE


def test_the_file_to_double_click_says_where_to_get_python(tmp_path):
    name = "Charlatan.bat" if os.name == "nt" else "Charlatan.command"
    launcher = shutil.copy(ROOT / name, tmp_path)
    environment = os.environ | {"PATH": str(tmp_path)}
    ran = subprocess.run([launcher], env=environment, input="\n", capture_output=True, text=True)
    assert ran.returncode == 1
    assert "https://www.python.org/downloads/" in ran.stdout
