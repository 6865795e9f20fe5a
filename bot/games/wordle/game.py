"""Wordle, as the commands see it."""

from __future__ import annotations

import random
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from bot.files import home, texts
from bot.games.game import Advice, Game, Trial
from bot.games.wordle import helper
from solver import wordle
from solver.errors import BadInput

if TYPE_CHECKING:
    from bot.games.wordle.player import WordlePlayer
    from bot.games.wordle.reader import WordleReader
    from bot.practice.game import PracticeGame, Report, Setup
    from calibration.skin import Skin

PRACTICE_SECRETS = 1500
KEY = re.compile(r"[a-z0-9]|f[1-9]|f1[0-2]|enter|return|esc|escape|space|tab|backspace")


class Wordle(Game[wordle.Board]):
    name = "wordle"
    title = "Wordle"
    flags = frozenset({"hard", "answers", "guesses", "next", "naive", "theme"})
    usual_goal = 1
    unit = "guesses"

    parse = staticmethod(wordle.parse)
    split = staticmethod(wordle.split)

    @cached_property
    def solver(self) -> wordle.Solver:
        return wordle.Solver(
            _words(self.options.answers),
            _words(self.options.guesses),
            hard=self.options.hard,
            cache=home.cache(),
            progress=lambda done, total: self.progress(done, total),
        )

    def advise(self, board: wordle.Board, *, pictures: bool = False) -> Advice:
        return helper.advise(self.solver, board)

    def converse(
        self, ask: Callable[[str], str], say: Callable[[str], None]
    ) -> Iterator[wordle.Board]:
        return helper.converse(self.solver, ask, say)

    def prepare(self) -> None:
        self.solver.suggest(wordle.Board())

    def cases(self, listing: str | None, count: int | None, seed: int) -> Sequence[str]:
        secrets = self.solver.answers if listing is None else wordle.parse_words(listing)
        return secrets[:count]

    def trial(self, case: str, seed: int) -> Trial:
        if self.options.naive:
            guesses = self.solver.play_naively(case, random.Random(f"{seed} {case}"))
        else:
            guesses = self.solver.play(case)
        return Trial(
            {"secret": case, "guesses": guesses}, len(guesses) if case in guesses else "lost"
        )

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
        return WordlePlayer(reader, self.solver, keys)

    def practice(self, setup: Setup, report: Report) -> PracticeGame:
        from bot.practice.wordle import WordlePage
        from solver.wordle.lexicon import shipped

        words = shipped().words
        setup = replace(setup, secrets=words[:PRACTICE_SECRETS], allowed=words)
        theme = self.options.theme or setup.theme
        return WordlePage(replace(setup, hard=self.options.hard, theme=theme), report)

    def for_practice(self) -> Wordle:
        return Wordle(replace(self.options, next="enter"))


def _words(path: Path | None) -> tuple[str, ...] | None:
    if path is None:
        return None
    text = texts.load(path)
    try:
        return wordle.parse_words(text)
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None
