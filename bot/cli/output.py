"""Everything printed goes through here, and is printed as text, never as markup."""

import errno
import json
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NoReturn

from rich.console import Console
from rich.text import Text

from bot.files.texts import printable
from bot.games.game import Progress

HOW_TO_STOP = (
    "F8 pauses. To stop: press F9, push the pointer into a corner, or press Ctrl-C in this window."
)
PROGRESS_DELAY = 1.0
PLAIN_PROGRESS_EVERY = 5.0
TILES = {"G": "black on green", "Y": "black on bright_yellow", "B": "bright_white on bright_black"}
"""By name, since a terminal with 16 colours would round a site's green to grey."""

out = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
err = Console(markup=False, highlight=False, emoji=False, soft_wrap=True, stderr=True)


def say(text: str, style: str = "") -> None:
    """A result, on standard output."""
    with _pipe():
        out.print(Text(printable(text), style))


def note(text: str, style: str = "") -> None:
    """A remark, on standard error, where it cannot spoil JSON."""
    with _pipe():
        err.print(Text(printable(text), style))


def tiles(console: Console, word: str, marks: str) -> None:
    """A row of a Wordle. Its marks are also spelt out, for those who get or see no colours."""
    row = Text(printable(word.upper()))
    if console.color_system and not console.no_color:
        letters = zip(row.plain, marks, strict=False)
        row = Text.assemble(*((f" {a} ", TILES.get(m, "reverse")) for a, m in letters))
    with _pipe():
        console.print(Text.assemble("  ", row, "  ", (printable(marks), "dim")))


def warn(text: str) -> None:
    note(f"Warning: {text}", "yellow")


def error(text: str) -> None:
    note(f"Error: {text}", "bold red")


def fail(text: str, status: int) -> NoReturn:
    error(text)
    sys.exit(status)


def ring() -> None:
    """The terminal's bell, for a user whose game hides it. Files and pipes get none."""
    (err if err.is_terminal else out).bell()


def record(fields: Mapping[str, Any]) -> None:
    with _pipe():
        print(json.dumps(fields), flush=True)


@contextmanager
def _pipe() -> Iterator[None]:
    """Windows reports a closed pipe as EINVAL. Typer ends quietly only on EPIPE."""
    try:
        yield
    except OSError as error:
        if error.errno == errno.EINVAL:
            raise BrokenPipeError(errno.EPIPE, "the pipe is closed") from error
        raise


def ask(prompt: str) -> str:
    err.print(Text(printable(prompt)), end="")
    return input()


@contextmanager
def progress(label: str) -> Iterator[Progress]:
    """Shows work that turns out to be long: a bar on a terminal, a line now and then in a log."""
    from rich.progress import BarColumn, SpinnerColumn, TimeElapsedColumn
    from rich.progress import Progress as Bar

    columns = SpinnerColumn("line"), "{task.description}", BarColumn(), TimeElapsedColumn()
    bar = Bar(*columns, console=err, transient=True, redirect_stdout=out.is_terminal)
    task = bar.add_task(label, total=None)
    due = time.monotonic() + PROGRESS_DELAY

    def show(done: int, total: int | None) -> None:
        nonlocal due
        if time.monotonic() < due:
            return
        text = f"{label}: {done / total:.0%}" if total else f"{label}: {done:,} positions"
        if err.is_terminal:
            bar.start()
            bar.update(task, description=text, completed=done, total=total)
        else:
            note(text)
            due = time.monotonic() + PLAIN_PROGRESS_EVERY

    try:
        yield show
    finally:
        if bar.live.is_started:
            bar.stop()
