"""EXAPUNKS solitaire, as the commands see it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bot.games.solitaire.game import Solitaire
from solver import exapunks
from solver.search import Solution

if TYPE_CHECKING:
    from bot.games.exapunks.player import ExapunksPlayer
    from bot.games.exapunks.reader import ExapunksReader
    from bot.practice.game import PracticeGame, Report, Setup
    from calibration.skin import Skin


class Exapunks(Solitaire[exapunks.Position]):
    name = "exapunks"
    title = "EXAPUNKS solitaire"

    parse = staticmethod(exapunks.parse)
    split = staticmethod(exapunks.split)
    deal = staticmethod(exapunks.deal)

    def solve(self, table: exapunks.Position) -> Solution[exapunks.Move]:
        return exapunks.solve(table, progress=self._examined)

    def reader(self, profile: Skin | None) -> ExapunksReader:
        from bot.games.exapunks.reader import ExapunksReader

        return ExapunksReader(profile)

    def player(self, reader: ExapunksReader) -> ExapunksPlayer:
        from bot.games.exapunks.player import ExapunksPlayer

        return ExapunksPlayer(reader, self._examined)

    def practice(self, setup: Setup, report: Report) -> PracticeGame:
        from bot.practice.exapunks import ExapunksTable

        return ExapunksTable(setup, report)
