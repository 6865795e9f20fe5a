"""Plays any solitaire: follows a plan for as long as the screen agrees with it.

A game says how to solve a position, and which transfer or button each of its moves is.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, NamedTuple, cast

import numpy as np

from bot.errors import Kind, Problem
from bot.games.gestures import Click
from bot.games.playing import Outcome, Player, Script, Sight, Step, Surface, Tip, Wait, act_and_wait
from bot.games.solitaire import limits
from bot.games.solitaire.dealing import NO_NEW_GAME, Deal
from bot.games.solitaire.edition import Edition
from bot.games.solitaire.game import TableT
from bot.games.solitaire.mover import Mover, Transfer
from bot.vision.cards.piles import BACK
from bot.vision.cards.reader import CardReader
from calibration.geometry import Box
from calibration.hints import spoken
from calibration.skin import NEW_GAME
from calibration.table import FACE_DOWN
from solver.search import MoveT, Solution, Status
from solver.wording import in_digits
from templates.pixels import to_grey

Result = Callable[[Sight[TableT]], TableT | None]
Solve = Callable[[TableT], Solution[MoveT]]
POSITIONS_REMEMBERED = 1000
"""Of those that a person was given a tip for, and may come back to. That is some thirty games."""
HOVER_SECONDS = 5.0
"""Cards that stay so long where no move could put them are not in hand: a move was undone."""


@dataclass(frozen=True)
class Press:
    """A move that is made with a button, named as in the skin's places."""

    button: str


class _Advised(NamedTuple, Generic[TableT]):
    start: Sight[TableT]
    moved: TableT
    action: Transfer | Press


class SolitairePlayer(Player[TableT], Generic[TableT, MoveT]):
    _unsolvable = "this position cannot be won"
    _solvable = "It can be won"
    _own_move_seconds = limits.COLLAPSE_SECONDS
    """How long the game may stand still before a move of its own."""

    def __init__(self, reader: CardReader[TableT], next_keys: Sequence[str] = ()) -> None:
        """`next_keys` start a game, if they are to be pressed instead of NEW GAME."""
        self._next_keys = next_keys
        self._edition = edition = Edition(reader)
        self._mover = Mover(edition)
        self._plan: dict[TableT, MoveT] = {}
        self._tipped: dict[TableT, Solution[MoveT]] = {}
        self._awaited: _Advised[TableT] | None = None
        """The move of the last tip."""
        self._deal: Deal[TableT] | None = None
        self._is_won_by_count = False
        layout, button = edition.layout, edition.layout.get(NEW_GAME)
        last = layout.card(layout.columns - 1, limits.ROWS_ON_SCREEN - 1)
        cards = [layout.get("cell1") or layout.card(0, 0), last._replace(height=layout.row_pitch)]
        buttons = (Box(*button.centre, 0, 0).grown(4),) if button else ()
        focus = Click(edition.bare_table)
        self.surface = Surface(layout.area, Box.around(cards), buttons, focus, edition.park)

    @abstractmethod
    def _solve(self, position: TableT) -> Solution[MoveT]: ...

    @abstractmethod
    def _action(self, move: MoveT) -> Transfer | Press: ...

    def outcome(self, position: TableT) -> Outcome | None:
        return Outcome.WON if position.is_won else None

    def plan(self, position: TableT) -> list[str] | Problem:
        if problem := self._replan(self._settled(position)):
            return problem
        return [self._describe(before, move) for before, move in self._plan.items()]

    def next_step(self, sight: Sight[TableT], failures: int) -> Step[TableT] | Problem:
        position, self._deal, self._is_won_by_count = sight.position, None, False
        assert position
        if step := self._mover.put_down(sight):
            return step
        move = self._next_move(position) if self._is_at_rest(position) or failures else None
        if move is None:
            result = self._result(sight, position, may_overlap=False)
            wait = Wait(result, self._own_move_seconds, limit=limits.ANIMATION_SECONDS)
            script = self._with_learning(position, act_and_wait((self._edition.park,), wait))
            words, end = "wait for the game's own moves", self._win_at(position)
            return Step(words, script, result, animation="own moves", unseen_end=end)
        if isinstance(move, Problem):
            return move
        action, moved = self._action(move), self._moved(position, move)
        if isinstance(action, Transfer) and not self._edition.layout.get(name := action.target):
            cure = f"calibrate again, and point at {name}"
            return Problem(Kind.FAILED, f"{spoken(name)} is not known", cure)
        result = self._result(sight, moved, may_overlap=self._mover.is_quick(sight, failures))
        is_inert = isinstance(action, Transfer) and self._triggers_nothing(position, moved)
        # A table that has been won may stand still and unreadable before its counter says so.
        unread_quiet = None if self._win_at(moved) else limits.HELD_SECONDS
        limit = limits.MOVE_SECONDS if is_inert else limits.ANIMATION_SECONDS
        shown = Wait(result, limits.ANSWER_SECONDS, unread_quiet, limit)
        if isinstance(action, Transfer):
            script = self._mover.carry(action, sight, shown, failures)
        else:
            button = self._edition.layout.slot(action.button).centre
            click = Click(button, limits.BUTTON_HOLD_SECONDS)
            script = act_and_wait((click, self._edition.park), shown)
        trial = self._mover.explain(failures) if isinstance(action, Transfer) else None
        return Step(
            self._describe(position, move),
            self._with_learning(moved, script),
            result,
            is_move=True,
            animation="move" if is_inert else "own moves",
            explain=lambda position: trial,
            unseen_end=self._win_at(moved),
        )

    def new_game(self, sight: Sight[TableT]) -> Step[TableT] | Problem:
        if not (self._next_keys or self._edition.layout.get(NEW_GAME)):
            return NO_NEW_GAME
        self._deal = self._deal or Deal(self._edition, sight, self._next_keys)
        return self._deal.step(sight)

    def recover(self, sight: Sight[TableT], tries: int) -> Step[TableT] | Problem | None:
        if self._is_won_by_count and not self._deal:
            return self.new_game(sight)
        if self._deal and self._deal.is_still_over(sight):
            return self._deal.step(sight)
        if not self._deal and (step := self._mover.put_down(sight)):
            return step
        if sight.problem and sight.problem.kind is Kind.CARDS_MISSING:
            return self._mover.drop_unknown_cards(sight, tries)
        # Some tables are dimmed or paused until they are clicked.
        gap = self._edition.gap
        spot = sight.crop(gap._replace(height=self._edition.layout.row_pitch).grown(-gap.width / 4))
        if tries < limits.WAKE_CLICKS and spot.size and np.std(to_grey(spot)) < limits.PLAIN_LEVELS:
            gestures = self.surface.focus, self._edition.park
            wait = Wait[TableT](lambda now: now.position, limits.ANSWER_SECONDS, limit=2)
            return Step("wake the table", act_and_wait(gestures, wait), None)
        return None

    # For a person who makes the moves

    def tip(self, sight: Sight[TableT], solve: Solve[TableT, MoveT] | None = None) -> Tip:
        """`solve` is the game's thorough search, for when the quick one has given up."""
        position, awaited, self._awaited = sight.position, self._awaited, None
        assert position
        self._is_won_by_count = False
        if not (solve or (awaited and awaited.start.position == position)):
            self._note_rest(awaited and awaited.moved, position)
        settled = self._settled(position)
        solution = self._way_to_win(settled, solve)
        if solution.status is Status.SOLVED and (overdue := self._overdue_move(position)):
            return self._tip_for(
                sight, position, replace(solution, moves=(overdue, *solution.moves))
            )
        return self._tip_for(sight, settled, solution)

    def infer(self, sight: Sight[TableT]) -> TableT | None:
        """Cards in hand over their place can pass for a pile in art that is new to us.

        So only a button's move is believed from a table that does not read, or a counted win.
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
            return HOVER_SECONDS
        return 0.0 if self._is_at_rest(position) else self._own_move_seconds

    def walk_through(
        self, sight: Sight[TableT], solve: Solve[TableT, MoveT]
    ) -> Iterator[tuple[Tip, list[tuple[str, Box]]]]:
        """A tip for each position on the way to the end, with each card and where it then lies."""
        position = sight.position
        while position:
            sight = replace(sight, position=self._settled(position))
            yield self.tip(sight, solve), self._cards(sight)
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

    def _way_to_win(self, position: TableT, solve: Solve[TableT, MoveT] | None) -> Solution[MoveT]:
        """The rest of the plan; or what was said here before; or else what a search finds."""
        solution = self._tipped.pop(position, None)
        if position in self._plan:
            moves = tuple(self._plan.values())[[*self._plan].index(position) :]
            solution = Solution(Status.SOLVED, moves)
        elif position.is_won:
            solution = Solution(Status.SOLVED)
        elif solution is None or solution.status is Status.GAVE_UP:
            solution = self._solve_thoroughly(position, solve) if solve else self._solve(position)
        if position not in self._plan and solution.moves:
            self._adopt(position, solution.moves)
        self._tipped[position] = solution
        if len(self._tipped) > POSITIONS_REMEMBERED:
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

    def _solve_thoroughly(self, position: TableT, solve: Solve[TableT, MoveT]) -> Solution[MoveT]:
        return solve(position)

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

    def _own_moves(self, moved: TableT) -> str:
        """What the game goes on to do, in words, if that is worth saying."""
        return ""

    def _overdue_move(self, position: TableT) -> MoveT | None:
        """A move that the game should have made by itself, and that can be made for it."""
        return None

    def _note_rest(self, moved: TableT | None, position: TableT) -> None:
        """Hears where a person's table came to rest, and what the move advised would have made."""

    def _triggers_nothing(self, before: TableT, moved: TableT) -> bool:
        """Whether the game will do nothing by itself after a move."""
        old, new = (list(self._edition.reader.piles_of(each).values()) for each in (before, moved))
        return old.count(BACK) == new.count(BACK)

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
        self._is_won_by_count = isinstance(old, int) and new == old + 1
        return self._is_won_by_count

    def _with_learning(self, moved: TableT, script: Script[TableT]) -> Script[TableT]:
        """A game may learn from the sight with which a script ends."""
        return script

    # The plan

    def _next_move(self, position: TableT) -> MoveT | Problem | None:
        """The planned move, from a new plan if need be. None if the game must finish by itself."""
        if overdue := self._overdue_move(position):
            return overdue
        if position not in self._plan and (problem := self._replan(position)):
            return Problem(problem.kind, problem.cause, "dealing again")
        return self._plan.get(position)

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
