"""Plays EXAPUNKS solitaire: every move carries cards from one pile to another."""

from bot.errors import Kind, Problem
from bot.games.exapunks.table import PILES
from bot.games.playing import Sight, Step
from bot.games.solitaire.limits import BUDGET, DOUBT_AFTER
from bot.games.solitaire.mover import Transfer
from bot.games.solitaire.player import SolitairePlayer
from solver import exapunks
from solver.exapunks import Move, Position
from solver.search import Solution

NEEDS_SPLIT = Problem(Kind.HOPELESS, "the game does not let part of a run move", "dealing again")


class ExapunksPlayer(SolitairePlayer[Position, Move]):
    def next_step(self, sight: Sight[Position], failures: int) -> Step[Position] | Problem:
        """A move that the game was only assumed to allow costs a deal at worst, not the run."""
        position = sight.position
        move = position and self._plan.get(position)
        if failures >= DOUBT_AFTER and position and move and position.splits_run(move):
            return NEEDS_SPLIT
        return super().next_step(sight, failures)

    def _solve(self, position: Position, *, quick: bool = True) -> Solution[Move]:
        budget = BUDGET if quick else None
        return exapunks.solve(position, quick=quick, budget=budget, progress=self._progress)

    def _action(self, move: Move) -> Transfer:
        return Transfer(PILES[move.source], PILES[move.target], move.cards)
