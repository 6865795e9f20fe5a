import subprocess
import sys
from pathlib import Path

import pytest

from bot.desktop import locks
from bot.errors import CouldNot

HOLDER = """
import os, sys
from bot.desktop import locks
locks._path = lambda *_: locks.Path(sys.argv[1])
with locks.DisplayLock("run").held():
    print("held", flush=True)
    input()
    os._exit(9)
"""


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(locks, "_path", lambda *_: tmp_path / "locks/run.lock")
    return tmp_path / "locks/run.lock"


def test_a_holder_that_dies_leaves_no_lock(path):
    pipes = dict.fromkeys(["stdin", "stdout"], subprocess.PIPE)
    root = Path(__file__).parents[2]
    with subprocess.Popen([sys.executable, "-c", HOLDER, path], cwd=root, **pipes) as holder:
        assert holder.stdout.readline().strip() == b"held"
        with pytest.raises(CouldNot, match="already going"), locks.DisplayLock("run").held():
            pass
        holder.communicate(b"\n")
    with locks.DisplayLock("run").held():
        assert holder.returncode == 9


def test_a_knock_is_heard_once(path):
    first, second = locks.DisplayLock("app"), locks.DisplayLock("app")
    with first.held():
        assert not first.take_knock()
        second.knock()
        assert (first.take_knock(), first.take_knock()) == (True, False)


def test_a_lock_that_cannot_be_made_does_not_stop_play(path):
    path.parent.write_text("a file, where the folder should be")
    with locks.DisplayLock("run").held():
        assert not path.exists()


def test_each_x_display_has_one_lock_however_it_is_spelt():
    def path(display):
        return locks._path("run", {"DISPLAY": display, "WINECONFIGDIR": ""})

    assert path(":1") == path(":1.0") == path("unix:1")
    assert len({path(each) for each in (":1", ":10", "one.lan:1", "two.lan:1")}) == 4
