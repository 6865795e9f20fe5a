"""What playing any solitaire comes to: follow a plan for as long as the screen agrees with it."""

from collections.abc import Callable
from typing import Generic

import numpy as np

from bot.games.playing import Action, Click, Hopeless, Obstructed, Outcome, Player, Sight, Step
from bot.games.solitaire.game import TableT
from calibration.geometry import Box
from solver.search import MoveT, Solution, Status

DEAL_SECONDS = 10.0
BUTTON_HOLD = 0.06
BRIGHTEST_BUTTON = 150
"""Both games' buttons are dark. A bright patch there is somebody else's window."""


class SolitairePlayer(Player[TableT], Generic[TableT, MoveT]):
    new_game_button: Box

    def __init__(self, solve: Callable[[TableT], Solution[MoveT]]) -> None:
        self._solve = solve
        self._plan: dict[TableT, MoveT] = {}

    def outcome(self, position: TableT) -> Outcome | None:
        return Outcome.WON if position.is_won else None

    def plan(self, position: TableT) -> list[str] | Hopeless:
        self._plan = {}
        if isinstance(verdict := self._move_from(position.settled()), Hopeless):
            return verdict
        return [before.describe(move) for before, move in self._plan.items()]

    def new_game(self, sight: Sight[TableT]) -> Step[TableT] | Obstructed:
        if np.median(sight.crop(self.new_game_button)) > BRIGHTEST_BUTTON:
            return Obstructed("something covers the NEW GAME button; move it away")

        def dealt(before: Sight[TableT], now: Sight[TableT]) -> TableT | None:
            table = now.position
            fresh = table and table != before.position and table == table.settled()
            return table if fresh else None

        click = Click(self.new_game_button.centre, BUTTON_HOLD)
        return Step("start a new game", Action((click,), dealt, DEAL_SECONDS), is_move=False)

    def _move_from(self, position: TableT) -> MoveT | Hopeless | None:
        """The planned move, planning again if the game has left the plan.

        None after the win, and while the game has moves of its own to make.
        """
        if position != position.settled():
            return None
        if position not in self._plan and not position.is_won:
            solution = self._solve(position)
            if solution.status is Status.UNSOLVABLE:
                return Hopeless("this position cannot be won")
            if solution.status is Status.GAVE_UP:
                return Hopeless("the solver gave up on this position")
            self._plan, later = {}, position
            for move in solution.moves:
                self._plan[later] = move
                later = later.play(move)
        return self._plan.get(position)
