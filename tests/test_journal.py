import os

import numpy as np
import pytest

from bot.engine.events import JOURNAL_VERSION, End, Game, Incident, Move, Start, Win
from bot.engine.feed import Tally
from bot.runs import history, journal
from solver.errors import BadInput

FRAME = np.random.default_rng(1).integers(0, 256, (50, 50, 3), np.uint8)
FRAME_BYTES = FRAME.size


def start(game="molek", **fields):
    run = journal.Journal.new(game, pytest.fail)
    run.write(Start(game=game, **fields))
    return run


def played(wins, **fields):
    run = start(**fields)
    for event in [Game(), Win()] * wins + [Game()]:
        run.write(event)
    order = len(journal.all_runs())
    os.utime(run.folder / journal.NAME, (order, order))
    return run.folder


def test_frames_stop_at_the_cap_but_the_last_is_always_kept(monkeypatch):
    monkeypatch.setattr(journal, "FRAME_BYTES_A_RUN", 2 * FRAME_BYTES)
    run = start()
    kept = [bool(run.keep_frame(event, FRAME)) for event in [Incident()] * 5 + [End()]]
    assert kept == [True, True, False, False, False, True]


def test_a_long_journal_keeps_only_what_the_count_needs(monkeypatch):
    monkeypatch.setattr(journal, "DETAIL_BYTES_A_RUN", 10)
    run = start()
    for event in (Move(), Win()):
        run.write(event)
    assert [type(event) for event in history.load(run.folder).events] == [Start, Win]


def test_the_oldest_frames_go_first_and_their_journals_stay(monkeypatch):
    monkeypatch.setattr(journal, "BYTES_OF_ALL_RUNS", 1.5 * FRAME_BYTES + 2 * journal.BLOCK_BYTES)
    for age in range(3):
        run = start()
        run.keep_frame(Incident(), FRAME)
        os.utime(run.folder / journal.NAME, (age, age))
    assert [len(list(folder.glob("*.png"))) for folder in journal.all_runs()] == [0, 1, 1]


@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="needs /dev/full")
def test_a_full_disk_is_told_once_and_raises_nothing():
    warnings = []
    run = journal.Journal.new("molek", warnings.append)
    (run.folder / journal.NAME).symlink_to("/dev/full")
    for _ in range(3):
        run.write(Win())
    assert len(warnings) == 1
    assert "No space left" in warnings[0]


def test_resume_passes_over_demos_false_starts_and_other_games():
    real = played(0)
    played(1, practice=True)
    played(1, game="wordle")
    start()
    assert history.resumable("molek").folder == real


@pytest.mark.parametrize("short_run_wins", [0, 1])
@pytest.mark.parametrize("no_cheat", [True, False], ids=["marked", "as 0.1.0 wrote it"])
def test_a_short_run_does_not_hide_the_unfinished_long_one(short_run_wins, no_cheat):
    long = played(40, goal=100)
    played(short_run_wins, goal=1, no_cheat=no_cheat)
    assert history.resumable("molek").folder == history.unfinished("molek").folder == long


def test_resume_without_cheats_goes_on_with_the_run_without_cheats():
    fair = played(1, goal=3, no_cheat=True)
    played(40, goal=100)
    assert history.resumable("molek", no_cheat=True).folder == fair


def test_a_run_that_was_done_again_in_full_is_not_resumed():
    played(2, goal=3)
    again = played(3, goal=3)
    assert history.resumable("molek").folder == again
    assert history.unfinished("molek") is None


def test_a_guess_that_0_2_0_wrote_only_in_words_is_still_known():
    run = start("wordle")
    run.write(Game())
    with (run.folder / journal.NAME).open("a") as file:
        file.write('{"event": "trying", "time": 1.0, "move": "Guess HAPPY", "board": ""}\n')
    assert Tally.of(history.load(run.folder).events).open_guess == "happy"


def test_a_journal_from_a_later_release_is_refused():
    with pytest.raises(BadInput, match="newer Charlatan"):
        history.load(start(version=JOURNAL_VERSION + 1).folder)
