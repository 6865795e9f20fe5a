"""Wordle, as the commands see it."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from bot.games.game import BUTTON, key_names
from bot.games.wordle.solving import WordleSolving
from solver.errors import BadInput
from solver.wordle import Repeats

if TYPE_CHECKING:
    from bot.games.wordle.player import WordlePlayer
    from bot.practice.game import PracticeGame, Report, Setup
    from bot.vision.tiles.reader import WordleReader
    from calibration.skin import Skin

PRACTICE_SECRETS = 1500


class Wordle(WordleSolving):
    name = "wordle"
    title = "Wordle"
    flags = frozenset(
        {
            "hard",
            "answers",
            "guesses",
            "fold_accents",
            "next",
            "naive",
            "theme",
            "length",
            "rows",
            "repeats",
            "all",
        }
    )
    usual_goal = 1
    unit = "guesses"

    def reader(self, profile: Skin | None) -> WordleReader:
        from bot.vision.tiles.reader import WordleReader

        return WordleReader(
            profile, self.size if self.options.length or self.options.rows else None
        )

    def player(self, reader: WordleReader) -> WordlePlayer:
        from bot.games.wordle.player import WordlePlayer
        from calibration.skin import NEW_GAME

        if key_names(self.options.next or "") == [BUTTON] and NEW_GAME not in reader.skin.pictures:
            raise BadInput(
                "--next button needs to know the button; finish a round, and run "
                "`charlatan calibrate wordle --new-game X,Y` with a pixel of it"
            )
        return WordlePlayer(reader, self.solver_for(reader.size), plays_on=bool(self.options.next))

    def practice(self, setup: Setup, report: Report) -> PracticeGame:
        from bot.practice.wordle import WordlePage
        from solver.wordle.lexicon import shipped

        size = self.parse(setup.board or "").size
        words = shipped(size.length).words
        setup = replace(
            setup,
            secrets=words[:PRACTICE_SECRETS],
            allowed=words,
            rows=size.rows,
            naive=self.repeats == Repeats.NAIVE,
            hard=self.options.hard,
            theme=self.options.theme or setup.theme,
        )
        return WordlePage(setup, report)

    def for_practice(self) -> Wordle:
        return Wordle(replace(self.options, next="enter"))
