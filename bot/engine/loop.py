"""Look, plan, act, verify: one loop for every game."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, Generic

from bot.engine.events import Event, Listener, Tally
from bot.engine.eyes import Eyes
from bot.engine.hands import Hands, UserTookOver
from bot.engine.watch import FIRST_SIGHT_SECONDS, HIDDEN_SECONDS, Watch
from bot.errors import CouldNot, Exit, StoppedByUser
from bot.games import playing
from bot.games.playing import Outcome, Player, Sight, Step
from bot.vision.reading import PositionT, Reader

TRIES_AT_FIRST = 5
"""Tries at one position, while the game has yet to answer anything."""
TRIES = 9
STEPS_A_GAME = 500
PAUSES_IN_A_ROW = 50
GAMES_WITHOUT_A_WIN = 50
"""Without cheats three deals in four are hopeless; fifty in a row are no longer bad luck."""


class Hopeless(Exception):
    pass


class Obstructed(Exception):
    pass


def _raised(result: Any) -> Any:
    if isinstance(result, playing.Hopeless):
        raise Hopeless(result.reason)
    if isinstance(result, playing.Obstructed):
        raise Obstructed(result.reason)
    return result


class Finished(Exception):
    """The run did what was asked of it."""


class Loop(Generic[PositionT]):
    def __init__(
        self,
        reader: Reader[PositionT],
        player: Player[PositionT],
        hands: Hands,
        tally: Tally,
        listener: Listener,
    ) -> None:
        self._player, self._hands, self._tally, self._listener = player, hands, tally, listener
        self._eyes = Eyes(hands.device, reader, player.area, player.reach)
        self._watch = Watch(self._eyes, hands, player, self._report_hidden)
        self._game_answers = False
        self._needs_focus = True
        self._pauses = self._winless_games = 0
        self._obstructed_since: float | None = None
        self._begin_game()

    def run(self, *, dry: bool = False) -> Event:
        """Play to the tally's goal, or only show the plan. Returns the `end` event."""
        self._emit("waiting", seconds=FIRST_SIGHT_SECONDS)
        try:
            while True:
                try:
                    self._show_plan() if dry else self._play()
                except UserTookOver:
                    self._pause()
        except Finished as end:
            return self._end(Exit.DONE, str(end))
        except (CouldNot, Hopeless) as end:
            return self._end(Exit.COULD_NOT, str(end), self._watch.last)
        except (StoppedByUser, KeyboardInterrupt) as end:
            return self._end(Exit.STOPPED, str(end) or "interrupted")

    def _play(self) -> None:
        sight = self._look_again()
        while True:
            try:
                with self._timed("plan"):
                    step = self._choose(sight)
                self._obstructed_since = None
                still_there = self._watch.still_shows(sight)
                sight = self._take(step, sight) if still_there else self._look_again()
            except Obstructed as obstacle:
                sight = self._wait_out(obstacle, sight)

    def _show_plan(self) -> None:
        position = self._watch.settled_board(touch=False).position
        assert position is not None
        self._emit("plan", board=str(position), steps=_raised(self._player.plan(position)))
        raise Finished("dry run: nothing was touched")

    def _choose(self, sight: Sight[PositionT]) -> Step[PositionT]:
        position = sight.position
        assert position is not None
        outcome, why = self._player.outcome(position), ""
        if outcome is None and position != self._abandoned:
            if not self._tally.in_game:
                self._emit("game", board=str(position))
            try:
                step: Step[PositionT] = _raised(self._player.next_step(position, sight))
                return step
            except Hopeless as verdict:
                outcome, why = Outcome.ABANDONED, str(verdict)
        # A game that was already over when we first saw it is not ours to count.
        ours = self._tally.in_game
        if outcome and ours:
            self._record(outcome, position, why)
        if self._tally.wins >= self._tally.goal:
            raise Finished("goal reached")
        if self._winless_games >= GAMES_WITHOUT_A_WIN:
            raise CouldNot(f"{GAMES_WITHOUT_A_WIN} games in a row were not won")
        if step := _raised(self._player.new_game(sight)):
            return step  # type: ignore[no-any-return]
        if ours and outcome is Outcome.WON:
            raise Finished("won, and there is no next game to start")
        raise CouldNot(why or ("the game was lost" if ours else "this game is already over"))

    def _take(self, step: Step[PositionT], start: Sight[PositionT]) -> Sight[PositionT]:
        """Act and verify. Returns the sight to go on from, whatever happened."""
        self._steps += 1
        if self._steps > STEPS_A_GAME:
            raise CouldNot(f"one game took {STEPS_A_GAME} steps; the bot is going round in circles")
        assert self._eyes.board
        focus = self._player.focus if self._needs_focus else ()
        self._needs_focus = False
        with self._timed("act"):
            self._hands.perform(focus + step.action.gestures, self._eyes.board)
        with self._timed("verify" if step.is_move else "between"):
            after = self._watch.outcome(step.action, start)
        return self._confirm(step, after) if after else self._recover(step, start)

    def _confirm(self, step: Step[PositionT], sight: Sight[PositionT]) -> Sight[PositionT]:
        self._game_answers, self._pauses = True, 0
        self._hands.pace.succeeded()
        if step.is_move:
            self._moves += 1
            self._emit("move", move=step.description, board=str(sight.position))
        return sight

    def _recover(self, step: Step[PositionT], start: Sight[PositionT]) -> Sight[PositionT]:
        evidence = self._watch.last
        sight = self._look_again()
        assert sight.position is not None
        if step.action.result(start, sight) is not None:  # it was only slow to show
            return self._confirm(step, sight)
        if sight.position == start.position:
            kind, message = "no-effect", f"no effect: {step.description}"
        else:
            kind, message = "surprise", f"an unexpected board after: {step.description}"
        cause = _raised(self._player.failed(step, sight.position))
        message = cause.message if isinstance(cause, playing.Notice) else cause or message
        self._emit("incident", evidence, kind=kind, message=message, board=str(sight.position))
        self._hands.pace.failed()
        self._failures[start.position] += 1
        if (tries := self._failures[start.position]) >= (
            TRIES if self._game_answers else TRIES_AT_FIRST
        ):
            raise CouldNot(f"the game ignored or mistook {tries} tries. {self._player.deafness}")
        return sight

    def _look_again(self) -> Sight[PositionT]:
        self._needs_focus = True
        with self._timed("look"):
            return self._watch.settled_board()

    def _wait_out(self, obstacle: Obstructed, sight: Sight[PositionT]) -> Sight[PositionT]:
        if self._obstructed_since is None:
            self._obstructed_since = sight.time
            self._emit("incident", sight, kind="hidden", message=f"waiting: {obstacle}")
        if sight.time - self._obstructed_since > HIDDEN_SECONDS:
            raise CouldNot(str(obstacle))
        return self._look_again()

    def _pause(self) -> None:
        self._pauses += 1
        if self._pauses > PAUSES_IN_A_ROW:
            raise CouldNot("something else keeps moving the pointer; close it and use --resume")
        self._emit("paused")
        self._hands.wait_for_user(meanwhile=self._notice_an_end)
        self._emit("resumed")

    def _notice_an_end(self) -> None:
        """A game may end during a pause, and a dialog soon hides how."""
        if self._tally.in_game:
            sight = self._watch.look()
            if sight.position is not None and self._player.outcome(sight.position):
                with suppress(Obstructed):
                    self._choose(sight)

    def _begin_game(self, abandoned: PositionT | None = None) -> None:
        self._abandoned = abandoned
        self._began = self._hands.device.now()
        self._moves = self._steps = 0
        self._failures: Counter[PositionT | None] = Counter()
        self._spent: dict[str, float] = {}

    def _record(self, outcome: Outcome, position: PositionT, why: str) -> None:
        won = outcome is Outcome.WON
        self._winless_games = 0 if won else self._winless_games + 1
        self._emit(
            outcome.value,
            wins=self._tally.wins + won,
            board=str(position),
            moves=self._moves,
            seconds=round(self._hands.device.now() - self._began, 2),
            spent_ms={phase: round(seconds * 1000) for phase, seconds in self._spent.items()},
            **({"reason": why} if why else {}),
        )
        self._begin_game(position if outcome is Outcome.ABANDONED else None)

    def _report_hidden(self, sight: Sight[PositionT]) -> None:
        self._emit("incident", sight, kind="hidden", message=f"waiting: {sight.problem}")

    def _end(self, status: Exit, reason: str, sight: Sight[PositionT] | None = None) -> Event:
        return self._emit("end", sight, wins=self._tally.wins, reason=reason, status=status)

    def _emit(self, name: str, sight: Sight[PositionT] | None = None, /, **fields: Any) -> Event:
        event = {"event": name, "time": round(time.time(), 3), **fields}
        self._tally.add(event)
        self._listener(event, sight.image if sight else None)
        return event

    @contextmanager
    def _timed(self, phase: str) -> Iterator[None]:
        spent, start = self._spent, self._hands.device.now()
        try:
            yield
        finally:
            spent[phase] = spent.get(phase, 0.0) + self._hands.device.now() - start
