"""Wordle, as the commands see it."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from bot.games.wordle.solving import WordleSolving
from solver.errors import BadInput

if TYPE_CHECKING:
    from bot.games.wordle.player import WordlePlayer
    from bot.games.wordle.reader import WordleReader
    from bot.practice.game import PracticeGame, Report, Setup
    from calibration.skin import Skin

PRACTICE_SECRETS = 1500
KEY = re.compile(r"[a-z0-9]|f[1-9]|f1[0-2]|enter|return|esc|escape|space|tab|backspace")


class Wordle(WordleSolving):
    name = "wordle"
    title = "Wordle"
    flags = frozenset(
        {"hard", "answers", "guesses", "next", "naive", "theme", "length", "rows", "repeats"}
    )
    usual_goal = 1
    unit = "guesses"

    def reader(self, profile: Skin | None) -> WordleReader:
        from bot.games.wordle.reader import WordleReader

        return WordleReader(profile)

    def still_to_learn(self, profile: Skin) -> str | None:
        if set("GYB") <= set(profile.colours):
            return None
        return (
            "this board does not show all three colours. If the site has its own, play a row or "
            "two and calibrate again."
        )

    def player(self, reader: WordleReader) -> WordlePlayer:
        from bot.games.wordle.player import WordlePlayer

        keys = (self.options.next or "").lower().replace(",", " ").split()
        if strange := [key for key in keys if not KEY.fullmatch(key)]:
            raise BadInput(
                f"--next cannot press {strange[0]!r}; name keys such as enter, escape, space, tab, "
                "f5 or a letter, with commas between them"
            )
        return WordlePlayer(reader, self.solver_for(self.size), keys)

    def practice(self, setup: Setup, report: Report) -> PracticeGame:
        from bot.practice.wordle import WordlePage
        from solver.wordle.lexicon import shipped

        words = shipped().words
        setup = replace(setup, secrets=words[:PRACTICE_SECRETS], allowed=words)
        theme = self.options.theme or setup.theme
        return WordlePage(replace(setup, hard=self.options.hard, theme=theme), report)

    def for_practice(self) -> Wordle:
        return Wordle(replace(self.options, next="enter"))
