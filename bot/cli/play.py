"""`play` and `coach`, for the game on the screen."""

import atexit
import os
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from bot import errors
from bot.cli import flags, output
from bot.games import registry
from bot.games.game import Options

Record = Annotated[bool, Option("--record", help="Keep the pictures of the whole run.")]


@flags.with_game_options
def play(
    game: flags.GameName,
    wins: Annotated[
        int | None, Option(min=1, metavar="N", help="Stop at this many wins (100; Wordle 1).")
    ] = None,
    total: Annotated[
        int | None, Option(min=1, metavar="N", help="Stop when the game's own WIN COUNT is N.")
    ] = None,
    have: Annotated[
        int | None,
        Option(
            min=0,
            metavar="N",
            help="WIN COUNT now, if it cannot be read. Alone, it plays on to 100.",
        ),
    ] = None,
    resume: Annotated[bool, Option("--resume", help="Go on with the unfinished run.")] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Show the plan; touch nothing.")] = False,
    profile: flags.Profile = None,
    pace: Annotated[
        int,
        Option(
            min=0,
            max=2000,
            metavar="MS",
            help="Go slower: wait at least this long before, during and after each press.",
            show_default=False,
        ),
    ] = 0,
    record: Record = False,
    *,
    options: Options,
    json: flags.Json = False,
) -> None:
    """Play the game that is on your screen. F8 pauses it, and F9 stops it."""
    from bot.cli.display import Display
    from bot.jobs.run import Settings

    rules = registry.load(game, options)
    rules.note = output.note
    settings = Settings(wins, total, have, resume, dry_run, profile, pace, record=record)
    display = Display(rules, settings, json=json)
    if display.run.earlier:
        output.note("Resuming at {} of {} wins.".format(*display.run.tally.progress))
    elif resume:
        output.note("No run to resume; starting from 0 wins.")
    if not dry_run:
        output.note(output.HOW_TO_STOP)
    result = display.play()
    if not dry_run:
        output.ring()
    raise Exit(result.status)


if TYPE_CHECKING:
    from bot.engine.events import Event, Hint


@flags.with_game_options
def coach(
    game: flags.GameName,
    profile: flags.Profile = None,
    record: Record = False,
    *,
    options: Options,
    json: flags.Json = False,
) -> None:
    """Watch you play, and give the next move. It never clicks or types."""
    from bot.jobs.coach import Coach

    rules = registry.load(game, options)
    rules.note = output.note
    watcher = Coach(
        rules, profile, [Printer(rules.title, json=json).show], output.warn, record=record
    )
    with output.progress("Preparing, once for these words") as rules.progress:
        rules.prepare()
    end = watcher.watch()
    if watcher.folder:
        output.note(f"The recording, for `charlatan report`: {watcher.folder}")
    if watcher.left_running:  # Python's own exit could wait for that thread, or crash it
        atexit.register(os._exit, end.status)
    if end.status is not errors.Exit.STOPPED:
        output.error(end.reason)
    raise Exit(end.status)


class Printer:
    """Hints go to standard output, and all else to standard error."""

    def __init__(self, title: str, *, json: bool) -> None:
        self._title, self._json = title, json
        self._was_waiting = False

    def show(self, event: "Event") -> None:
        from bot.engine import events

        match event:
            case events.Start():
                output.note(f"Watching for {self._title}. You play; Ctrl-C here stops the coach.")
            case events.Note(message=message):
                output.note(message)
            case events.Waiting(reason=reason):
                self._was_waiting = True
                output.note(f"Waiting: {reason}.", "yellow")
            case events.Hint() if self._json and not event.is_repeat:
                output.record(event.as_json())
            case events.Hint() if not self._json and (self._was_waiting or not event.is_repeat):
                self._was_waiting = False
                _say(event)


def _say(hint: "Hint") -> None:
    likeliest = " ".join(hint.likeliest or ()).upper()
    names = f" Likeliest: {likeliest}" if likeliest else ""
    output.say(f"\n{hint.verdict}{names}", "red" if hint.status == "unsolvable" else "")
    if hint.words:
        output.say(f"  {hint.words}.", "bold")
    if hint.then:
        output.say(f"  Then {hint.then}.")
