"""Wordle, as the commands see it. Its reader, player and art load only when they are used."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bot.errors import Cure
from bot.files import home, texts
from bot.games.game import BUTTON, Advice, Game, Options, Trial, key_names
from bot.games.wordle import advice
from bot.games.wordle.conversation import Conversation
from solver import wordle
from solver.errors import BadInput
from solver.wordle.word_lists import Listing, read_listing, without_accents

if TYPE_CHECKING:
    from bot.games.wordle.player import WordlePlayer
    from bot.practice.game import PracticeGame, Report, Setup
    from bot.vision.tiles.reader import WordleReader
    from calibration.skin import Skin
    from solver.wordle.lexicon import Words

PRACTICE_SECRETS = 1500
NAIVE_NOTICED = (
    "These clues fit only naive marks, where every copy of a letter in the secret is at least "
    "yellow, so that rule is used. If this game marks as usual, check what you typed."
)


class Wordle(Game[wordle.Board]):
    usual_goal = 1
    unit = "guesses"
    split = staticmethod(wordle.split)

    def __init__(self, name: str, title: str, options: Options) -> None:
        super().__init__(name, title, options)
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
        board = wordle.parse(
            self._folded(text), self.options.length, self.options.rows, self.repeats
        )
        if board.clues or self.options.length or not self._listings:
            return board
        length = next(iter(self._listings.values())).length
        return replace(board, size=replace(board.size, length=length))

    def board_in(self, position: Any) -> wordle.Board:
        board: wordle.Board = position.board
        return replace(board, repeats=self.repeats)

    def advise(self, board: wordle.Board, *, pictures: bool = False) -> Advice:
        solver, talk = self.solver_for(board.size), self._conversation
        noticed, wants_all = self._with_rule_told(board), self.options.all
        if talk is None:
            return advice.advise(solver, noticed, way_to_all="" if wants_all else "add --all")
        way_to_all = "" if wants_all or talk.wants_all else "type all"
        given = advice.advise(solver, noticed, talk.skipped, way_to_all=way_to_all)
        if len(given.record["candidates"]) <= 1:
            return given
        return advice.with_alternatives(given, solver.outlooks(noticed, talk.skipped))

    def parse_played(self, text: str) -> wordle.Board:
        """Like `parse`, but the game may be in words alone, and may name its answer."""
        from solver.wordle import played

        options = self.options
        answer = options.answer and self._folded(options.answer)
        return played.parse(self._folded(text), options.length, options.rows, self.repeats, answer)

    def played_in(self, text: str) -> Iterator[tuple[int, wordle.Board | BadInput]]:
        """Like `positions_in`, for games that were played."""
        from solver.wordle import played

        for line, entry in self._noting(played.split, self._folded(text)):
            try:
                yield line, self.parse_played(entry) if isinstance(entry, str) else entry
            except BadInput as error:
                yield line, error

    def review(self, board: wordle.Board | str) -> Advice:
        from solver.wordle import played

        board = self.parse_played(board) if isinstance(board, str) else board
        if self.options.answer:
            board = played.told(board, self._folded(self.options.answer))
        board = board if board.told else self._with_rule_told(board)
        solver, options = self.solver_for(board.size), self.options
        return advice.review(solver, board, hard=options.hard, every_word=options.all)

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
        listed = read_listing(listing, answers_only=True, fold_accents=self.options.fold_accents)
        is_sized = self.options.length or self._listings
        length = self.size.length if is_sized else listed.length
        self.note(listed.report(length, "secrets").replace("took", "Took", 1))
        return listed.words(length)[:count]

    def trial(self, case: str, seed: int) -> Trial:
        solver = self.solver_for(replace(self.size, length=len(case)))
        if self.options.naive:
            guesses = solver.play_naively(case, random.Random(f"{seed} {case}"))
        else:
            guesses = solver.play(case)
        return Trial(
            {"secret": case, "guesses": guesses}, len(guesses) if case in guesses else "lost"
        )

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
                f"{Cure.NEXT} button needs to know the button; finish a round, and "
                f"{Cure.POINT_AT_BUTTON}"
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
            naive=self.repeats == wordle.Repeats.NAIVE,
            hard=self.options.hard,
            theme=self.options.theme or setup.theme,
        )
        return WordlePage(setup, report)

    def for_practice(self) -> Wordle:
        return Wordle(self.name, self.title, replace(self.options, next="enter"))

    def _folded(self, text: str) -> str:
        return without_accents(text) if self.options.fold_accents else text

    def _with_rule_told(self, board: wordle.Board) -> wordle.Board:
        if (noticed := self._with_rule_noticed(board)) != board:
            self.note(advice.wrapped(NAIVE_NOTICED))
        return noticed

    def _with_rule_noticed(self, board: wordle.Board) -> wordle.Board:
        if self.options.repeats:
            return board
        return replace(board, repeats=self.solver_for(board.size).repeats_for(board))

    @cached_property
    def _listings(self) -> dict[str, Listing]:
        listings, fold = {}, self.options.fold_accents
        for role in ("answers", "guesses"):
            if path := getattr(self.options, role):
                text = texts.load(path)
                with _naming(path):
                    only = role == "answers"
                    listings[role] = read_listing(text, answers_only=only, fold_accents=fold)
        return listings

    def _words(self, role: str, length: int) -> Words | None:
        if (listing := self._listings.get(role)) is None:
            return None
        with _naming(path := getattr(self.options, role)):
            self.note(f"{path}: {listing.report(length, role)}")
        return listing.weighted(length) or listing.words(length)


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None
