"""From "Coach me" until the coach is stopped."""

from typing import Any, cast

from bot.app import outlines, words
from bot.app.drafts import Draft
from bot.app.job import Job, StripText
from bot.app.preferences import Preferences
from bot.desktop import hotkeys
from bot.desktop.protocol import Desktop
from bot.engine import events
from bot.errors import CouldNot, Exit
from bot.games.game import Game
from bot.games.wordle.game import Wordle
from bot.jobs.coach import Coach
from bot.runs.rounds import Round
from bot.session import open_session
from solver.search import Status
from solver.wording import in_digits

HEADLINES = {Status.UNSOLVABLE: "Lost", Status.GAVE_UP: "No win found yet"}


class CoachJob(Job):
    def __init__(self, no_cheat: bool, preferences: Preferences, likely: str | None) -> None:
        super().__init__(preferences, preferences.games(likely))
        self._no_cheat = no_cheat
        self.hides_move = preferences.hide_move
        self._eraser: outlines.Eraser | None = None
        self._hint: events.Hint | None = None
        """The latest, for as long as it holds."""
        self._game: Game[Any] | None = None
        self.finished: tuple[Wordle, Round] | None = None
        """The last Wordle that was coached to its end."""

    def status(self) -> StripText:
        hint, toggle = self._hint, "Show move" if self.hides_move else "Hide move"
        if hint is None:
            doing = words.sentence(self.doing).removesuffix(".")
            return StripText("Coach", None, "", doing, self.waiting, toggle)
        is_lost = hint.status == Status.UNSOLVABLE
        if self.hides_move or not hint.words:
            note = "Stop to review it" if hint.is_over and self.finished else ""
            verdict = words.sentence(hint.verdict)
            return StripText(_headline(hint), None, note, verdict, is_lost, toggle)
        if hint.guess:
            likeliest = f"Likeliest: {' '.join(hint.likeliest or ()).upper()}"
            return StripText(hint.words, None, _headline(hint), likeliest, False, toggle)
        note = "from orange to blue" if hint.put and not self._hosted else ""
        return StripText(_headline(hint), None, note, words.move(hint), False, toggle)

    def bars_to_show(self) -> list[outlines.Bar]:
        """From now on these are painted out of the coach's captures."""
        hint = None if self.hides_move or self._hosted else self._hint
        bars = outlines.bars(hint) if hint else []
        if self._eraser:
            self._eraser.expect([box for box, _ in bars])
        return bars

    def toggle(self) -> None:
        self.hides_move = not self.hides_move

    def watch(self) -> Draft | None:
        """Returns once it is stopped, or with a calibration to confirm. Raises `CouldNot`."""
        chosen, requests = self._preferences, self.requests
        with (
            hotkeys.listening(self.toggle, self.cancel, (), self.warnings.append) as warnings,
            open_session(requests) as session,
        ):
            self.warnings += warnings
            # The coach leaves the pointer alone, even to wake a game that has come back blank.
            if isinstance(seen := self._which_game(session, lambda to: None), Draft):
                return seen
            assert seen.game
            game, warn = chosen.load_game(seen.game, no_cheat=self._no_cheat), self.warnings.append
            self._game = game
            coach = Coach(game, chosen.profile or None, [self._hear], warn, requests=requests)
            self._await_place(session.desktop)
            game.progress = self._preparing
            game.prepare()
            self._eraser = outlines.Eraser(session.desktop)
            end = coach.watch(cast(Desktop, self._eraser))
        if end.status is not Exit.STOPPED:
            raise CouldNot(end.reason)
        return None

    def _hear(self, event: events.Event) -> None:
        match event:
            case events.Hint():
                self._hint = event
                if isinstance(self._game, Wordle) and event.is_over and "?" not in event.board:
                    self.finished = self._game, Round(event.board, None, event.rows)
            case events.Found():  # the game has moved, and the outlines would lie over its cards
                self._note_place(event)
                self._hint, self.doing, self.waiting = None, "Looking at the board…", False
            case events.Waiting(reason=reason):
                self._hint, self.doing, self.waiting = None, reason, True


def _headline(hint: events.Hint) -> str:
    if hint.left is not None:
        return "Round over" if hint.is_over else f"{in_digits(hint.left, 'word')} left"
    if hint.moves_left is not None:
        return f"{in_digits(hint.moves_left, 'move')} to win" if hint.moves_left else "Won"
    return HEADLINES[Status(hint.status or "")]
