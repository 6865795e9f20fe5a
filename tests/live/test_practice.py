"""Our own games, in real windows."""

import pytest


def test_wins_shenzhen_by_dragging_though_input_is_lost(desk):
    table = desk.open().practice("shenzhen", "--seed", 2, "--lose-input", 0.1, "--at", "140,60")
    bot = desk.charlatan("play", "shenzhen", "--wins", 1)
    assert bot.finish() == 0, bot.events[-1]
    assert len(table.all("win")) == bot.events[-1]["wins"] == 1
    assert table.all("input-lost")
    assert not table.all("illegal")


@pytest.mark.parametrize("game", ["wordle", "exapunks"])
def test_the_demo_wins_in_a_window_of_its_own(desk, game, capfd):
    demo = desk.open(1366, 768).charlatan("demo", game, "--wins", 1, "--seed", 1)
    assert demo.finish() == 0, demo.events[-1]
    assert "own count: 1" in capfd.readouterr().err


def test_with_no_display_the_demo_starts_xvfb(desk, home, capfd):
    desk.open().env["DISPLAY"] = ""
    assert desk.charlatan("demo", "--wins", 1, "--seed", 1).finish() == 0
    assert "Xvfb" in capfd.readouterr().err
    assert (home / "demo-molek.png").exists()


def test_the_benchmark_counts_with_the_game(desk, capfd):
    assert desk.open().charlatan("bench", "molek", "--live", "--wins", 1).finish() == 0
    said = capfd.readouterr().err
    assert "s a win" in said
    assert "1 win" in said


def test_the_doctor_finds_a_working_desktop_well(desk):
    doctor = desk.open().charlatan("doctor")
    assert doctor.finish() == 0
    health = {finding["check"]: finding["health"] for finding in doctor.events}
    assert health["pointer 1"] == health["monitor 1"] == health["folder"] == "ok"
