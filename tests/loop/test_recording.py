"""The flight recorder: what it keeps, and how that is shown, sent and replayed."""

import json
import shutil
from contextlib import nullcontext
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace
from zipfile import ZipFile

import numpy as np
import pytest

from bot.desktop import real
from bot.engine import limits
from bot.engine.clip import Input
from bot.files import images
from bot.games.molek import MolekReader
from bot.jobs import bug_report
from bot.runs import journal, recording
from bot.runs.replay import replay
from solver import molek
from tests.loop.stage import GAMES, NEARLY_WON, Stage

RECORDINGS = Path(__file__).parents[1] / "recordings"


@pytest.fixture(autouse=True)
def no_doctor(monkeypatch):
    monkeypatch.setattr(bug_report.doctor, "examine", lambda move_pointer: [])


def replayed(run):
    with recording.opened(run) as folder:
        return replay(folder, pytest.fail, lambda line, image, result: line)


def pictures(run):
    clips = recording.clips(run, pytest.fail).values()
    return [each for clip in clips for each in [*clip.backwards()][::-1]]


def stopped(game="molek", moves=3, **setup):
    stage = Stage(game, **setup)

    def count():
        if len([event for event in stage.events if event["event"] == "move"]) < moves:
            stage.after(0, lambda: stage.on("move", count))
        else:
            stage.run.cancel()

    stage.on("move", count)
    stage.play()
    return stage.run.folder


@pytest.mark.parametrize("run", sorted(RECORDINGS.iterdir()), ids=lambda path: path.name)
def test_a_stored_recording_is_read_and_played_as_it_was(run):
    lines = replayed(run)
    assert lines
    assert [line for line in lines if line.differs] == []


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_run_is_kept_without_loss_and_replays_alike(game):
    stage, shown = Stage(game), set()
    grab = stage.grab
    stage.grab = lambda box: (image := grab(box), shown.add(image.sum(axis=(0, 1)).tobytes()))[0]
    stage.window_box = lambda window: stage.screens[0]  # so that no capture is cropped
    result = stage.play(record=True)
    lines = replayed(stage.run.folder)
    assert [line for line in lines if line.differs] == []
    # A move that turns a pile face down may count before that pile reads.
    boards = pairwise([NEARLY_WON[game], *(move["board"] for move in result.all("move")[:-1])])
    due = {board for before, board in boards if board.count("#") == before.count("#")}
    assert due <= {line.then for line in lines}
    assert next(line.move_now for line in lines if line.move_now) == result.all("move")[0]["move"]
    read = [image for picture, image in pictures(stage.run.folder) if picture.board is not None]
    assert all(image.sum(axis=(0, 1)).tobytes() in shown for image in read)


def test_a_success_writes_nothing_and_a_stop_only_the_last_minute(monkeypatch):
    stage = Stage("molek")
    stage.play()
    assert recording.folders(stage.run.folder) == []
    monkeypatch.setattr(limits, "RECORD_SECONDS", 0.5)
    kept = [picture for picture, _ in pictures(stopped(board=None, moves=12))]
    assert len(kept) > 1
    assert kept[-1].time - kept[0].time <= 0.5


def test_a_press_is_recorded_where_it_fell():
    (clip,) = recording.clips(stopped(), pytest.fail).values()
    presses = [each.at for each in clip.index.entries if isinstance(each, Input)]
    assert len(set(presses)) > 3


def test_the_last_frame_of_a_game_that_closes_is_its_last_position(charlatan):
    stage = Stage("molek")
    stage.on("move", stage.close)
    result = stage.play()
    (line,) = charlatan("read", stage.run.folder / result.end["frame"], "--json").lines
    assert line["board"] == result.all("move")[0]["board"]


def test_a_game_that_is_never_found_is_kept_if_the_system_knows_its_window(charlatan, monkeypatch):
    stage = Stage("shenzhen")
    stage.title = lambda window: "MOLEK-SYNTEZ"
    stage.after(2, lambda: stage.pop_up(stage.window().part(0, 0, 0.1, 0.1)))
    stage.after(3, interrupt)
    monkeypatch.setattr(real, "open_desktop", lambda say: nullcontext(stage))
    assert "The recording" in charlatan("coach", "molek", "--record").err
    (line,) = charlatan("report", "--list", "--json").lines
    assert pictures(Path(line["run"]))[0][1].shape[1::-1] == stage.game.size


def interrupt():
    raise KeyboardInterrupt


def test_replay_shows_a_reading_or_a_move_that_has_changed(charlatan, monkeypatch, tmp_path):
    run, bundle = stopped(), tmp_path / "bug.zip"
    assert charlatan("report", "--zip", bundle).status == 0
    assert charlatan("replay", bundle).status == 0
    with monkeypatch.context() as change:
        change.setattr(molek.Position, "describe", lambda *_: "Another move")
        ran = charlatan("replay", run, "--json")
        assert (ran.status, "Another move" in ran.out) == (1, True)
        assert all(line["then"] == line["now"] for line in ran.lines)
    monkeypatch.setattr(MolekReader, "deck_in_sight", lambda *_: {"6": 1})
    ran = charlatan("replay", bundle, "--json")
    line = next(line for line in ran.lines if line["then"])
    assert (ran.status, line["then"], line["now"]) == (1, NEARLY_WON["molek"], None)
    monkeypatch.undo()
    assert images.load(Path(line["file"])).shape[1] > 400


def test_a_zip_has_whole_pictures_and_its_report_shows_them_all(charlatan, tmp_path):
    run = stopped()
    (line,) = charlatan("report", "--zip", tmp_path / "bug.zip", "--json").lines
    with ZipFile(line["zip"]) as bundle:
        bundle.extractall(tmp_path / "out")
    files = sorted(tmp_path.glob("out/clip-*/*.png"))
    pairs = zip(files, pictures(run), strict=True)
    assert all(np.array_equal(images.load(file), image) for file, (_, image) in pairs)
    page = Path(charlatan("report", line["zip"], "--json").lines[0]["report"]).read_text()
    assert all(file.name in page for file in files)


def spoilt(source, target, change):
    with ZipFile(source) as old, ZipFile(target, "w") as new:
        for name, data in change({name: old.read(name) for name in old.namelist()}).items():
            new.writestr(name, data)
    return target


def in_index(old, new):
    return lambda files: (
        files | {"clip-0001/clip.json": files["clip-0001/clip.json"].replace(old, new)}
    )


def test_a_zip_is_a_strangers_file(charlatan, tmp_path, monkeypatch):
    bundle, other = bug_report.save(tmp_path / "a.zip", stopped()), tmp_path / "b.zip"
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    outside = dict.fromkeys(("../up.png", "clip-1/../../up.png", str(tmp_path / "up.png")), b"x")
    assert charlatan("replay", spoilt(bundle, other, lambda files: files | outside)).status == 0
    assert not list(tmp_path.rglob("up.png"))
    for change in (
        in_index(b'"file": "', b'"file": "../'),
        in_index(b'"size": [', b'"size": [1'),
        in_index(b'"molek"', b'"chess"'),
        lambda files: files | {name: b"no" for name in files if name.endswith("1.png")},
    ):
        ran = charlatan("replay", spoilt(bundle, other, change))
        assert (ran.status, "is damaged" in ran.err) == (1, True)
        assert charlatan("report", other).status == 0
    monkeypatch.setattr(recording, "MOST_BYTES", 1000)
    assert "more than any bug report" in charlatan("report", bundle).err
    other.write_bytes(bundle.read_bytes()[:999])
    assert charlatan("replay", other).status == 2


def test_the_oldest_clips_make_room(monkeypatch):
    monkeypatch.setattr(journal, "CLIP_BYTES_A_RUN", 200_000)
    stage = Stage("molek")
    stage.on("move", lambda: setattr(stage, "deaf", True))
    incidents = stage.play().tally.incidents
    kept = recording.folders(stage.run.folder)
    assert 1 < len(kept) < incidents
    assert sum(file.stat().st_size for each in kept for file in each.iterdir()) <= 200_000


def test_a_full_disk_costs_neither_the_run_nor_the_earlier_reports(charlatan, home, monkeypatch):
    earlier = stopped()
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=0))
    stage = Stage("molek")
    assert stage.play(record=True).end["status"] == 0
    assert (len(stage.warnings), recording.folders(stage.run.folder)) == (1, [])
    (stage.run.folder / journal.NAME).write_text('{"event": "sta')
    assert Path(charlatan("report", "--json").lines[0]["report"]).parent == earlier


def test_the_report_counts_as_the_strip_does_and_times_each_wait(charlatan, home):
    lines = [
        {"event": "start", "game": "molek", "goal": 88, "total": 100, "have": 12, "time": 1},
        *[{"event": "win", "time": 2}] * 5,
        {"event": "paused", "reason": "covered", "seconds": 600, "time": 10},
        {"event": "resumed", "time": 52},
    ]
    (folder := home / "runs/a-molek").mkdir(parents=True)
    (folder / journal.NAME).write_text("\n".join(map(json.dumps, lines)))
    page = Path(charlatan("report", "--json").lines[0]["report"]).read_text()
    assert ("17 of 100" in page, "for 42 s: covered" in page) == (True, True)
    assert "17 of 100" in charlatan("report", "--list").out
