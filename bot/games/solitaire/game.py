"""Any solitaire, as the commands see it. Solving one loads nothing that deals in pictures."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from functools import cached_property
from importlib import import_module
from itertools import accumulate
from typing import TYPE_CHECKING, Any, Protocol, Self, TypeVar

from bot.games.game import Advice, Game, Trial
from solver.errors import BadInput
from solver.search import Solution, Status
from solver.tables import LeftOut
from solver.wording import in_digits

if TYPE_CHECKING:
    from bot.games.solitaire.card_game import CardGame
    from bot.games.solitaire.player import CardPlayer
    from bot.practice.game import PracticeGame, Report, Setup
    from bot.vision.cards.reader import CardReader
    from calibration.skin import Skin

USUAL_DEALS = 100

MoveT_contra = TypeVar("MoveT_contra", contravariant=True)


class CardPosition(Protocol[MoveT_contra]):
    """A position of any solitaire."""

    @property
    def is_won(self) -> bool: ...
    def settled(self) -> Self: ...
    def moves(self) -> Sequence[Any]: ...
    def play(self, move: MoveT_contra) -> Self: ...
    def describe(self, move: MoveT_contra) -> str: ...
    def draw(self, before: Self | None = None) -> str: ...


CardsT = TypeVar("CardsT", bound=CardPosition[Any])


class Solitaire(Game[CardsT]):
    """Its name finds its three parts: `solver.NAME`, `bot.games.NAME` and `bot.practice.NAME`."""

    usual_goal = 100
    has_cards = True
    has_counter = True
    unit = "moves"

    @cached_property
    def _rules(self) -> Any:
        return import_module(f"solver.{self.name}")

    @cached_property
    def _on_screen(self) -> CardGame[CardsT]:
        game: CardGame[CardsT] = import_module(f"bot.games.{self.name}").GAME
        return game

    @property
    def _how(self) -> str:
        return " without cheating" if self.options.no_cheat else ""

    def parse(self, text: str) -> CardsT:
        position: CardsT = self._rules.parse(text)
        return position

    def split(self, text: str, left_out: LeftOut | None = None) -> Iterator[tuple[int, str]]:
        yield from self._rules.split(text, left_out)

    def solve(self, table: CardsT, **options: Any) -> Solution[Any]:
        options |= {"cheats": False} if self.options.no_cheat else {}
        solution: Solution[Any] = self._rules.solve(
            table, progress=lambda examined: self.progress(examined, None), **options
        )
        return solution

    def reader(self, profile: Skin | None) -> CardReader[CardsT]:
        return self._on_screen.reader(profile)

    def player(self, reader: CardReader[CardsT]) -> CardPlayer[CardsT]:
        from bot.games.solitaire.player import CardPlayer

        return CardPlayer(self._on_screen, reader, self.solve, self._how)

    def practice(self, setup: Setup, report: Report) -> PracticeGame:
        table: PracticeGame = import_module(f"bot.practice.{self.name}").Table(setup, report)
        return table

    def advise(self, board: CardsT, *, pictures: bool = False) -> Advice:
        solution = self.solve(board)
        record: dict[str, Any] = {
            "board": str(board),
            "status": solution.status.value,
            "moves": [move.as_json() for move in solution.moves],
            "examined": solution.examined,
        }
        start = board.settled()
        tables = [*accumulate(solution.moves, lambda table, move: table.play(move), initial=start)]
        if pictures:
            record["boards"] = [str(table) for table in tables[1:]]
        first = [f"First {own}."] if (own := self._own_moves(board)) else []
        lines = [str(board), *first, *self._instructions(tables, solution, pictures)]
        return Advice(record, lines, solution.status is Status.SOLVED, answer=lines[-1])

    def cases(self, listing: str | None, count: int | None, seed: int) -> Sequence[str]:
        if listing is None:
            rng = random.Random(seed)
            return [str(self._rules.deal(rng)) for _ in range(count or USUAL_DEALS)]
        deals = []
        for line, text in self.entries(listing)[:count]:
            try:
                deals.append(str(self.parse(text)))
            except BadInput as error:
                raise BadInput(f"line {line + error.line_offset}: {error}") from None
        return deals

    def trial(self, case: str, seed: int) -> Trial:
        advice = self.advise(self.parse(case))
        result = len(advice.record["moves"]) if advice.found else advice.record["status"]
        return Trial(advice.record, result)

    def _instructions(
        self, tables: Sequence[CardsT], solution: Solution[Any], pictures: bool
    ) -> Iterator[str]:
        """`tables` are the start, and the position after each move."""
        if pictures:
            yield f"\n{tables[0].draw(before=tables[0])}\n"
        for number, move in enumerate(solution.moves, 1):
            before = tables[number - 1]
            yield f"{number:3}. {before.describe(move)}"
            if own := self._own_moves(before, move):
                yield f"     Then {own}."
            if pictures:
                yield f"\n{tables[number].draw(before)}\n"
        how, count = self._how, len(solution.moves)
        yield {
            Status.SOLVED: f"Won{how} in {in_digits(count, 'move')}.",
            Status.UNSOLVABLE: f"Unsolvable: no line of play wins{how}. Deal again.",
            Status.GAVE_UP: f"Gave up after {solution.examined:,} positions. A win may yet exist.",
        }[solution.status]

    def _own_moves(self, table: Any, move: Any = None) -> str:
        """In a game that sends cards up by itself, those that go after this move, or at once."""
        if not hasattr(self._rules, "Automatic"):
            return ""
        moved = table.play(move, self._rules.Automatic.NEVER) if move else table
        return str(moved.describe_automatic())
