"""A run as its user sees it in a terminal: a live line while it lasts, and a summary at the end."""

import atexit
import os
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from rich.live import Live
from rich.panel import Panel
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from bot.cli import output
from bot.desktop import hotkeys
from bot.desktop.offscreen import OffscreenDesktop
from bot.desktop.protocol import Desktop
from bot.engine import events
from bot.errors import Exit
from bot.files.texts import printable
from bot.games.game import Game
from bot.games.wordle.game import Wordle
from bot.jobs.run import Result, Run, Settings
from bot.runs.rounds import Round
from bot.runs.wording import STAY, duration, needs_its_player

VERDICTS = {
    Exit.DONE: ("DONE", "green"),
    Exit.COULD_NOT: ("FAILED", "red"),
    Exit.BAD_INPUT: ("FAILED", "red"),
    Exit.STOPPED: ("STOPPED", "yellow"),
}


class Display:
    """The front end of `play`, `demo` and `bench --live`."""

    def __init__(self, game: Game[Any], settings: Settings, *, json: bool) -> None:
        self._game, self._json = game, json
        self._say = output.note if json else output.say
        self._doing = ""
        self._key_warnings: list[str] = []
        self._is_live = not json and output.out.is_terminal
        self.run = Run(game, settings, [self._show], self._warn)
        with output.progress("Preparing, once for these words") as progress:
            self.run.prepare(progress)

    def play(self, desktop: Desktop | None = None) -> Result:
        with self._live(), self._listening_for_keys(desktop) as self._key_warnings:
            result = self.run.play(desktop)
        if result.left_running:  # Python's own exit could wait for that thread, or crash it
            atexit.register(os._exit, result.status)
        if not self.run.settings.dry_run:
            self._summarise(result)
        elif result.status is not Exit.DONE:
            output.error(result.reason)
        return result

    def _listening_for_keys(self, desktop: Desktop | None) -> AbstractContextManager[list[str]]:
        if self.run.settings.dry_run or isinstance(desktop, OffscreenDesktop):
            return nullcontext([])
        keys = self._game.next_keys()
        return hotkeys.listening(self.run.toggle_pause, self.run.cancel, keys, self._warn)

    def _live(self) -> AbstractContextManager[object]:
        if not self._is_live:
            return nullcontext()
        return Live(console=output.out, get_renderable=self._status, transient=True)

    def _warn(self, text: str) -> None:
        if self._is_live:  # only its own console can print above the live line
            output.say(f"Warning: {text}", "yellow")
        else:
            output.warn(text)

    def _show(self, event: events.Event) -> None:
        if self._json:
            output.record(event.as_json())
        say, game = self._say, self._game
        match event:
            case events.Start():  # not sooner: a run that is refused needs no keys
                for warning in self._key_warnings:
                    self._warn(f"{warning}.")
                if needs_its_player(self.run.tally) and not (
                    event.practice or self.run.settings.dry_run
                ):
                    say(STAY)
            case events.Waiting(seconds=seconds, reason=reason):
                self._doing = reason or "waiting for a board"
                what = f": {reason}" if reason else f" for {game.title}"
                say(f"Waiting up to {duration(seconds)}{what}.")
            case events.Counter(win_count=count, goal=goal) if goal and not self.run.tally.wins:
                say(f"The game's WIN COUNT is {count}; playing for {goal} more.")
            case events.Plan(board=board, steps=steps):
                lines = (f"{number:3}. {step}" for number, step in enumerate(steps, 1))
                say("\n".join([f"On screen: {board or 'an empty board'}", *lines]))
            case events.Game():
                self._doing = "thinking"
            case events.Move(move=move):
                self._doing = move
            case events.Win():
                self._doing = "starting a new game"
                say(
                    f"Win {event.wins} of {event.goal}: {event.moves} {game.unit} in "
                    f"{event.seconds:.1f} s{self._time_left()}"
                )
            case events.Loss() | events.Abandoned():
                how = "lost" if isinstance(event, events.Loss) else "abandoned"
                say(f"Game {how}: {event.reason or event.board}", "yellow")
            case events.Press(what=what, why=why):
                say(f"  pressed {what}, as {why}", "dim")
            case events.Note(message=message, safe_to_leave=True):
                say(f"{message.capitalize()}.", "bold green")
            case events.Note(message=message):
                say(message)
            case events.Incident(kind=kind, message=message) if kind is not events.Trouble.HIDDEN:
                say(f"  {message}", "dim")
            case events.Paused(cause=events.Cause.REQUEST):
                self._doing = "paused"
                say(f"Paused. Press {hotkeys.PAUSE} to go on.", "yellow")
            case events.Paused(reason=reason, seconds=seconds):
                self._doing = f"paused: {reason}"
                limit = f", waiting up to {duration(seconds)}" if seconds else ""
                say(f"Paused{limit}: {reason}.", "yellow")
            case events.Resumed():
                self._doing = "looking again"
                say("Going on.")

    def _summarise(self, result: Result) -> None:
        tally = result.tally
        verdict, colour = VERDICTS[result.status]
        lines = [f"{verdict}: {result.reason}"]
        if tally.goal:
            lines.append(
                f"{tally.wins} of {tally.goal} wins; {tally.losses} lost, "
                f"{tally.abandoned} abandoned; incidents: {tally.incidents}"
            )
        if tally.wins:
            mean = tally.winning_moves / tally.wins
            lines.append(f"{tally.seconds_a_win:.1f} s and {mean:.1f} {self._game.unit} a win")
        console = output.err if self._json else output.out
        if console.is_terminal:
            text = Text(printable("\n".join(lines)))
            text.stylize(f"bold {colour}", 0, len(lines[0]))
            console.print(Panel(text, border_style=colour, expand=False), soft_wrap=False)
        else:
            self._say("\n".join(lines))
        # Outside the box, where a path is not broken across lines.
        if result.frame:
            self._say(f"The last frame: {result.frame}")
        if result.folder:
            self._say(f"The journal, for `charlatan report`: {result.folder}")
            if result.status is not Exit.DONE and tally.wins and not self.run.settings.practice:
                self._say("To go on from this count, run the same command with --resume.")
        if isinstance(self._game, Wordle) and (played := Round.last_in(tally)):
            if result.folder:
                self._say("To see how well the last game was played: charlatan review wordle --run")
            self._say("")
            for word, marks in played.rows:
                output.tiles(console, word, marks)
            self._say(played.upshot(self._game), "bold")

    def _time_left(self) -> str:
        left = self.run.tally.seconds_left
        return f", about {duration(left)} to go" if left else ""

    def _status(self) -> Table:
        tally = self.run.tally
        pace = f", {tally.seconds_a_win:.1f} s each" if tally.wins else ""
        row = Table.grid(padding=(0, 1))
        row.add_row(
            ProgressBar(tally.goal, tally.wins, width=20),
            Text(f"{tally.wins}/{tally.goal} wins{pace}{self._time_left()}", no_wrap=True),
            Text(printable(self._doing), "dim", no_wrap=True, overflow="ellipsis"),
        )
        return row
