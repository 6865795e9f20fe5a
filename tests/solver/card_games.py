"""What the tests of both card games share."""

import random

from hypothesis import strategies as st


def replay(position, moves):
    for move in moves:
        position = position.play(move)
    return position


def positions(game):
    """Positions from any stage of a game: part of a win, and then a few careless moves."""
    wins = {}

    def reach(seed, sensible, careless):
        if seed not in wins:
            start = game.deal(random.Random(seed)).settled()
            wins[seed] = [start]
            for move in game.solve(start, quick=True).moves:
                wins[seed].append(wins[seed][-1].play(move))
        position = wins[seed][sensible % len(wins[seed])]
        rng = random.Random(sensible)
        for _ in range(careless):
            if moves := position.moves():
                position = position.play(rng.choice(moves))
        return position

    return st.builds(reach, st.integers(0, 4), st.integers(0, 1_000), st.integers(0, 6))
