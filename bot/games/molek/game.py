"""MOLEK-SYNTEZ solitaire, as the commands see it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bot.games.solitaire.game import Solitaire
from solver import molek
from solver.search import Solution

if TYPE_CHECKING:
    from bot.games.molek.player import MolekPlayer
    from bot.games.molek.reader import MolekReader
    from bot.practice.game import PracticeGame, Report, Setup
    from calibration.skin import Skin


class Molek(Solitaire[molek.Position]):
    name = "molek"
    title = "MOLEK-SYNTEZ solitaire"
    flags = Solitaire.flags | {"no_cheat"}

    parse = staticmethod(molek.parse)
    split = staticmethod(molek.split)
    deal = staticmethod(molek.deal)

    def solve(self, table: molek.Position) -> Solution[molek.Move]:
        return molek.solve(table, cheats=not self.options.no_cheat, progress=self._examined)

    def reader(self, profile: Skin | None) -> MolekReader:
        from bot.games.molek.reader import MolekReader

        return MolekReader(profile)

    def player(self, reader: MolekReader) -> MolekPlayer:
        from bot.games.molek.player import MolekPlayer

        return MolekPlayer(reader, self._examined, cheats=not self.options.no_cheat)

    def practice(self, setup: Setup, report: Report) -> PracticeGame:
        from bot.practice.molek import MolekTable

        return MolekTable(setup, report)
