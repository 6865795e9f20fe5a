"""A run's journal as one self-contained HTML page."""

import base64
import html
import math
import os
import time
import webbrowser
from collections import defaultdict
from collections.abc import Callable, Sequence
from html import escape
from importlib import resources
from itertools import pairwise, starmap
from pathlib import Path
from string import Template
from typing import Any

from bot.engine.events import End, Event, GameOver, Incident, Move, Press, Start, Win
from bot.errors import CouldNot, Exit
from bot.files import home, images
from bot.files.texts import printable
from bot.games import profiles, registry
from bot.games.recognise import recognise
from bot.games.wordle.game import Wordle
from bot.runs import history, journal
from bot.runs.rounds import TILE_COLOURS, Round, rounds_in
from bot.vision.annotate import annotated
from bot.vision.reading import Reader
from solver.errors import BadInput
from solver.wording import in_digits
from templates.pixels import Pixels

VERDICTS = {Exit.DONE: "Done", Exit.COULD_NOT: "Failed", Exit.STOPPED: "Stopped"}
STORED_SUFFIXES = (".jsonl", ".json", ".png")
ROUNDS_SHOWN = 100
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
        reader = profiles.reader_for(game, run.start.profile, warn)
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
        return bars(values, "game (red: not won)")

    template = resources.files(__package__).joinpath("report.html").read_text("utf-8")
    return Template(template).substitute(
        title=_text(game.title),
        run=_text(f"{_clock(events[0], '%Y-%m-%d %H:%M')}, run {folder.resolve().name}"),
        verdict=verdict,
        verdict_class=verdict.lower(),
        reason=_text(reason),
        figures="".join(f"<div><dt>{k}</dt><dd>{v}</dd></div>" for k, v in figures.items()),
        rounds=_rounds(game, rounds_in(run.events)) if isinstance(game, Wordle) else "",
        charts_hidden="" if games else "hidden",
        wins_chart=staircase(won_at, minutes[-1], "minutes of play"),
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


def _rounds(game: Wordle, played: list[Round]) -> str:
    def row(word: str, marks: str) -> str:
        tiles = (
            f'<b style="background: {TILE_COLOURS.get(mark)}">{_text(letter)}</b>'
            for letter, mark in zip(word.upper(), marks, strict=False)
        )
        return f'<div title="{_text(word)}={_text(marks)}">{"".join(tiles)}</div>'

    boards = "".join(
        f"<li>{''.join(starmap(row, each.rows))}<p>{_text(each.upshot(game))}</p></li>"
        for each in played[-ROUNDS_SHOWN:]
    )
    title = f"The last {ROUNDS_SHOWN} games" if len(played) > ROUNDS_SHOWN else "Words"
    return f'<h2>{title}</h2><ol class="rounds">{boards}</ol>' if played else ""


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


# Two small SVG charts, so that the report needs no script and no network.


WIDTH, HEIGHT = 860, 190
LEFT, RIGHT, TOP, BOTTOM = 44, 16, 12, 40
PLOT_WIDTH, PLOT_HEIGHT = WIDTH - LEFT - RIGHT, HEIGHT - TOP - BOTTOM


def staircase(times: Sequence[float], end: float, x_label: str) -> str:
    """A count that rises by one at each of these times."""
    x_ticks, y_ticks = _ticks(end), _ticks(len(times), whole=True)
    stairs = "".join(
        f"H{_x(time / x_ticks[-1]):.1f}V{_y(count / y_ticks[-1]):.1f}"
        for count, time in enumerate(times, 1)
    )
    line = f'<path class="line" d="M{LEFT},{_y(0)}{stairs}H{_x(end / x_ticks[-1]):.1f}"/>'
    return _chart(line, [(tick / x_ticks[-1], tick) for tick in x_ticks], y_ticks, x_label)


def bars(values: Sequence[tuple[float, str]], x_label: str) -> str:
    """A bar for each value, styled by the class beside it."""
    y_ticks = _ticks(max((value for value, _ in values), default=0), whole=True)
    slots = max(len(values), 10)
    shapes = "".join(
        f'<rect class="{escape(kind)}" x="{_x((index + 0.1) / slots):.1f}" '
        f'y="{_y(value / y_ticks[-1]) - 1:.1f}" width="{0.8 * PLOT_WIDTH / slots:.2f}" '
        f'height="{PLOT_HEIGHT * value / y_ticks[-1] + 1:.1f}">'
        f"<title>{index + 1}: {value:g} ({escape(kind)})</title></rect>"
        for index, (value, kind) in enumerate(values)
    )
    numbers = [tick for tick in _ticks(len(values), whole=True) if 0 < tick <= len(values)]
    return _chart(shapes, [((tick - 0.5) / slots, tick) for tick in numbers], y_ticks, x_label)


def _chart(
    shapes: str, x_ticks: list[tuple[float, float]], y_ticks: list[float], label: str
) -> str:
    grid = "".join(
        f'<path class="grid" d="M{LEFT},{(y := _y(tick / y_ticks[-1])):.1f}h{PLOT_WIDTH}"/>'
        f'<text x="{LEFT - 8}" y="{y + 4:.1f}" text-anchor="end">{tick:g}</text>'
        for tick in y_ticks
    )
    axis = "".join(
        f'<text x="{_x(share):.1f}" y="{_y(0) + 17}" text-anchor="middle">{tick:g}</text>'
        for share, tick in x_ticks
    )
    caption = f'<text x="{_x(0.5)}" y="{HEIGHT - 4}" text-anchor="middle">{escape(label)}</text>'
    return f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img">{grid}{shapes}{axis}{caption}</svg>'


def _ticks(top: float, *, whole: bool = False) -> list[float]:
    """Round numbers from 0 to at least `top`."""
    top = max(top, 1 if whole else 0.1)
    power = 10.0 ** math.floor(math.log10(top / 5))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor * 5 >= top)
    step = max(step, 1) if whole else step
    return [step * index for index in range(math.ceil(top / step) + 1)]


def _x(share: float) -> float:
    return LEFT + PLOT_WIDTH * share


def _y(share: float) -> float:
    return TOP + PLOT_HEIGHT * (1 - share)
