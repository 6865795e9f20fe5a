"""One run to a display."""

import subprocess
import sys

from tests.live.desk import PATIENCE, Desk


def waiting_run(desk):
    bot = desk.charlatan("play", "molek")
    bot.wait_for("waiting")
    return bot


def test_a_second_run_is_refused_until_the_first_is_killed(desk, tmp_path):
    first = waiting_run(desk.open())
    elsewhere = dict.fromkeys(["CHARLATAN_HOME", "TMPDIR", "XDG_RUNTIME_DIR"], str(tmp_path))
    environment = desk.env | elsewhere | {"DISPLAY": desk.env["DISPLAY"] + ".0"}
    for command in (["play", "wordle"], ["demo"]):
        second = subprocess.run(
            [sys.executable, "-m", "bot", *command, "--json"],
            env=environment,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )
        assert (second.returncode, second.stdout) == (1, "")
        assert "a run is already going" in second.stderr
    assert not (tmp_path / "runs").exists()
    first.kill()
    waiting_run(desk)


def test_a_run_holds_up_no_dry_run_and_none_on_another_or_a_simulated_display(desk):
    first = waiting_run(desk.open())
    with Desk() as other:
        waiting_run(other.open())
    desk.charlatan("play", "molek", "--dry-run").wait_for("waiting")
    desk.charlatan("demo", "--off-screen").wait_for("waiting")
    assert first.process.poll() is None


def test_the_doctor_leaves_the_pointer_to_a_run_that_is_going(desk):
    desk.open().point(300, 300)
    bot = desk.charlatan("play", "molek")
    bot.wait_for("waiting")
    doctor = desk.charlatan("doctor")
    assert doctor.finish() == 0
    (finding,) = (line for line in doctor.events if line["check"].startswith("pointer"))
    assert ("a run is going" in finding["detail"], bot.all("paused")) == (True, [])
