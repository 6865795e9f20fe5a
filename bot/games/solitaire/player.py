"""Plays any solitaire: follows a plan for as long as the screen agrees with it."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from bot.errors import Kind, Problem
from bot.games.playing import (
    Animation,
    Click,
    Outcome,
    Player,
    Script,
    Sight,
    Step,
    Surface,
    Tip,
    Wait,
    act_and_wait,
)
from bot.games.solitaire import limits
from bot.games.solitaire.adviser import Adviser
from bot.games.solitaire.card_game import AutomaticMoves, ButtonMove, CardGame, Transfer
from bot.games.solitaire.edition import Edition
from bot.games.solitaire.game import CardsT
from bot.games.solitaire.mover import Mover
from bot.games.solitaire.planner import Planner
from bot.vision.cards.piles import BACK
from bot.vision.cards.reader import CardReader
from calibration.hints import spoken, target_of
from calibration.skin import NEW_GAME
from solver.search import Solution
from templates.geometry import Box
from templates.pixels import to_grey

CARD_LOST = Problem(
    Kind.HOPELESS, "a card is missing from the table, and is not in hand", "dealing again"
)


class CardPlayer(Player[CardsT]):
    new_game_seconds = limits.DEAL_BEGINS_SECONDS, limits.DEAL_PAUSE_SECONDS

    def __init__(
        self,
        game: CardGame[CardsT],
        reader: CardReader[CardsT],
        solve: Callable[..., Solution[Any]],
        how: str,
    ) -> None:
        self._game = game
        self._edition = edition = Edition(reader)
        self._automatic: AutomaticMoves[CardsT] = game.automatic_moves(edition)
        self._planner = Planner(solve, self._automatic, how)
        self.adviser = Adviser(game, edition, self._automatic, self._planner)
        self._mover = Mover(edition)
        self._may_have_won = False
        self._ignored: dict[str, set[CardsT]] = {}
        """The positions at which each button or pile has seemed dead, since it last worked."""
        self._last_tried: tuple[str, CardsT] | None = None
        self._slots_changed_at: object = None
        layout, button = edition.layout, edition.layout.get(NEW_GAME)
        last = layout.card(layout.columns - 1, limits.ROWS_ON_SCREEN - 1)
        cards = [layout.get("cell1") or layout.card(0, 0), last._replace(height=layout.row_pitch)]
        buttons = (Box(*button.centre, 0, 0).grown(4),) if button else ()
        width, height = layout.card_size
        self.proportions = tuple(round(each / width, 3) for each in (height, layout.column_pitch))
        focus = Click(edition.bare_table)
        self.surface = Surface(layout.area, Box.around(cards), buttons, focus, edition.park)

    def outcome(self, position: CardsT) -> Outcome | None:
        return Outcome.WON if position.is_won else None

    def ending(self, last: str, sight: Sight[CardsT], guess: str | None = None) -> Outcome | None:
        outcome = super().ending(last, sight, guess)
        return outcome if outcome and self._automatic.may_have_won(last) else None

    def plan(self, position: CardsT) -> list[str] | Problem:
        if problem := self._planner.replan(self._automatic.settled(position)):
            return problem
        return [
            self._automatic.describe(before, move) for before, move in self._planner.moves.items()
        ]

    def move_at(self, position: CardsT, basis: str) -> str | None:
        if basis != self._planner.basis:
            self._planner.replan(self._edition.reader.parse(basis))
        move = self._next_move(position)
        is_move = move is not None and not isinstance(move, Problem)
        return self._automatic.describe(position, move) if is_move else None

    def tips(self, sight: Sight[CardsT]) -> Iterator[Tip]:
        return self.adviser.tips(sight)

    def infer(self, sight: Sight[CardsT]) -> CardsT | None:
        return self.adviser.infer(sight)

    def places_of_doubt(self, sight: Sight[CardsT]) -> list[Box]:
        looks_dealt = sight.position is not None and self.is_fresh(sight.position)
        return self.adviser.places_of_doubt(sight, looks_dealt=looks_dealt)

    def seconds_to_rest(self, position: CardsT) -> float:
        return self.adviser.seconds_to_rest(position)

    def note_new_game(self) -> None:
        self._ignored.clear()
        self._automatic.note_new_game()

    def next_step(self, sight: Sight[CardsT], failures: int) -> Step[CardsT] | Problem:
        position = sight.position
        assert position
        planned = self._planner.moves.get(position) if failures >= limits.DOUBT_AFTER else None
        if planned and (doubt := self._game.doubt(position, planned)):
            return doubt
        if step := self._mover.put_down(sight) or self._slots_corrected(sight, failures):
            return step
        move = (
            self._next_move(position) if self._automatic.is_at_rest(position) or failures else None
        )
        if move is None:
            return self._wait_for_own_moves(sight, position)
        if not isinstance(move, Problem):
            move, failures = self._past_an_ignored_move(position, move, failures)
        return move if isinstance(move, Problem) else self._step(sight, position, move, failures)

    def _wait_for_own_moves(self, sight: Sight[CardsT], position: CardsT) -> Step[CardsT]:
        proof, end = (
            self._automatic.proof(sight, position, may_overlap=False),
            self._win_at(position),
        )
        wait = Wait(proof, self._automatic.seconds_to_begin, limit=limits.ANIMATION_SECONDS)
        script = self._automatic.learning_from(position, act_and_wait((self._edition.park,), wait))
        self._may_have_won = end is not None
        words = "wait for the game's own moves"
        return Step(words, script, proof, animation="own moves", unseen_end=end)

    def _step(
        self, sight: Sight[CardsT], position: CardsT, move: Any, failures: int
    ) -> Step[CardsT] | Problem:
        action, moved = self._game.action(move), self._automatic.moved(position, move)
        self._may_have_won = self._win_at(moved) is not None
        if isinstance(action, Transfer) and not self._edition.layout.get(name := action.target):
            cure = f"calibrate again, and point at {name}"
            return Problem(Kind.FAILED, f"{spoken(name)} is not known", cure)
        result = self._automatic.proof(
            sight, moved, may_overlap=self._mover.is_quick(sight, failures)
        )
        is_inert = isinstance(action, Transfer) and not self._automatic.is_set_off(position, moved)
        # A table that has been won may stand still and unreadable before its counter says so.
        unread_quiet = None if self._win_at(moved) else limits.HELD_SECONDS
        limit = limits.MOVE_SECONDS if is_inert else limits.ANIMATION_SECONDS
        flights = self._automatic.flights(moved)
        animation = Animation(f"flights after {type(action)}", flights) if flights else None
        shown = Wait(result, limits.ANSWER_SECONDS, unread_quiet, limit, animation=animation)
        if isinstance(action, Transfer):
            if is_inert and self._mover.drags:
                action = replace(action, is_safe_to_repeat=not self._allows(moved, action))
            script = self._mover.carry(action, sight, shown, failures)
        else:
            script = self._press(self._edition.button(action.button, failures), sight, shown)
        trial = self._mover.explain(failures) if isinstance(action, Transfer) else None
        return Step(
            self._automatic.describe(position, move),
            self._automatic.learning_from(moved, script),
            result,
            is_move=True,
            animation="move" if is_inert else "own moves",
            explain=lambda position: trial,
            unseen_end=self._win_at(moved),
            expected=self._automatic.settled(moved),
            basis=self._planner.basis if move == self._planner.moves.get(position) else None,
        )

    def _allows(self, position: CardsT, transfer: Transfer) -> bool:
        """Whether any cards may go from the one pile to the other."""
        actions = map(self._game.action, self._automatic.legal_moves(position))
        ways = ((each.source, each.target) for each in actions if isinstance(each, Transfer))
        return (transfer.source, transfer.target) in ways

    def _press(self, place: str, start: Sight[CardsT], shown: Wait[CardsT]) -> Script[CardsT]:
        """Press a button, and learn which one it is from what it does."""
        edition, automatic = self._edition, self._automatic
        click = Click(edition.layout.slot(place).centre, limits.BUTTON_HOLD_SECONDS)
        sight = yield from act_and_wait((click, edition.park), shown)
        if start.position and isinstance(sight, Sight) and sight.position != start.position:
            for move in automatic.legal_moves(start.position):
                if isinstance(action := self._game.action(move), ButtonMove):
                    moved = automatic.moved(start.position, move)
                    if automatic.proof(start, moved, may_overlap=False)(sight):
                        edition.note_button(action.button, place)
                        break
        return sight

    def _slots_corrected(self, sight: Sight[CardsT], failures: int) -> Step[CardsT] | None:
        """A step that only looks again, if the cells have turned out to be the foundations."""
        move = self._planner.moves.get(sight.position) if sight.position else None
        action = self._game.action(move) if move else None
        is_to_cell = isinstance(action, Transfer) and action.target.startswith("cell")
        is_cell_dead = is_to_cell and failures % limits.DOUBT_AFTER == limits.DOUBT_AFTER - 1
        occasion = sight.position, failures
        if occasion == self._slots_changed_at or not self._edition.check_slots(sight, is_cell_dead):
            return None
        self._slots_changed_at = occasion
        words = "change over the cells and the foundations, which calibration had guessed"
        return Step(words, act_and_wait((self._edition.park,), Wait(quiet=0, limit=0)), None)

    def is_fresh(self, position: CardsT) -> bool:
        """Cards may go up by themselves, but any move makes a column longer or fills a cell."""
        table, piles = self._edition.reader.table, self._edition.reader.piles_of(position)
        dealt = math.ceil(sum(face.copies for face in table.deck.values()) / table.columns)
        has_full_cell = any(cards for name, cards in piles.items() if name.startswith("cell"))
        return not has_full_cell and all(len(p) <= dealt and p != BACK for p in piles.values())

    def recover(self, sight: Sight[CardsT], tries: int) -> Step[CardsT] | Problem | None:
        if step := self._mover.put_down(sight) or self._slots_corrected(sight, 0):
            return step
        if sight.problem and sight.problem.kind is Kind.CARDS_MISSING:
            return self._mover.drop_unknown_cards(sight, tries) or CARD_LOST
        if self._may_have_won:  # a win dialog may be covering the table, so do not click
            return None
        # Some tables are dimmed or paused until they are clicked.
        gap = self._edition.gap
        spot = sight.crop(gap._replace(height=self._edition.layout.row_pitch).grown(-gap.width / 4))
        if tries < limits.WAKE_CLICKS and spot.size and np.std(to_grey(spot)) < limits.PLAIN_LEVELS:
            gestures = self.surface.focus, self._edition.park
            wait = Wait[CardsT](lambda now: now.position, limits.ANSWER_SECONDS, limit=2)
            return Step("wake the table", act_and_wait(gestures, wait), None)
        return None

    def _next_move(self, position: CardsT) -> Any:
        """The planned move, or the `Problem` with planning. None if the game finishes by itself."""
        if overdue := self._automatic.overdue_move(position):
            return overdue
        if position not in self._planner.moves and (problem := self._planner.replan(position)):
            return Problem(problem.kind, problem.cause, "dealing again")
        return self._planner.moves.get(position)

    def _past_an_ignored_move(self, position: CardsT, move: Any, failures: int) -> tuple[Any, int]:
        """A frozen game ignores a move too, and a lossy one may by chance. So other moves are made
        before this one is blamed. Returns the move to make, and how often that has failed."""
        action = self._game.action(move)
        origin, is_button = _origin(action), isinstance(action, ButtonMove)
        if self._last_tried and self._last_tried[1] != position:
            self._ignored.pop(self._last_tried[0], None)
        self._last_tried = origin, position
        if failures < limits.DEAD_MOVE_AFTER:
            return move, failures
        dead_at = self._ignored.setdefault(origin, set())
        dead_at.add(position)
        if len(dead_at) >= (limits.DEAD_BUTTON_POSITIONS if is_button else limits.DEAD_POSITIONS):
            what = target_of(origin) if is_button else "a legal move"
            cause = f"the game ignores {what}, though it takes other moves"
            cure = "dealing again. If this repeats, calibrate and point at its place"
            return Problem(Kind.HOPELESS, cause, cure), failures
        # The mover needs every other try, to find out whether it is the way of moving that fails.
        is_free = is_button or (self._mover.has_moved and not failures % 2)
        if is_free and (detour := self._detour(position, move, failures)):
            self._last_tried = None
            return detour, 0
        return move, failures

    def _detour(self, position: CardsT, move: Any, failures: int) -> Any:
        """A move from another pile. Until the wait grows long, only one that still wins."""
        automatic, origin = self._automatic, _origin(self._game.action(move))
        ends = {
            other: automatic.settled(automatic.moved(position, other))
            for other in automatic.legal_moves(position)
            if isinstance(action := self._game.action(other), Transfer) and action.source != origin
        }
        others = sorted(ends, key=lambda other: move not in automatic.legal_moves(ends[other]))
        for other in others[: limits.DETOURS_SOLVED]:
            if self._planner.way_to_win(ends[other], quick=True).moves:
                return other
        return others[0] if others and failures >= 2 * limits.DEAD_MOVE_AFTER else None

    def _win_at(self, position: CardsT) -> Outcome | None:
        return Outcome.WON if self._automatic.leads_to_win(position) else None


def _origin(action: Transfer | ButtonMove) -> str:
    return action.button if isinstance(action, ButtonMove) else action.source
