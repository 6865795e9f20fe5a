"""What is learnt of a game's speed, on games that are only a chance of missing a step."""

import math
import random
from statistics import mean

import pytest

from bot.engine import limits
from bot.engine.timing import Pace, Timing

QUICKEST = Pace(*limits.PACES[0])


def play(timing, chance_of_a_miss, steps=400):
    """The pace of each move and the wait before it. The retry of a miss follows no animation."""
    rng, used = random.Random(1), []
    for _ in range(steps):
        animation, wait = "move", timing.wait_after("move")
        used.append((timing.pace(), wait))
        while rng.random() < chance_of_a_miss(timing.pace(), wait):
            timing.missed(animation)
            animation, wait = "", math.inf
        timing.worked(animation, timing.pace())
    return used


def share(used, pace, wait):
    return mean(each == (pace, wait) for each in used)


@pytest.mark.parametrize(("chance", "least"), [(0, 1), (0.05, 0.95), (0.1, 0.7)])
def test_losses_by_chance_leave_it_at_full_speed(chance, least):
    assert share(play(Timing(), lambda *_: chance), QUICKEST, 0) >= least


@pytest.mark.parametrize("needed", [Pace(*pace) for pace in limits.PACES[1:]])
def test_settles_on_the_quickest_pace_that_the_game_takes(needed):
    used = play(Timing(), lambda pace, _: pace.hold < needed.hold or pace.rest < needed.rest)
    assert share(used[20:], needed, 0) > 0.95


@pytest.mark.parametrize("needed", [0.05, 0.3, 1.0])
def test_settles_on_the_shortest_wait_after_which_the_game_takes_input(needed):
    used = play(Timing(), lambda _, wait: wait < needed)
    assert share(used[40:], QUICKEST, needed) > 0.9


def test_a_bad_spell_is_bounded_and_is_forgotten():
    timing = Timing()
    for _ in range(500):
        timing.missed("move")
        timing.missed("")
    assert timing.pace() == limits.PACES[-1]
    assert timing.wait_after("move") <= limits.ANIMATION_WAITS[-1]
    assert play(timing, lambda *_: 0, steps=2000)[-1] == (QUICKEST, 0)


@pytest.mark.parametrize("needed", [QUICKEST, Pace(*limits.PACES[2])])
@pytest.mark.parametrize("steps_before", [0, 3, 100])
@pytest.mark.parametrize("burst", [4, 8, 30])
def test_a_burst_of_losses_is_forgotten_within_a_game(needed, steps_before, burst):
    def is_too_short(pace, _):
        return pace.hold < needed.hold

    timing = Timing()
    play(timing, is_too_short, steps_before)
    for animation in ["move", *[""] * burst]:
        timing.missed(animation)
    assert share(play(timing, is_too_short, 130)[30:], needed, 0) > 0.95


def test_a_pace_that_the_user_sets_is_a_floor():
    assert Timing(at_least=0.15).pace() == (0.15, 0.15)
