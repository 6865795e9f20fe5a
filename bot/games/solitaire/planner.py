"""The plan for a solitaire, which the bot follows and the coach tells."""

from collections.abc import Callable, Sequence
from typing import Any, Generic

from bot.errors import Kind, Problem
from bot.games.solitaire import limits
from bot.games.solitaire.card_game import AutomaticMoves
from bot.games.solitaire.game import CardsT
from solver.search import Solution, Status


class Planner(Generic[CardsT]):
    def __init__(
        self, solve: Callable[..., Solution[Any]], automatic: AutomaticMoves[CardsT], how: str
    ) -> None:
        self._solve, self._automatic = solve, automatic
        self.how = how
        """Words to follow "won", such as " without cheating"."""
        self._options = automatic.solver_options
        self._moves: dict[CardsT, Any] = {}
        self._solutions: dict[CardsT, Solution[Any]] = {}
        self.basis = ""
        """The position that the plan was made at. From a later one, a search may go another way."""

    @property
    def moves(self) -> dict[CardsT, Any]:
        """The move to make at each position on the way to the win, in order."""
        self._forget_if_outdated()
        return self._moves

    @property
    def solutions(self) -> dict[CardsT, Solution[Any]]:
        """What `way_to_win` has answered, the latest last. A person may come back to any."""
        self._forget_if_outdated()
        return self._solutions

    def replan(self, position: CardsT) -> Problem | None:
        solution = self._search(position, quick=True)
        self._adopt(position, solution.moves)
        if solution.status is Status.UNSOLVABLE:
            return Problem(Kind.HOPELESS, f"this position cannot be won{self.how}")
        if solution.status is Status.GAVE_UP:
            return Problem(Kind.HOPELESS, "no win was found in the time that a new deal takes")
        return None

    def way_to_win(self, position: CardsT, *, quick: bool) -> Solution[Any]:
        """The rest of the plan; or what was answered here before; or else what a search finds."""
        plan, known = self.moves, self.solutions
        solution = known.pop(position, None)
        if position in plan:
            solution = Solution(Status.SOLVED, tuple(plan.values())[[*plan].index(position) :])
        elif position.is_won:
            solution = Solution(Status.SOLVED)
        elif solution is None or solution.status is Status.GAVE_UP:
            solution = self._search(position, quick=quick)
        if position not in plan and solution.moves:
            self._adopt(position, solution.moves)
        known[position] = solution
        if len(known) > limits.POSITIONS_REMEMBERED:
            del known[next(iter(known))]
        return solution

    def _search(self, position: CardsT, *, quick: bool) -> Solution[Any]:
        self._forget_if_outdated()
        budget = limits.BUDGET if quick else None
        return self._solve(position, quick=quick, budget=budget, **self._options)

    def _adopt(self, position: CardsT, moves: Sequence[Any]) -> None:
        self._moves, self.basis = {}, str(position)
        for move in moves:
            self._moves[position] = move
            position = self._automatic.settled(self._automatic.moved(position, move))

    def _forget_if_outdated(self) -> None:
        if self._options != self._automatic.solver_options:
            self._options, self._moves, self._solutions = self._automatic.solver_options, {}, {}
