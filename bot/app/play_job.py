"""From the goal that the user sets to the end of the run."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from bot.app import survey, words
from bot.app.drafts import Draft
from bot.app.job import Job, StripText
from bot.app.preferences import Preferences
from bot.desktop import hotkeys, system
from bot.desktop.real import practice_desktop
from bot.engine import events
from bot.games import registry
from bot.games.game import Game, key_names
from bot.jobs.run import Result, Run, Settings, practice_window
from bot.runs.wording import duration, needs_its_player
from bot.session import open_session
from solver.errors import BadInput
from solver.wording import in_digits

DEMO_WINS = 2


class Aim(StrEnum):
    ACHIEVEMENT = "achievement"
    NO_CHEAT = "no-cheat"
    WINS = "wins"
    RESUME = "resume"
    DEMO = "demo"


@dataclass(frozen=True)
class Goal:
    aim: Aim = Aim.ACHIEVEMENT
    wins: int = 1
    """For `Aim.WINS`."""
    no_cheat: bool = False
    game: str = ""
    """The one that the user saw named. With none, it is any card game that suits the aim."""

    def games(self, chosen: Preferences, likely: str | None) -> list[str]:
        """Those to look for. A Wordle that merely comes into view may be the day's only puzzle."""
        if self.game or chosen.game:
            return [self.game or chosen.game]
        cards = [game for game in map(registry.load, chosen.games(likely)) if game.has_cards]
        return [game.name for game in cards if not self.no_cheat or game.takes("no_cheat")]

    def settings(self, game: Game[Any], win_count: int | None, chosen: Preferences) -> Settings:
        common: dict[str, Any] = {"profile": chosen.profile or None, "pace": chosen.pace}
        match self.aim:
            case Aim.DEMO:
                return Settings(DEMO_WINS, practice=True)
            case Aim.RESUME:
                return Settings(resume=True, **common)
            case Aim.WINS:
                return Settings(self.wins, **common)
            case Aim.NO_CHEAT if not game.options.no_cheat:
                raise BadInput(f"{game.title} has no cheating; choose another goal")
            case Aim.NO_CHEAT:
                return Settings(1, **common)
        if game.has_counter:  # `have` holds only until the run reads the counter for itself
            return Settings(total=game.usual_goal, have=win_count or 0, **common)
        return Settings(**common)


class PlayJob(Job):
    def __init__(self, goal: Goal, preferences: Preferences, likely: str | None) -> None:
        super().__init__(preferences, goal.games(preferences, likely))
        self.goal = goal
        self.run: Run | None = None

    def status(self) -> StripText:
        wins, share, time_left = "Starting", 0.0, ""
        if self.run:
            tally = self.run.tally
            done, goal = tally.progress
            wins, share = f"{done} of {in_digits(goal, 'win')}", done / max(goal, 1)
            left = tally.seconds_left
            time_left = "timing the first win" if left is None else f"about {duration(left)} left"
            if self.goal.aim is not Aim.DEMO and needs_its_player(tally):
                time_left += "\nstay for now"
            elif self.goal.aim is not Aim.DEMO and tally.is_safe_to_leave:
                time_left += "\nsafe to leave"
        doing = "Paused" if self.paused else words.sentence(self.doing).removesuffix(".")
        toggle = "Go on" if self.paused else "Pause"
        return StripText(wins, share, time_left, doing, self.waiting or self.paused, toggle)

    def toggle(self) -> None:
        self.requests.toggle_pause()

    def play(self) -> Result | Draft:
        """The run's result; or a calibration to confirm, where the game's art is new."""
        next_keys = key_names(self._preferences.next)
        with hotkeys.listening(
            self.toggle, self.cancel, next_keys, self.warnings.append
        ) as warnings:
            self.warnings += warnings
            return self._demo() if self.goal.aim is Aim.DEMO else self._play()

    def _play(self) -> Result | Draft:
        # If another run is going, this says so now, and not after a search among its moves.
        with open_session(self.requests) as session, session.desktop.reserved():
            if isinstance(seen := self._which_game(session, session.desktop.move), Draft):
                return seen
            self._await_place(session.desktop)
        assert seen.game
        game = self._preferences.load_game(seen.game, no_cheat=self.goal.no_cheat)
        settings = self.goal.settings(game, seen.win_count, self._preferences)
        result = self._begin(game, settings).play()
        self.last_shots = [] if result.left_running else survey.capture_if_possible()
        return result

    def _demo(self) -> Result:
        self.doing = "Opening a practice game…"
        game = registry.load(self._preferences.games()[0]).for_practice()
        run = self._begin(game, self.goal.settings(game, None, self._preferences))
        self._hosted = bool(system.display_obstacle())  # then it gets a screen of its own
        with practice_desktop(lambda remark: None) as (desktop, _), practice_window(game, desktop):
            self._await_place(desktop)
            return run.play(desktop)

    def _begin(self, game: Game[Any], settings: Settings) -> Run:
        self.run = Run(game, settings, [self._hear], self.warnings.append, requests=self.requests)
        self.run.prepare(self._preparing)
        return self.run

    def _hear(self, event: events.Event) -> None:
        self._locked = isinstance(event, events.Paused) and event.cause is events.Cause.LOCKED
        match event:
            case events.Found():
                self._note_place(event)
            case events.Paused(cause=events.Cause.REQUEST):
                self.doing, self.waiting = "Paused", True
            case events.Paused(reason=reason) | events.Waiting(reason=reason) if reason:
                self.doing, self.waiting = reason, True
            case events.Waiting() | events.Resumed():
                self.doing, self.waiting = "Looking at the board…", False
            case events.Game():
                self.doing, self.waiting = "Thinking…", False
            case events.Move(move=text) | events.Note(message=text):
                self.doing, self.waiting = text, False
            case events.Press(what=what):
                self.doing, self.waiting = f"Pressed {what}", False
            case events.GameOver():
                self.doing, self.waiting = "Starting a new game…", False
