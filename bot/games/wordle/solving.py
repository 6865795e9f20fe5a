"""The half of Wordle that needs no screen: word lists, advice and benchmarks."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from bot.files import home, texts
from bot.games.game import Advice, Game, Options, Trial
from bot.games.wordle import advice
from bot.games.wordle.helper import Conversation
from solver import wordle
from solver.errors import BadInput
from solver.wordle.word_lists import Listing, read_listing

if TYPE_CHECKING:
    from solver.wordle.lexicon import Words

NAIVE_NOTICED = (
    "These clues fit only naive marks, where every copy of a letter in the secret is at least "
    "yellow, so that rule is used. If this game marks as usual, check what you typed."
)


class WordleSolving(Game[wordle.Board]):
    split = staticmethod(wordle.split)

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self._solvers: dict[wordle.Size, wordle.Solver] = {}
        self._conversation: Conversation | None = None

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
                self._words("answers", size.length),
                self._words("guesses", size.length),
                hard=self.options.hard,
                size=size,
                repeats=self.repeats,
                cache=home.cache(),
                progress=lambda done, total: self.progress(done, total),
            )
        return self._solvers[size]

    def parse(self, text: str) -> wordle.Board:
        board = wordle.parse(text, self.options.length, self.options.rows, self.repeats)
        if board.clues or self.options.length or not self._listings:
            return board
        length = next(iter(self._listings.values())).length
        return replace(board, size=replace(board.size, length=length))

    def board_in(self, position: Any) -> wordle.Board:
        board: wordle.Board = position.board
        return replace(board, repeats=self.repeats)

    def advise(self, board: wordle.Board, *, pictures: bool = False) -> Advice:
        solver, talk = self.solver_for(board.size), self._conversation
        if (noticed := self._with_rule_noticed(board)) != board:
            self.note(advice.wrapped(NAIVE_NOTICED))
        if talk is None:
            return advice.advise(solver, noticed)
        given = advice.advise(solver, noticed, talk.skipped, brief=not talk.wants_all)
        if len(given.record["candidates"]) <= 1:
            return given
        return advice.with_alternatives(given, solver.outlooks(noticed, talk.skipped))

    def converse(
        self, ask: Callable[[str], str], say: Callable[[str], None]
    ) -> Iterator[wordle.Board]:
        def guess(board: wordle.Board) -> str:
            solver = self.solver_for(board.size)
            return solver.suggest(self._with_rule_noticed(board), talk.skipped).guess

        self._conversation = talk = Conversation(self.parse, guess)
        return talk.boards(ask, say)

    def prepare(self) -> None:
        solver = self.solver_for(self.size)
        solver.suggest(solver.empty_board)

    def cases(self, listing: str | None, count: int | None, seed: int) -> Sequence[str]:
        if listing is None:
            return self.solver_for(self.size).answers[:count]
        listed = read_listing(listing, answers_only=True)
        is_sized = self.options.length or self._listings
        secrets = listed.words(self.size.length if is_sized else listed.length)
        self.note(_took(listed, secrets, "secrets").capitalize())
        return secrets[:count]

    def trial(self, case: str, seed: int) -> Trial:
        solver = self.solver_for(replace(self.size, length=len(case)))
        if self.options.naive:
            guesses = solver.play_naively(case, random.Random(f"{seed} {case}"))
        else:
            guesses = solver.play(case)
        return Trial(
            {"secret": case, "guesses": guesses}, len(guesses) if case in guesses else "lost"
        )

    def _with_rule_noticed(self, board: wordle.Board) -> wordle.Board:
        if self.options.repeats:
            return board
        return replace(board, repeats=self.solver_for(board.size).repeats_for(board))

    @cached_property
    def _listings(self) -> dict[str, Listing]:
        paths = {"answers": self.options.answers, "guesses": self.options.guesses}
        return {
            role: read_listing(texts.load(path), answers_only=role == "answers")
            for role, path in paths.items()
            if path
        }

    def _words(self, role: str, length: int) -> Words | None:
        if (listing := self._listings.get(role)) is None:
            return None
        path = getattr(self.options, role)
        try:
            words = listing.weighted(length) or listing.words(length)
        except BadInput as error:
            raise BadInput(f"{path}: {error}") from None
        weighted = ", weighted by its frequencies" * isinstance(words, dict)
        self.note(f"{path}: {_took(listing, [*words], role + weighted)}")
        return words


def _took(listing: Listing, words: Sequence[str], role: str) -> str:
    count, others = len(words), len(listing.frequencies) - len(words)
    took = f"took {count:,} word{'s' * (count != 1)} of {len(words[0])} letters as {role}"
    return took + f"; passed over {others:,} of other lengths" * bool(others)
