"""The plan for a solitaire, and what its table should show after each move.

The bot follows it in player.py, and a person is told it in adviser.py.
"""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic

from bot.errors import Kind, Problem
from bot.games.playing import Outcome, Player, Sight
from bot.games.solitaire import limits
from bot.games.solitaire.edition import Edition
from bot.games.solitaire.game import TableT
from bot.games.solitaire.mover import Transfer
from bot.vision.cards.piles import BACK
from bot.vision.cards.reader import CardReader
from calibration.table import FACE_DOWN
from solver.search import MoveT, Solution, Status

Result = Callable[[Sight[TableT]], TableT | None]


@dataclass(frozen=True)
class Press:
    """A move that is made with a button, named as in the skin's places."""

    button: str


class Planner(Player[TableT], Generic[TableT, MoveT]):
    _unsolvable = "this position cannot be won"
    _own_move_seconds = limits.COLLAPSE_SECONDS
    """How long the game may stand still before a move of its own."""

    def __init__(self, reader: CardReader[TableT], progress: Callable[[int], None]) -> None:
        self._edition, self._progress = Edition(reader), progress
        self._plan: dict[TableT, MoveT] = {}

    @abstractmethod
    def _solve(self, position: TableT, *, quick: bool = True) -> Solution[MoveT]:
        """A quick search gives up after `limits.BUDGET` positions."""

    @abstractmethod
    def _action(self, move: MoveT) -> Transfer | Press: ...

    def outcome(self, position: TableT) -> Outcome | None:
        return Outcome.WON if position.is_won else None

    def plan(self, position: TableT) -> list[str] | Problem:
        if problem := self._replan(self._settled(position)):
            return problem
        return [self._describe(before, move) for before, move in self._plan.items()]

    def _win_at(self, position: TableT) -> Outcome | None:
        """A win, if the game will get there from this position by itself."""
        return self.outcome(self._settled(position))

    # What a game does by itself. These suit one whose finished piles only turn face down.

    def _settled(self, position: TableT) -> TableT:
        return position.settled()

    def _is_at_rest(self, position: TableT) -> bool:
        return position == position.settled()

    def _moved(self, position: TableT, move: MoveT) -> TableT:
        """The position from which the game goes on by itself."""
        return position.play(move)

    def _legal_moves(self, position: TableT) -> Sequence[MoveT]:
        return position.moves()

    def _describe(self, position: TableT, move: MoveT) -> str:
        return position.describe(move)

    def _overdue_move(self, position: TableT) -> MoveT | None:
        """A move that the game should have made by itself, and that can be made for it."""
        return None

    def _result(self, start: Sight[TableT], moved: TableT, *, may_overlap: bool) -> Result[TableT]:
        """With `may_overlap`, play goes on while a pile is turning face down."""
        assert start.position
        edition, after = self._edition, moved.settled()
        old, new = map(edition.reader.piles_of, (start.position, after))
        # The reader must first be left to see how a face-down pile looks.
        may_overlap &= FACE_DOWN in edition.reader.skin.pictures

        def others_show(sight: Sight[TableT]) -> bool:
            return all(
                seen == new[pile] or (new[pile] == BACK and seen != old[pile])
                for pile, seen in edition.piles(sight).items()
            )

        def result(sight: Sight[TableT]) -> TableT | None:
            if edition.shows(sight, after):
                return after
            if after.is_won:
                return after if self._counts_a_win(start, sight) else None
            in_motion = sight.board_in_view and not sight.at_rest
            return after if may_overlap and in_motion and others_show(sight) else None

        return result

    def _counts_a_win(self, start: Sight[TableT], now: Sight[TableT]) -> bool:
        """The counter shows a win long before the cards have stopped celebrating it."""
        count = self._edition.reader.win_count
        old, new = (each.placement and count(each.image, each.placement) for each in (start, now))
        return isinstance(old, int) and new == old + 1

    # The plan

    def _replan(self, position: TableT) -> Problem | None:
        solution, self._plan = self._solve(position), {}
        if solution.status is Status.UNSOLVABLE:
            return Problem(Kind.HOPELESS, self._unsolvable)
        if solution.status is Status.GAVE_UP:
            return Problem(Kind.HOPELESS, "no win was found in the time that a new deal takes")
        self._adopt(position, solution.moves)
        return None

    def _adopt(self, position: TableT, moves: Sequence[MoveT]) -> None:
        self._plan = {}
        for move in moves:
            self._plan[position] = move
            position = self._settled(self._moved(position, move))
