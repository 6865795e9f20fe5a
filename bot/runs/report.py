"""A run's journal as one self-contained HTML page."""

import base64
import html
import os
import time
import webbrowser
from collections import defaultdict
from collections.abc import Callable
from importlib import resources
from itertools import pairwise
from pathlib import Path
from string import Template
from typing import Any

from bot.engine.events import End, Event, GameOver, Incident, Move, Press, Start, Win
from bot.errors import CouldNot, Exit
from bot.files import home, images
from bot.files.texts import printable
from bot.games import profiles, registry
from bot.games.recognise import recognise
from bot.runs import charts, history, journal
from bot.vision.annotate import annotated
from bot.vision.reading import Reader
from solver.errors import BadInput
from solver.wording import in_digits
from templates.pixels import Pixels

VERDICTS = {Exit.DONE: "Done", Exit.COULD_NOT: "Failed", Exit.STOPPED: "Stopped"}
STORED_SUFFIXES = (".jsonl", ".json", ".png")
NO_END = "the journal has no end: the run is still going, or was killed"


def write(folder: Path, warn: Callable[[str], None], out: Path | None = None) -> Path:
    """Write a run's page into its folder, or else to the file or folder `out`, and say where."""
    text = _page(folder, warn)
    target = out / "report.html" if out and out.is_dir() else out or folder / "report.html"
    try:
        if _is_stored_file(target, folder):
            raise BadInput(
                f"{target} would replace a file of a run, or a profile; give --out another name, "
                "such as report.html"
            )
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(text, encoding="utf-8")
    except OSError as error:
        raise CouldNot(
            f"cannot write {target}: {error.strerror}", "choose a place with --out"
        ) from None
    return target


def _is_stored_file(target: Path, run: Path) -> bool:
    """Whether this is, or may yet be, one of Charlatan's own files, by whatever link or name."""
    place = Path(os.path.realpath(target))
    is_ours = place.is_relative_to(home.home().resolve()) or (place.parent / journal.NAME).exists()
    if is_ours and place.suffix.lower() in STORED_SUFFIXES:
        return True
    own = (file for file in run.iterdir() if file.suffix in STORED_SUFFIXES and file.exists())
    return place.exists() and any(map(place.samefile, own))


def show(page: Path) -> bool:
    """Open a page in the user's browser, and say whether one started."""
    return webbrowser.open(page.resolve().as_uri())


def _page(folder: Path, warn: Callable[[str], None]) -> str:
    run = history.load(folder)
    events = [event for event in run.events if not isinstance(event, Move)]
    if not (events and run.start.game):
        raise BadInput(f"{folder / journal.NAME} holds no run; name another run's folder")
    if run.warning:
        warn(run.warning)
    game, last, tally = registry.load(run.start.game), events[-1], run.tally
    try:
        reader = game.reader(profiles.find(game.name, run.start.profile, warn))
    except BadInput:  # the name is damaged
        reader = game.reader(None)
    games = [event for event in events if isinstance(event, GameOver)]
    minutes = _minutes_played(events)
    won_at = [at for at, event in zip(minutes, events, strict=True) if isinstance(event, Win)]
    verdict, reason = (
        (VERDICTS.get(last.status, "Failed"), last.reason)
        if isinstance(last, End)
        else ("Unfinished", NO_END)
    )
    figures = {
        "wins": f"{tally.wins} of {run.goal}",
        "lost": tally.losses,
        "abandoned": tally.abandoned,
        "incidents": tally.incidents,
        "seconds a win": f"{tally.seconds_a_win:.1f}" if tally.wins else "-",
        f"{game.unit} a win": f"{tally.winning_moves / tally.wins:.1f}" if tally.wins else "-",
    }

    def per_game(key: str) -> str:
        values = [(getattr(each, key), each.as_json()["event"]) for each in games]
        return charts.bars(values, "game (red: not won)")

    template = resources.files(__package__).joinpath("report.html").read_text("utf-8")
    return Template(template).substitute(
        title=_text(game.title),
        run=_text(f"{_clock(events[0], '%Y-%m-%d %H:%M')}, run {folder.resolve().name}"),
        verdict=verdict,
        verdict_class=verdict.lower(),
        reason=_text(reason),
        figures="".join(f"<div><dt>{k}</dt><dd>{v}</dd></div>" for k, v in figures.items()),
        charts_hidden="" if games else "hidden",
        wins_chart=charts.staircase(won_at, minutes[-1], "minutes of play"),
        unit=game.unit.capitalize(),
        moves_chart=per_game("moves"),
        seconds_chart=per_game("seconds"),
        incidents="\n".join(_incident(*each, reader) for each in run.frames()) or "<p>None.</p>",
        presses=_presses([event for event in events if isinstance(event, Press)]),
    )


def _minutes_played(events: list[Event]) -> list[float]:
    """The clock at each event. It stands still between a stop and its `--resume`."""
    minutes = [0.0]
    for earlier, later in pairwise(events):
        gap = 0 if isinstance(later, Start) else later.time - earlier.time
        minutes.append(minutes[-1] + max(gap, 0) / 60)
    return minutes


def _presses(presses: list[Press]) -> str:
    times = defaultdict[tuple[str, str], list[Press]](list)
    for press in presses:
        times[press.what, press.why].append(press)
    lines = (
        f"<li><b>{_text(what)}</b>, as {_text(why)}: {in_digits(len(each), 'time')}, "
        f"first at {_clock(each[0], '%H:%M:%S')} and last at {_clock(each[-1], '%H:%M:%S')}</li>"
        for (what, why), each in times.items()
    )
    return f"<ul>{''.join(lines)}</ul>" if presses else "<p>Nothing.</p>"


def _incident(event: Incident | End, frame: Pixels | None, reader: Reader[Any]) -> str:
    words = event.message if isinstance(event, Incident) else f"the last frame: {event.reason}"
    caption = f"<figcaption><b>{_clock(event, '%H:%M:%S')}</b> {_text(words)}</figcaption>"
    if frame is None:
        left_out = f"{event.frame} is missing, or left out since it may show other windows."
        remark = _text(left_out) if event.frame else "No frame was kept."
        return f'<figure>{caption}<p class="quiet">{remark}</p></figure>'
    picture = images.png(annotated(frame, recognise(frame, {"": reader})[1]))
    source = f"data:image/png;base64,{base64.b64encode(picture).decode()}"
    return f'<figure>{caption}<img alt="{_text(event.frame)}" src="{source}"></figure>'


def _clock(event: Event, form: str) -> str:
    return time.strftime(form, time.localtime(event.time))


def _text(value: object) -> str:
    return html.escape(printable(str(value)))
