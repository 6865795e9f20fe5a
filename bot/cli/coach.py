import atexit
import os
from typing import TYPE_CHECKING

from typer import Exit

from bot import errors
from bot.cli import flags, output
from bot.games import registry
from bot.games.game import Options

if TYPE_CHECKING:
    from bot.engine.events import Event, Hint


@flags.with_game_options
def coach(
    game: flags.GameName,
    profile: flags.Profile = None,
    *,
    options: Options,
    json: flags.Json = False,
) -> None:
    """Watch you play, and give the next move. It never clicks or types."""
    from bot.jobs.coach import Coach

    rules = registry.load(game, options)
    rules.note = output.note
    watcher = Coach(rules, profile, [Printer(rules.title, json=json).show], output.warn)
    with output.progress("Preparing, once for these words") as rules.progress:
        rules.prepare()
    end = watcher.watch()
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
