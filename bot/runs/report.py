"""A run's journal as one self-contained HTML page."""

import base64
import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from html import escape
from importlib import resources
from itertools import pairwise, starmap
from pathlib import Path
from string import Template
from typing import Any

from bot.engine.events import (
    End,
    Event,
    Found,
    GameOver,
    Incident,
    Move,
    Note,
    Paused,
    Press,
    Start,
    Waiting,
    Win,
)
from bot.files import images, pages
from bot.files.pages import text
from bot.games import profiles, registry
from bot.games.recognise import recognise
from bot.games.wordle.game import Wordle
from bot.runs import history, journal, recording, timeline
from bot.runs.rounds import TILE_COLOURS, Round, rounds_in
from bot.runs.wording import clock, date, duration
from bot.vision.annotate import annotated
from bot.vision.reading import Reader
from solver.errors import BadInput
from solver.wording import in_digits
from templates.pixels import Pixels

ROUNDS_SHOWN = 100


def write(run: Path, warn: Callable[[str], None], out: Path | None = None) -> Path:
    """Write the page of a run or a zip beside that, or to the file or folder `out`. Says where."""
    with recording.opened(run) as folder:
        is_zip = run.is_file() and run.name != journal.NAME
        usual = run.with_name(f"{run.name}.html") if is_zip else folder / "report.html"
        target = out / "report.html" if out and out.is_dir() else out or usual
        own = (file for file in folder.iterdir() if file.suffix in pages.STORED_SUFFIXES)
        pages.check_target(target, "--out", [run, *own])
        pages.write(target, _page(folder, warn).encode(), "--out")
    return target


def _page(folder: Path, warn: Callable[[str], None]) -> str:
    run = history.load(folder)
    events = [event for event in run.events if not isinstance(event, Move)]
    if not (events and run.start.game):
        raise BadInput(f"{folder / journal.NAME} holds no run; name another run's folder")
    if run.warning:
        warn(run.warning)
    game, tally = registry.load(run.start.game), run.tally
    reader = profiles.reader_of(game, run.editions(warn))
    games = [event for event in events if isinstance(event, GameOver)]
    minutes = _minutes_played(events)
    won_at = [at for at, event in zip(minutes, events, strict=True) if isinstance(event, Win)]
    verdict, reason = run.ending
    figures = {
        "wins": run.wins,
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
    body = Template(template).substitute(
        run=text(f"{date(run.began)}, run {folder.resolve().name}"),
        verdict=verdict,
        verdict_class=verdict.lower(),
        reason=text(reason),
        figures="".join(f"<div><dt>{k}</dt><dd>{v}</dd></div>" for k, v in figures.items()),
        rounds=_rounds(game, rounds_in(run.events)) if isinstance(game, Wordle) else "",
        charts_hidden="" if games else "hidden",
        wins_chart=staircase(won_at, minutes[-1], "minutes of play"),
        unit=game.unit.capitalize(),
        moves_chart=per_game("moves"),
        seconds_chart=per_game("seconds"),
        incidents="\n".join(_incident(*each, reader) for each in run.frames()) or "<p>None.</p>",
        presses=_presses([event for event in events if isinstance(event, Press)]),
        waits=_waits(events),
        timeline=timeline.section(folder, warn),
        screen=_screen(folder),
    )
    return pages.page(game.title, body)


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
            f'<b style="background: {TILE_COLOURS.get(mark)}">{text(letter)}</b>'
            for letter, mark in zip(word.upper(), marks, strict=False)
        )
        return f'<div title="{text(word)}={text(marks)}">{"".join(tiles)}</div>'

    boards = "".join(
        f"<li>{''.join(starmap(row, each.rows))}<p>{text(each.upshot(game))}</p></li>"
        for each in played[-ROUNDS_SHOWN:]
    )
    title = f"The last {ROUNDS_SHOWN} games" if len(played) > ROUNDS_SHOWN else "Words"
    return f'<h2>{title}</h2><ol class="rounds">{boards}</ol>' if played else ""


def _waits(events: list[Event]) -> str:
    """A wait lasts until the next event that is more than a remark."""
    turns = [event for event in events if not isinstance(event, Note | Incident | Found)]
    lines = [
        f"<li><b>{clock(one.time)}</b> for {duration(max(other.time - one.time, 0))}: "
        f"{text(one.reason)}</li>"
        for one, other in pairwise(turns)
        if isinstance(one, Paused | Waiting) and one.reason and not isinstance(other, Start)
    ]
    return f"<ul>{''.join(lines)}</ul>" if lines else "<p>None.</p>"


def _screen(folder: Path) -> str:
    """A bug report may hold the user's screen, and they must be able to see all that it holds."""
    with suppress(BadInput):
        source = pages.source_of(images.load(folder / "screen.png"))
        return f'<h2>The screen</h2><img alt="screen.png" src="{source}">'
    return ""


def _presses(presses: list[Press]) -> str:
    times = defaultdict[tuple[str, str], list[Press]](list)
    for press in presses:
        times[press.what, press.why].append(press)
    lines = (
        f"<li><b>{text(what)}</b>, as {text(why)}: {in_digits(len(each), 'time')}, "
        f"first at {clock(each[0].time)} and last at {clock(each[-1].time)}</li>"
        for (what, why), each in times.items()
    )
    return f"<ul>{''.join(lines)}</ul>" if presses else "<p>Nothing.</p>"


def _incident(event: Incident | End, frame: Pixels | None, reader: Reader[Any]) -> str:
    words = event.message if isinstance(event, Incident) else f"the last frame: {event.reason}"
    caption = f"<figcaption><b>{clock(event.time)}</b> {text(words)}</figcaption>"
    if frame is None:
        left_out = f"{event.frame} is missing, or left out since it may show other windows."
        remark = text(left_out) if event.frame else "No frame was kept."
        return f'<figure>{caption}<p class="quiet">{remark}</p></figure>'
    picture = images.png(annotated(frame, recognise(frame, {"": reader})[1]))
    source = f"data:image/png;base64,{base64.b64encode(picture).decode()}"
    return f'<figure>{caption}<img alt="{text(event.frame)}" src="{source}"></figure>'


# Two small SVG charts, so that the report needs no network.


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
