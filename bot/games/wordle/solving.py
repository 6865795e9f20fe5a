"""The half of Wordle that needs no screen: word lists, advice and benchmarks."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from bot.files import home, texts
from bot.games.game import Advice, Game, Options, Trial
from bot.games.wordle import helper
from solver import wordle
from solver.errors import BadInput


class WordleSolving(Game[wordle.Board]):
    split = staticmethod(wordle.split)

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self._solvers: dict[wordle.Size, wordle.Solver] = {}

    @property
    def size(self) -> wordle.Size:
        """The size to assume where no board or clue shows it."""
        return self.parse("").size

    @property
    def repeats(self) -> wordle.Repeats:
        return self.options.repeats or wordle.Repeats.USUAL

    def solver_for(self, size: wordle.Size) -> wordle.Solver:
        """The solver for boards of this size, with the lists and rules that the options name."""
        if size not in self._solvers:
            self._solvers[size] = wordle.Solver(
                _words(self.options.answers, size.length),
                _words(self.options.guesses, size.length),
                hard=self.options.hard,
                size=size,
                repeats=self.repeats,
                cache=home.cache(),
                progress=lambda done, total: self.progress(done, total),
            )
        return self._solvers[size]

    def parse(self, text: str) -> wordle.Board:
        return wordle.parse(text, self.options.length, self.options.rows, self.repeats)

    def advise(self, board: wordle.Board, *, pictures: bool = False) -> Advice:
        return helper.advise(self.solver_for(board.size), board)

    def converse(
        self, ask: Callable[[str], str], say: Callable[[str], None]
    ) -> Iterator[wordle.Board]:
        return helper.converse(self.solver_for(self.size), ask, say)

    def prepare(self) -> None:
        solver = self.solver_for(self.size)
        solver.suggest(solver.empty_board)

    def cases(self, listing: str | None, count: int | None, seed: int) -> Sequence[str]:
        if listing is None:
            return self.solver_for(self.size).answers[:count]
        return wordle.parse_words(listing, self.size.length)[:count]

    def trial(self, case: str, seed: int) -> Trial:
        solver = self.solver_for(self.size)
        if self.options.naive:
            guesses = solver.play_naively(case, random.Random(f"{seed} {case}"))
        else:
            guesses = solver.play(case)
        return Trial(
            {"secret": case, "guesses": guesses}, len(guesses) if case in guesses else "lost"
        )


def _words(path: Path | None, length: int) -> tuple[str, ...] | None:
    if path is None:
        return None
    text = texts.load(path)
    try:
        return wordle.parse_words(text, length)
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None
