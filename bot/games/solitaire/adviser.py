"""Tells the plan to a person who makes the moves, and keeps up when they leave it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, Generic, NamedTuple, cast

from bot.games.playing import Sight, Tip
from bot.games.solitaire import limits
from bot.games.solitaire.game import TableT
from bot.games.solitaire.mover import Transfer
from bot.games.solitaire.planner import Planner, Press
from bot.vision.cards.reader import CardReader
from calibration.geometry import Box
from solver.search import MoveT, Solution, Status
from solver.wording import in_digits


class _Advised(NamedTuple, Generic[TableT]):
    start: Sight[TableT]
    moved: TableT
    action: Transfer | Press


class Adviser(Planner[TableT, MoveT]):
    _solvable = "It can be won"

    def __init__(self, reader: CardReader[TableT], progress: Callable[[int], None]) -> None:
        super().__init__(reader, progress)
        self._tipped: dict[TableT, Solution[MoveT]] = {}
        self._awaited: _Advised[TableT] | None = None
        """The move of the last tip."""

    def tip(self, sight: Sight[TableT], *, quick: bool = True) -> Tip:
        """Without `quick` it searches thoroughly, as when a quick tip here has given up."""
        position, awaited, self._awaited = sight.position, self._awaited, None
        assert position
        if quick and not (awaited and awaited.start.position == position):
            self._note_rest(awaited and awaited.moved, position)
        settled = self._settled(position)
        solution = self._way_to_win(settled, quick)
        if solution.status is Status.SOLVED and (overdue := self._overdue_move(position)):
            return self._tip_for(
                sight, position, replace(solution, moves=(overdue, *solution.moves))
            )
        return self._tip_for(sight, settled, solution)

    def infer(self, sight: Sight[TableT]) -> TableT | None:
        """The position after the advised move, when the table does not read.

        Only a button's move or a counted win is trusted, since held cards can look like a pile.
        """
        if not self._awaited:
            return None
        start, moved, action = self._awaited
        if isinstance(action, Press):
            return self._result(start, moved, may_overlap=False)(sight)
        has_won = self._win_at(moved) and self._counts_a_win(start, sight)
        return self._settled(moved) if has_won else None

    def seconds_to_rest(self, position: TableT) -> float:
        if self._is_one_illegal_move_on(position):
            return limits.HOVER_SECONDS
        return 0.0 if self._is_at_rest(position) else self._own_move_seconds

    def walk_through(self, sight: Sight[TableT]) -> Iterator[tuple[Tip, list[tuple[str, Box]]]]:
        """A tip for each position on the way to the end, with each card and where it then lies."""
        position = sight.position
        while position:
            sight = replace(sight, position=self._settled(position))
            yield self.tip(sight, quick=False), self._cards(sight)
            position = self._awaited.moved if self._awaited else None

    def _is_one_illegal_move_on(self, position: TableT) -> bool:
        """Cards that are held exactly over a pile read as if they lay on it."""
        last = next(reversed(self._tipped), None)
        if last is None or position in self._tipped:
            return False
        old, new = map(self._edition.reader.piles_of, (last, position))
        growth = [len(new[pile]) - len(old[pile]) for pile in old if old[pile] != new[pile]]
        if len(growth) != 2 or growth[0] != -growth[1] or growth[0] == 0:
            return False
        reached = (self._settled(self._moved(last, move)) for move in self._legal_moves(last))
        return self._settled(position) not in reached

    def _way_to_win(self, position: TableT, quick: bool) -> Solution[MoveT]:
        """The rest of the plan; or what was said here before; or else what a search finds."""
        solution = self._tipped.pop(position, None)
        if position in self._plan:
            moves = tuple(self._plan.values())[[*self._plan].index(position) :]
            solution = Solution(Status.SOLVED, moves)
        elif position.is_won:
            solution = Solution(Status.SOLVED)
        elif solution is None or solution.status is Status.GAVE_UP:
            solution = self._solve(position, quick=quick)
        if position not in self._plan and solution.moves:
            self._adopt(position, solution.moves)
        self._tipped[position] = solution
        if len(self._tipped) > limits.POSITIONS_REMEMBERED:
            del self._tipped[next(iter(self._tipped))]
        return solution

    def _tip_for(self, sight: Sight[TableT], position: TableT, solution: Solution[MoveT]) -> Tip:
        count, is_solved = len(solution.moves), solution.status is Status.SOLVED
        verdict = {
            Status.SOLVED: f"{self._solvable} in {in_digits(count, 'move')}." if count else "Won.",
            Status.UNSOLVABLE: f"Lost: {self._unsolvable}. That is proven.",
            Status.GAVE_UP: "No win has been found yet, but there may be one.",
        }[solution.status]
        facts = {"status": solution.status.value, "moves_left": count if is_solved else None}
        if not solution.moves:
            return Tip(str(sight.position), verdict, facts, is_over=is_solved)
        move = solution.moves[0]
        moved, action = self._moved(position, move), self._action(move)
        self._awaited = _Advised(sight, moved, action)
        facts |= {"move": cast(Any, move).as_json(), "then": self._own_moves(moved) or None}
        take, put = self._boxes(replace(sight, position=position), action)
        return Tip(str(sight.position), verdict, facts, self._describe(position, move), take, put)

    def _boxes(self, sight: Sight[TableT], action: Transfer | Press) -> tuple[Box | None, ...]:
        """What to take or press, and where to put it. A skin may lack a place."""
        card, place = self._edition.card, self._edition.layout.get
        if isinstance(action, Press):
            return place(action.button), None
        run = Box.around([card(sight, action.source, from_end) for from_end in (action.cards, 1)])
        return run, place(action.target) and card(sight, action.target, 1)

    def _cards(self, sight: Sight[TableT]) -> list[tuple[str, Box]]:
        assert sight.position
        return [
            (card, self._edition.card(sight, pile, len(cards) - row))
            for pile, cards in self._edition.reader.piles_of(sight.position).items()
            if self._edition.layout.get(pile)
            for row, card in enumerate(cards)
        ]

    def _own_moves(self, moved: TableT) -> str:
        """What the game goes on to do, in words, if that is worth saying."""
        return ""

    def _note_rest(self, moved: TableT | None, position: TableT) -> None:
        """Hears where a person's table came to rest, and what the move advised would have made."""
