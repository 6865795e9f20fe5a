"""SHENZHEN I/O solitaire, as the commands see it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bot.games.solitaire.game import Solitaire
from solver import shenzhen
from solver.search import Solution

if TYPE_CHECKING:
    from bot.games.shenzhen.player import ShenzhenPlayer
    from bot.games.shenzhen.reader import ShenzhenReader
    from bot.practice.game import PracticeGame, Report, Setup
    from calibration.skin import Skin


class Shenzhen(Solitaire[shenzhen.Position]):
    name = "shenzhen"
    title = "SHENZHEN I/O solitaire"

    parse = staticmethod(shenzhen.parse)
    split = staticmethod(shenzhen.split)
    deal = staticmethod(shenzhen.deal)

    def solve(self, table: shenzhen.Position) -> Solution[shenzhen.Move]:
        return shenzhen.solve(table, progress=self._examined)

    def _own_moves(self, table: shenzhen.Position, move: shenzhen.Move | None = None) -> str:
        return (table.play(move, shenzhen.Automatic.NEVER) if move else table).describe_automatic()

    def reader(self, profile: Skin | None) -> ShenzhenReader:
        from bot.games.shenzhen.reader import ShenzhenReader

        return ShenzhenReader(profile)

    def player(self, reader: ShenzhenReader) -> ShenzhenPlayer:
        from bot.games.shenzhen.player import ShenzhenPlayer

        return ShenzhenPlayer(reader, self._examined)

    def practice(self, setup: Setup, report: Report) -> PracticeGame:
        from bot.practice.shenzhen import ShenzhenTable

        return ShenzhenTable(setup, report)
