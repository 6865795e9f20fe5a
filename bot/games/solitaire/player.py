"""What playing any solitaire comes to: follow a plan for as long as the screen agrees with it."""

from abc import abstractmethod
from typing import Any, Generic

from bot.games.gestures import Click
from bot.games.playing import Action, Hopeless, Obstructed, Outcome, Player, Script, Sight, Step
from bot.games.solitaire import dealing
from bot.games.solitaire.edition import Edition
from bot.games.solitaire.game import TableT
from bot.games.solitaire.moving import Mover
from calibration.geometry import Box
from calibration.skin import NEW_GAME
from solver.search import MoveT, Solution, Status

BUDGET = 60_000
"""Positions to examine. That takes about as long as a new deal, which is nearly always easier."""
ROWS_IN_REACH = 10
NO_NEW_GAME = "this edition's NEW GAME button is not known; calibrate with --new-game X,Y"


class SolitairePlayer(Player[TableT], Generic[TableT, MoveT]):
    think_seconds = 15.0
    unsolvable = "this position cannot be won"

    def __init__(self, mover: Mover[TableT, Any]) -> None:
        self._edition: Edition[TableT] = mover.edition
        self._mover = mover
        self._plan: dict[TableT, MoveT] = {}
        layout = self._edition.layout
        last = layout.card(layout.columns - 1, ROWS_IN_REACH - 1)._replace(height=layout.row_pitch)
        cards = Box.around([layout.get("cell1") or layout.card(0, 0), last])
        button = layout.get(NEW_GAME)
        self.area = layout.area
        self.reach = (cards, *([Box(*button.centre, 0, 0).grown(4)] if button else []))
        self.park = (self._edition.park,)
        self.focus = (Click(self._edition.bare_table),)

    @property
    def frame_seconds(self) -> float:
        return 0.0 if self._mover.presses_are_short else self._edition.manner.frame

    def outcome(self, position: TableT) -> Outcome | None:
        return Outcome.WON if position.is_won else None

    def plan(self, position: TableT) -> list[str] | Hopeless:
        self._plan = {}
        if reason := self._replan(self._settled(position)):
            return Hopeless(reason)
        return [self._describe(before, move) for before, move in self._plan.items()]

    def new_game(self, sight: Sight[TableT]) -> Step[TableT] | Hopeless:
        if not (button := self._edition.layout.get(NEW_GAME)):
            return Hopeless(NO_NEW_GAME)

        def dealt(before: Sight[TableT], now: Sight[TableT]) -> TableT | None:
            return now.position if dealing.is_dealt(before.position, now) else None

        action = Action((Click(button.centre),), dealt, script=self._deal(sight))
        return Step("start a new game", action, is_move=False)

    def warning(self, wins: int) -> str | None:
        return NO_NEW_GAME if wins > 1 and not self._edition.layout.get(NEW_GAME) else None

    def failed(self, step: Step[TableT], position: TableT) -> None:
        self._mover.measured = False

    @abstractmethod
    def _solve(self, position: TableT) -> Solution[MoveT]: ...

    def _settled(self, position: TableT) -> TableT:
        return position.settled()

    def _play(self, position: TableT, move: MoveT) -> TableT:
        return position.play(move)

    def _describe(self, position: TableT, move: MoveT) -> str:
        return position.describe(move)

    def _deal(self, end: Sight[TableT]) -> Script[TableT | Obstructed | None]:
        result = yield from dealing.deal(self._edition, end)
        return result.position if isinstance(result, Sight) else result

    def _move_from(self, position: TableT) -> MoveT | Hopeless:
        """The planned move from a settled position, planning again if the game left the plan."""
        if position not in self._plan and (reason := self._replan(position)):
            return Hopeless(f"{reason}; dealing again")
        return self._plan[position]

    def _replan(self, position: TableT) -> str | None:
        """Returns why there is no plan, if there is none."""
        solution = self._solve(position)
        if solution.status is Status.UNSOLVABLE:
            return self.unsolvable
        if solution.status is Status.GAVE_UP:
            return "no win was found in the time that a new deal takes"
        self._plan = {}
        for move in solution.moves:
            self._plan[position] = move
            position = self._play(position, move)
        return None
