"""A run's journal as one self-contained HTML page."""

import base64
import html
import time
from collections.abc import Callable
from importlib import resources
from itertools import pairwise
from pathlib import Path
from string import Template
from typing import Any

from bot.engine.events import Event, Tally
from bot.errors import Exit
from bot.files import images
from bot.files.texts import printable
from bot.games import profiles, registry
from bot.games.recognise import recognise
from bot.runs import charts, journal
from bot.vision.annotate import annotated
from bot.vision.reading import Reader
from solver.errors import BadInput

VERDICTS = {Exit.DONE: "Done", Exit.COULD_NOT: "Failed", Exit.STOPPED: "Stopped"}
NO_END = "the journal has no end: the run is still going, or was killed"


def page(folder: Path, warn: Callable[[str], None]) -> str:
    events = [event for event in journal.events(folder) if event["event"] != "move"]
    if not events or events[0]["event"] != "start":
        raise BadInput(f"{folder / journal.NAME} holds no run; name another run's folder")
    start, last, tally = events[0], events[-1], Tally.of(events)
    game = registry.load(str(start.get("game")))
    reader = game.reader(profiles.find(game.name, start.get("profile"), warn))
    games = [event for event in events if event["event"] in ("win", "loss", "abandoned")]
    minutes = _minutes_played(events)
    won_at = [at for at, event in zip(minutes, events, strict=True) if event["event"] == "win"]
    ended = last["event"] == "end"
    verdict = VERDICTS.get(last.get("status", -1), "Unfinished")
    figures = {
        "wins": f"{tally.wins} of {tally.goal}",
        "lost": tally.losses,
        "abandoned": tally.abandoned,
        "incidents": tally.incidents,
        "seconds a win": f"{tally.seconds_a_win:.1f}" if tally.wins else "-",
        f"{game.unit} a win": f"{tally.winning_moves / tally.wins:.1f}" if tally.wins else "-",
    }
    incidents = [event for event in events if event["event"] == "incident" or "frame" in event]

    def per_game(key: str) -> str:
        values = [(each.get(key, 0), each["event"]) for each in games]
        return charts.bars(values, "game (red: not won)")

    template = resources.files(__package__).joinpath("report.html").read_text("utf-8")
    return Template(template).substitute(
        title=_text(game.title),
        run=_text(f"{_clock(start, '%Y-%m-%d %H:%M')}, run {folder.resolve().name}"),
        verdict=verdict,
        verdict_class=verdict.lower(),
        reason=_text(last.get("reason") if ended else NO_END),
        figures="".join(f"<div><dt>{k}</dt><dd>{v}</dd></div>" for k, v in figures.items()),
        charts_hidden="" if games else "hidden",
        wins_chart=charts.staircase(won_at, minutes[-1], "minutes of play"),
        unit=game.unit.capitalize(),
        moves_chart=per_game("moves"),
        seconds_chart=per_game("seconds"),
        incidents="\n".join(_incident(each, folder, reader) for each in incidents)
        or "<p>None.</p>",
    )


def _minutes_played(events: list[Event]) -> list[float]:
    """The clock at each event. It stands still between a stop and its `--resume`."""
    minutes = [0.0]
    for earlier, later in pairwise(events):
        gap = 0 if later["event"] == "start" else later.get("time", 0) - earlier.get("time", 0)
        minutes.append(minutes[-1] + max(gap, 0) / 60)
    return minutes


def _incident(event: Event, folder: Path, reader: Reader[Any]) -> str:
    words = event.get("message") or f"the last frame: {event.get('reason')}"
    caption = f"<figcaption><b>{_clock(event, '%H:%M:%S')}</b> {_text(words)}</figcaption>"
    try:
        # Only the name, so that a journal cannot draw a file from elsewhere into the page.
        frame = images.load(folder / Path(str(event["frame"])).name)
    except (KeyError, BadInput):
        return f'<figure>{caption}<p class="quiet">No frame was kept.</p></figure>'
    picture = images.png(annotated(frame, recognise(frame, {"": reader})[1]))
    source = f"data:image/png;base64,{base64.b64encode(picture).decode()}"
    return f'<figure>{caption}<img alt="{_text(event["frame"])}" src="{source}"></figure>'


def _clock(event: Event, form: str) -> str:
    return time.strftime(form, time.localtime(event.get("time", 0)))


def _text(value: object) -> str:
    return html.escape(printable(str(value)))
