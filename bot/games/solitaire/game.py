"""Advice and benchmarks for any solitaire."""

import random
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, Any, Protocol, Self, TypeVar

from bot.games.game import Advice, Game, Trial
from solver.errors import BadInput
from solver.search import Solution, Status
from solver.wording import in_digits

if TYPE_CHECKING:
    from bot.games.playing import Sight, Tip

USUAL_DEALS = 100

MoveT_contra = TypeVar("MoveT_contra", contravariant=True)


class Table(Protocol[MoveT_contra]):
    """A position of any solitaire."""

    @property
    def is_won(self) -> bool: ...
    def settled(self) -> Self: ...
    def moves(self) -> Sequence[Any]: ...
    def play(self, move: MoveT_contra) -> Self: ...
    def describe(self, move: MoveT_contra) -> str: ...
    def draw(self, before: Self | None = None) -> str: ...


TableT = TypeVar("TableT", bound=Table[Any])


class Solitaire(Game[TableT]):
    flags = frozenset({"next"})
    usual_goal = 100
    has_cards = True
    has_counter = True
    unit = "moves"

    @abstractmethod
    def deal(self, rng: random.Random) -> TableT: ...

    @abstractmethod
    def solve(self, table: TableT) -> Solution[Any]: ...

    def advise(self, board: TableT, *, pictures: bool = False) -> Advice:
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

    def tips(self, player: Any, sight: "Sight[TableT]") -> Iterator["Tip"]:
        """Where the player's quick search gives up, a thorough one follows."""
        yield (tip := player.tip(sight))
        if tip.facts["status"] == Status.GAVE_UP:
            yield player.tip(sight, quick=False)

    def cases(self, listing: str | None, count: int | None, seed: int) -> Sequence[str]:
        if listing is None:
            rng = random.Random(seed)
            return [str(self.deal(rng)) for _ in range(count or USUAL_DEALS)]
        deals = []
        for line, text in self.entries(listing)[:count]:
            try:
                deals.append(str(self.parse(text)))
            except BadInput as error:
                raise BadInput(f"line {line}: {error}") from None
        return deals

    def trial(self, case: str, seed: int) -> Trial:
        advice = self.advise(self.parse(case))
        result = len(advice.record["moves"]) if advice.found else advice.record["status"]
        return Trial(advice.record, result)

    def _instructions(
        self, tables: Sequence[TableT], solution: Solution[Any], pictures: bool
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
        how = " without cheating" if self.options.no_cheat else ""
        count = len(solution.moves)
        yield {
            Status.SOLVED: f"Won{how} in {in_digits(count, 'move')}.",
            Status.UNSOLVABLE: f"Unsolvable: no line of play wins{how}. Deal again.",
            Status.GAVE_UP: f"Gave up after {solution.examined:,} positions. A win may yet exist.",
        }[solution.status]

    def _own_moves(self, table: TableT, move: Any = None) -> str:
        """What the game does by itself after this move, or with none at once, if worth saying."""
        return ""

    def _examined(self, positions: int) -> None:
        self.progress(positions, None)
