"""Plays MOLEK-SYNTEZ solitaire: every move carries cards from one column to another."""

from collections.abc import Callable

from bot.games.solitaire.limits import BUDGET
from bot.games.solitaire.mover import Transfer
from bot.games.solitaire.player import SolitairePlayer
from bot.vision.cards.reader import CardReader
from solver import molek
from solver.molek import Move, Position
from solver.search import Solution


class MolekPlayer(SolitairePlayer[Position, Move]):
    def __init__(
        self, reader: CardReader[Position], progress: Callable[[int], None], *, cheats: bool
    ) -> None:
        super().__init__(reader, progress)
        self._cheats = cheats
        if not cheats:
            self._unsolvable = "this deal cannot be won without cheating"
            self._solvable = "It can be won without cheating"

    def _solve(self, position: Position, *, quick: bool = True) -> Solution[Move]:
        budget = BUDGET if quick else None
        return molek.solve(
            position, cheats=self._cheats, quick=quick, budget=budget, progress=self._progress
        )

    def _action(self, move: Move) -> Transfer:
        return Transfer(f"column{move.source + 1}", f"column{move.target + 1}", move.cards)
