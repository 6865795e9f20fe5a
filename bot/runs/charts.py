"""Two small SVG charts, so that the report needs no script and no network."""

import math
from collections.abc import Sequence
from html import escape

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
