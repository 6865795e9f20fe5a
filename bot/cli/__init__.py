"""The `charlatan` command. Verbs import OpenCV and the like only when run, so --help is instant."""

import atexit
import gc
import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from bot.cli import (
    bench,
    calibrate,
    demo,
    diagnose,
    flags,
    output,
    play,
    profile,
    read,
    review,
    solve,
    windows,
)
from bot.errors import CouldNot, Exit, StoppedByUser
from bot.files.texts import printable
from solver.errors import BadInput


class Commands(TyperGroup):
    """Typer's usage errors quote arguments as they were typed, terminal escapes and all."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        with _printable_errors():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        with _printable_errors():
            return super().invoke(ctx)


@contextmanager
def _printable_errors() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the class is Click's or Typer's own, by Typer's version
        if isinstance(message := getattr(error, "message", None), str):
            vars(error)["message"] = printable(message)
        raise


app = typer.Typer(
    cls=Commands,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # Rich's boxes would double the time that --help takes
)
app.command()(windows.app)
app.command()(demo.demo)
app.command()(play.play)
app.command()(play.coach)
app.command()(calibrate.calibrate)
app.command()(read.read)
app.add_typer(profile.commands, name="profile")
# A position may begin with "-", an empty column.
app.command(context_settings={"ignore_unknown_options": True})(solve.solve)
app.command()(review.review)
app.command()(bench.bench)
app.command()(bench.soak)
app.command()(demo.practice)
app.command()(diagnose.doctor)
# Whatever follows the game's name is the game's own.
app.command(context_settings={"allow_interspersed_args": False})(windows.host)
app.command()(diagnose.report)
app.command()(diagnose.replay)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        output.say(f"charlatan {version('charlatan-bot')}")
        raise typer.Exit


@app.callback()
def charlatan(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Play puzzle games by looking at the screen. Start with: charlatan demo"""


def main() -> None:
    # Imports leave little garbage, and searching them for it takes a tenth of a short command.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a legacy code page lacks most names
    if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")  # Windows assumes cp1252
    # Unwinding, unlike dying, releases the mouse button and closes what we opened.
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and (name == "SIGINT" or signal.getsignal(number) != signal.SIG_IGN):
            signal.signal(number, signal.default_int_handler)
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    # On pictures this small, further threads only spin, and take that time from the game.
    for library in ("OPENCV_FOR_THREADS_NUM", "OPENBLAS_NUM_THREADS"):
        os.environ.setdefault(library, "1")
    arguments = sys.argv[1:]
    if sys.platform == "win32":
        arguments = [each for argument in arguments for each in flags.expand(argument)]
    try:
        app(arguments, prog_name="charlatan")
    except BadInput as error:
        output.fail(str(error), Exit.BAD_INPUT)
    except (CouldNot, OSError) as error:
        output.fail(str(error), Exit.COULD_NOT)
    except (StoppedByUser, KeyboardInterrupt):
        sys.exit(Exit.STOPPED)
