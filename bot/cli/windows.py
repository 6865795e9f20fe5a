"""`app` and `host`, which open a window and stay until it is closed."""

import re
from typing import Annotated

from typer import Argument, Exit, Option

from bot.cli import output
from bot.desktop import system
from bot.errors import CouldNot
from solver.errors import BadInput

NO_TK = (
    "the app needs Tk, which this Python lacks; install it (Debian and Ubuntu: apt install "
    "python3-tk; Fedora: dnf install python3-tkinter; Arch: pacman -S tk; Homebrew: brew install "
    "python-tk; Windows: tick tcl/tk in Python's installer). Every other command works without it"
)


def app() -> None:
    """Open the window, which needs no terminal."""
    try:
        import tkinter  # noqa: F401
    except ImportError:
        raise CouldNot(NO_TK) from None
    from bot.app.app import main

    main()


SIDES = range(200, 8193)
"""From too small for any board to the widest monitor sold."""


def host(
    command: Annotated[list[str], Argument(metavar="-- COMMAND...", help="What starts the game.")],
    size: Annotated[
        str | None, Option(metavar="WxH", help="The screen's size in pixels (1600x900).")
    ] = None,
) -> None:
    """Linux: run a game on a screen of its own, so that your mouse stays yours.

    As a Steam launch option: charlatan host -- %command%
    """
    sides = None if size is None else _sides(size)
    if system.platform() != "linux":
        raise CouldNot("host is for Linux; here, start the game as usual and run `charlatan play`")
    from bot.desktop.x11 import hosting

    raise Exit(hosting.host(command, sides, output.note))


def _sides(size: str) -> tuple[int, int]:
    sides = re.fullmatch(r"(\d{1,5})[x,\N{MULTIPLICATION SIGN}](\d{1,5})", size.strip().lower())
    if not sides or not all(int(side) in SIDES for side in sides.groups()):
        raise BadInput(
            f"--size takes a width and a height from {SIDES[0]} to {SIDES[-1]}, such as "
            f"1920x1080, not {size!r}"
        )
    return int(sides[1]), int(sides[2])
