"""A run as its user sees it: a live line while it lasts, and a summary at the end."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.live import Live
from rich.panel import Panel
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from bot.cli import output
from bot.engine.events import Event, Tally
from bot.errors import Exit
from bot.files.texts import printable

VERDICTS = {
    Exit.DONE: ("DONE", "green"),
    Exit.COULD_NOT: ("FAILED", "red"),
    Exit.STOPPED: ("STOPPED", "yellow"),
}


class Display:
    def __init__(self, title: str, unit: str, tally: Tally, *, json: bool) -> None:
        self._title, self._unit, self._tally, self._json = title, unit, tally, json
        self._doing = ""

    @contextmanager
    def live(self) -> Iterator[None]:
        if self._json or not output.out.is_terminal:
            yield
            return
        with Live(console=output.out, get_renderable=self._status, transient=True):
            yield

    def show(self, event: Event) -> None:
        if self._json:
            output.record(event)
        say = output.note if self._json else output.say
        match event["event"]:
            case "waiting":
                self._doing = "waiting for a board"
                say(f"Waiting up to {event['seconds']:.0f} s for {self._title}.")
            case "plan":
                steps = (f"{number:3}. {step}" for number, step in enumerate(event["steps"], 1))
                say("\n".join([f"On screen: {event['board'] or 'an empty board'}", *steps]))
            case "game" | "move":
                self._doing = event.get("move", "thinking")
            case "win":
                self._doing = "starting a new game"
                say(
                    f"Win {event['wins']} of {self._tally.goal}: {event['moves']} {self._unit} in "
                    f"{event['seconds']:.1f} s{self._time_left()}"
                )
            case "loss" | "abandoned":
                say(
                    f"Game {'lost' if event['event'] == 'loss' else 'abandoned'}: "
                    f"{event.get('reason', event['board'])}",
                    "yellow",
                )
            case "incident":
                say(f"  {event['message']}", "dim")
            case "paused":
                self._doing = "paused"
                say("Paused, for you have the mouse. Leave it still for 3 s to go on.", "yellow")
            case "resumed":
                self._doing = "looking again"
                say("Going on.")

    def summarise(self, end: Event, remarks: list[str]) -> None:
        tally = self._tally
        verdict, colour = VERDICTS[end["status"]]
        lines = [
            f"{verdict}: {end['reason']}",
            f"{tally.wins} of {tally.goal} wins; {tally.losses} lost, {tally.abandoned} abandoned; "
            f"incidents: {tally.incidents}",
        ]
        if tally.wins:
            mean = tally.winning_moves / tally.wins
            lines.append(f"{tally.seconds_a_win:.1f} s and {mean:.1f} {self._unit} a win")
        console = output.err if self._json else output.out
        text = Text(printable("\n".join(lines)))
        text.stylize(f"bold {colour}", 0, len(lines[0]))
        if console.is_terminal:
            console.print(Panel(text, border_style=colour, expand=False), soft_wrap=False)
        else:
            console.print(text)
        for remark in remarks:  # outside the box, where a path is not broken across lines
            console.print(Text(printable(remark)))

    def _time_left(self) -> str:
        left = self._tally.seconds_left
        if not left:
            return ""
        return f", about {left:.0f} s to go" if left < 90 else f", about {left / 60:.0f} min to go"

    def _status(self) -> Table:
        tally = self._tally
        pace = f", {tally.seconds_a_win:.1f} s each" if tally.wins else ""
        row = Table.grid(padding=(0, 1))
        row.add_row(
            ProgressBar(tally.goal, tally.wins, width=20),
            Text(f"{tally.wins}/{tally.goal} wins{pace}{self._time_left()}", no_wrap=True),
            Text(self._doing, "dim", no_wrap=True, overflow="ellipsis"),
        )
        return row
