import random

import pytest

from bot.engine.pace import Pace


def beats(loses, steps=400):
    """The beat of each step, on a game that loses a step with the chance `loses(beat)`."""
    pace, rng, used = Pace(), random.Random(1), []
    for _ in range(steps):
        used.append(pace.beat)
        pace.failed() if rng.random() < loses(pace.beat) else pace.succeeded()
    return used


@pytest.mark.parametrize("chance", [0, 0.1, 0.2])
def test_chance_losses_do_not_slow_it_for_good(chance):
    assert beats(lambda beat: chance)[200:].count(0.001) > 170


@pytest.mark.parametrize("needed", [0.02, 0.06, 0.15])
def test_settles_on_the_quickest_beat_that_the_game_takes(needed):
    assert set(beats(lambda beat: beat < needed)[150:]) == {needed}


def test_a_press_outlasts_a_frame_and_is_never_under_20_ms():
    pace = Pace()
    for _ in range(50):
        pace.succeeded()
    assert pace.hold == 0.02
    pace.frame = 0.05
    assert pace.hold > 0.05
