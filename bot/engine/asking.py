"""Asks the user to start the next game by hand, watches them do it, and keeps the lesson."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.desktop.protocol import Desktop
from bot.engine import limits
from bot.engine.between_games import BetweenGames, Standing
from bot.engine.events import Cause, Incident, Note, Paused, Resumed, Trouble
from bot.engine.feed import Feed
from bot.engine.finder import FoundBoard, Phase
from bot.engine.lesson import Screen
from bot.engine.score import Score
from bot.engine.user import User
from bot.engine.watcher import Watcher
from bot.errors import CouldNot, Cure, Kind, Problem
from bot.games.playing import Sight
from solver.wording import in_digits, span
from templates.geometry import Point
from templates.pixels import Pixels, differ, side_by_side

REQUEST = "start the next game by hand, and the bot will learn how"
CURE = "run it again, and when it asks, start the next game by hand, once"
KEY_USED = f"a key was pressed, and keys are not learnt; if it starts a game, use {Cure.NEXT}"
NOT_STRAIGHT = "nothing was learnt, as no click on the game's page led straight to a new game"
NOT_STORED = "an overlay lies over the game, so this is kept only until the run ends"


class Asking:
    def __init__(
        self,
        desktop: Desktop,
        user: User,
        watcher: Watcher,
        between: BetweenGames,
        score: Score,
        feed: Feed,
    ) -> None:
        self._desktop, self._user, self._watcher = desktop, user, watcher
        self._between, self._score, self._feed = between, score, feed

    def ask(self, why: Problem, explained: Callable[[Problem], Problem]) -> bool:
        """Returns once a game is on or there is something to press: True if the user began one.

        Raises `CouldNot` if nobody comes.
        """
        interval, watcher, now = self._between.interval, self._watcher, self._desktop.now
        assert interval
        seconds = self._patience(why)
        self._between.forget_hidden_ways()
        if interval.ask_until is None:
            interval.ask_until = now() + seconds
            self._report(why)
        first = "bring it into view" if why.kind is Kind.NO_BOARD else why.cure
        is_start = interval.standing is Standing.UNSEEN
        request = f"{first}. On a win screen, {REQUEST}" if is_start and first else REQUEST
        left = round(interval.ask_until - now())
        try:
            self._watch(Paused(cause=Cause.TEACH, reason=f"{why.cause}; {request}", seconds=left))
        except TimeoutError:
            if interval.standing is not Standing.UNSEEN:
                cause = f"{why.cause}, and nobody showed it the way on"
                cure = f"{why.cure}; or {CURE}" if why.cure else CURE
                raise CouldNot(Problem(Kind.NO_WAY_ON, cause, cure)) from None
            why, waited = explained(why), round(seconds + limits.ASK_AFTER_SECONDS)
            cause = f"no board to play for {span(waited)}: {why.cause}"
            cure = f"{why.cure}. If it shows a win screen, {CURE}" if why.cure else CURE
            raise CouldNot(cause, cure) from None
        self._feed.emit(Resumed())
        if not (watcher.board and self._is_playable(sight := watcher.read())):
            return False
        watcher.note_page()
        self.keep_lesson(watcher.board, sight.position)
        interval.last_press = None
        return True

    def keep_lesson(self, board: FoundBoard, position: Any) -> None:
        """A game is on. If the user has shown the way to it, keep that."""
        between, page = self._between, self._watcher.page
        if not (between.interval and page and (lesson := between.interval.lesson).has_input):
            return

        def is_on_new_game(screen: Screen, at: Point) -> bool:
            button = None if screen.dialog or between.keys else between.new_game_button(screen)
            return bool(button and button.grown(button.height).contains(at))

        shown = None
        if board.player.is_fresh(position):
            shown = lesson.steps(page, between.answer, self._desktop.now(), is_on_new_game)
        if shown:
            stored = [step for step, may_store in shown if may_store]
            between.unstored_steps += [step for step, may_store in shown if not may_store]
            if stored:
                steps = [*board.reader.skin.taught_steps, *stored][-limits.MOST_TAUGHT_STEPS :]
                board.reader.adopt(replace(board.reader.skin, taught_steps=steps))
            words = f"learnt the way to the next game from {in_digits(len(shown), 'click')}"
            self._feed.emit(Note(message=words + f"; {NOT_STORED}" * (len(stored) < len(shown))))
        elif shown is None and between.interval.standing is not Standing.UNSEEN:
            self._feed.emit(Note(message=KEY_USED if lesson.has_had_key else NOT_STRAIGHT))
        between.interval.lesson = type(lesson)()

    def _is_playable(self, sight: Sight[Any]) -> bool:
        board = self._watcher.board
        return bool(board and self._score.is_playable(board, sight.position))

    def _patience(self, why: Problem) -> float:
        assert self._between.interval
        if self._between.interval.standing is not Standing.UNSEEN:
            has_left = self._feed.tally.is_safe_to_leave
            return limits.HELD_UP_SECONDS if has_left else limits.ASK_SECONDS
        seconds = limits.HELD_UP_SECONDS if why.kind is Kind.DIALOG else limits.FIRST_SIGHT_SECONDS
        return seconds - limits.ASK_AFTER_SECONDS

    def _report(self, why: Problem) -> None:
        """With the whole screen, so that the user can see in the morning what came up."""
        screen, page = self._between.screen(), self._watcher.page
        if why.kind is Kind.NO_BOARD:
            return
        self._watcher.picture(is_vital=True)  # a finished board may still read under a dialog
        frames = []
        if self._watcher.board and screen and page:
            frames = [page.frame(screen.window), screen.dialog.frame() if screen.dialog else None]
        kept = [frame for frame in frames if frame is not None]
        incident = Incident(kind=Trouble.HIDDEN, message=f"asking the way on: {why}")
        self._feed.emit(incident, side_by_side(kept) if kept else None)

    def _watch(self, request: Paused) -> None:
        """Raises `TimeoutError`."""
        between, watcher, now = self._between, self._watcher, self._desktop.now
        interval, had_board = between.interval, watcher.board is not None
        assert interval and interval.ask_until
        offer_at, lull_at = now() + limits.SEARCH_SECONDS, math.inf
        latest: Pixels | None = None
        with self._desktop.watching_mouse() as mouse:
            self._feed.emit(request)
            while watcher.board or not had_board:
                watcher.finder.follow_window()
                sight, screen, use = watcher.read(), between.screen(), mouse()
                input_at = now() - self._desktop.idle_seconds()
                interval.lesson.see(screen, use, input_at, sight.position is not None)
                if self._is_playable(sight):
                    return
                if self._user.stand_by(limits.LONGEST_POLL_SECONDS) or use.presses:
                    offer_at = now() + limits.DONE_SHOWING_SECONDS
                if use.presses:
                    interval.ask_until = max(interval.ask_until, now() + limits.ASK_SECONDS)
                if now() > interval.ask_until:
                    raise TimeoutError
                # We cannot watch the user while searching, so search only on a still picture.
                if screen and (latest is None or differ(latest, screen.window.image)):
                    latest, lull_at = screen.window.image, now() + limits.LULL_SECONDS
                is_due = now() > lull_at or (
                    now() > offer_at and watcher.finder.phase is not Phase.KEEPING
                )
                if is_due and sight.position is None:
                    lull_at = math.inf
                    watcher.search()
                if now() > offer_at:
                    if (watcher.board and not had_board) or between.next_way(screen, sight):
                        return
                    offer_at = now() + limits.SEARCH_SECONDS
