from dataclasses import replace

import pytest

from solver.search import Effort, Rules, Status, search

AMPLE = Effort(width=2, polish=32, memory=10_000, budget=10_000)


def walk(paths, start, progress=None, **effort):
    """Walk along one-way paths to place 0. A place looks as far from it as its number."""

    def successors(place, ceiling):
        return [(to, to) for to in paths.get(place, []) if to <= ceiling]

    rules = Rules(int, successors, lambda place, to: paths[place], lambda place, move: move)
    return search(start, rules, replace(AMPLE, **effort), progress)


def ring(size):
    return {place: [place % size + 1] for place in range(1, size + 1)}


def thicket(size):
    """Ever more places that look near and lead nowhere."""
    return {place: [2 * place, 2 * place + 1] for place in range(1, size)}


def test_finds_the_shortest_way():
    assert walk({9: [1, 5], 1: [2], 2: [0], 5: [0]}, 9).moves == (5, 0)


def test_a_beam_that_dropped_nothing_is_a_proof():
    solution = walk(ring(50), 1)
    assert (solution.status, solution.examined) == (Status.UNSOLVABLE, 50)


def test_a_beam_that_dropped_something_proves_nothing():
    paths = thicket(64) | {1: [2, 3, 500, 501, 502, 999], 999: [0]}
    assert walk(paths, 1).moves == (999, 0)


def test_a_beam_remembers_a_place_that_it_had_no_room_to_follow():
    assert walk({9: [1, 2, 3], 1: [4], 2: [5], 3: [0]}, 9).moves == (3, 0)


def test_a_beam_remembers_a_place_that_it_had_no_room_to_keep():
    # Dead ends take up no width, but so many of them leave no room for a place that looks far.
    assert walk({50: [*range(1, 41), 99], 99: [0]}, 50).moves == (99, 0)


def test_the_sweep_proves_what_the_beam_cannot():
    assert walk(thicket(500), 1).status is Status.UNSOLVABLE


def test_dead_ends_do_not_use_up_the_beam():
    solution = walk({9: [1, 2, 3], 3: [0]}, 9)
    assert (solution.moves, solution.examined) == ((3, 0), 4)


@pytest.mark.parametrize("limit", [{"budget": 100}, {"memory": 100}])
def test_running_out_is_not_a_proof(limit):
    solution = walk(thicket(500), 1, **limit)
    assert (solution.status, solution.moves) == (Status.GAVE_UP, ())
    assert solution.examined <= limit.get("budget", AMPLE.budget)


def test_progress_counts_upwards_and_may_stop_the_search():
    counts = []

    def progress(examined):
        counts.append(examined)
        if len(counts) == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        walk(ring(1_000), 1, progress)
    assert counts == sorted(set(counts))
