import os

import numpy as np
import pytest

from bot.runs import journal
from solver.errors import BadInput

FRAME = np.random.default_rng(1).integers(0, 256, (50, 50, 3), np.uint8)
FRAME_BYTES = FRAME.size


def start(game="molek", **fields):
    run = journal.Journal.new(game, pytest.fail)
    run.write({"event": "start", "version": 1, "game": game, **fields}, None)
    return run


def test_frames_stop_at_the_cap_but_the_last_is_always_kept(monkeypatch):
    monkeypatch.setattr(journal, "FRAME_BYTES_A_RUN", 2 * FRAME_BYTES)
    run = start()
    for kind in ["incident"] * 5 + ["end"]:
        run.write({"event": kind}, FRAME)
    kept = ["frame" in event for event in journal.events(run.folder)][1:]
    assert kept == [True, True, False, False, False, True]


def test_a_long_journal_keeps_only_what_the_count_needs(monkeypatch):
    monkeypatch.setattr(journal, "DETAIL_BYTES_A_RUN", 10)
    run = start()
    for kind in ("move", "win"):
        run.write({"event": kind}, None)
    assert [event["event"] for event in journal.events(run.folder)] == ["start", "win"]


def test_the_oldest_frames_go_first_and_their_journals_stay(monkeypatch):
    monkeypatch.setattr(journal, "BYTES_OF_ALL_RUNS", 1.5 * FRAME_BYTES)
    for age in range(3):
        run = start()
        run.write({"event": "incident"}, FRAME)
        os.utime(run.folder / journal.NAME, (age, age))
    assert [len(list(folder.glob("*.png"))) for folder in journal.all_runs()] == [0, 1, 1]


@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="needs /dev/full")
def test_a_full_disk_is_told_once_and_raises_nothing():
    warnings = []
    run = journal.Journal.new("molek", warnings.append)
    (run.folder / journal.NAME).symlink_to("/dev/full")
    for _ in range(3):
        run.write({"event": "win"}, None)
    assert len(warnings) == 1
    assert "No space left" in warnings[0]


def test_resume_passes_over_demos_false_starts_and_other_games():
    played = [start(), start(practice=True), start("wordle")]
    for run in played:
        run.write({"event": "game"}, None)
    start()
    assert journal.resumable("molek") == played[0].folder


def test_a_journal_from_a_later_release_is_refused():
    with pytest.raises(BadInput, match="newer Charlatan"):
        list(journal.events(start(version=journal.VERSION + 1).folder))
