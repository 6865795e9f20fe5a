"""`demo` and `practice`, which open our own games."""

from __future__ import annotations

import time
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option

from bot import errors
from bot.cli import flags, output
from bot.errors import CouldNot
from bot.files import home
from bot.games import registry
from bot.games.game import Options
from solver.errors import BadInput

if TYPE_CHECKING:
    from bot.cli.display import Display
    from bot.desktop.protocol import Desktop
    from bot.games.game import Game

CELEBRATION_SECONDS = 3.0
"""How long a won board may keep moving before it can have its picture taken."""


def demo(
    game: Annotated[str, Argument(metavar="[GAME]", help=flags.GAME_HELP)] = "molek",
    wins: Annotated[int, Option(min=1, metavar="N", help="Stop at this many wins.")] = 2,
    seed: flags.Seed = None,
    off_screen: Annotated[
        bool, Option("--off-screen", help="Open no window, and leave your mouse alone.")
    ] = False,
    json: flags.Json = False,
) -> None:
    """Open a practice game and watch the bot play it."""
    from bot.cli.display import Display
    from bot.desktop.real import NoScreen
    from bot.jobs.run import Settings

    rules = registry.load(game).for_practice()
    display = Display(rules, Settings(wins, practice=True), json=json)
    if off_screen:
        raise Exit(_off_screen(display, seed, "As asked"))
    try:
        raise Exit(_in_a_window(display, seed))
    except NoScreen as cause:
        raise Exit(_off_screen(display, seed, str(cause))) from None


def _in_a_window(display: Display, seed: int | None) -> errors.Exit:
    from bot.desktop.real import practice_desktop
    from bot.jobs.run import practice_window

    game = display.run.game
    with practice_desktop(output.note) as (desktop, visible):
        if visible:
            output.note(output.HOW_TO_STOP)
        with practice_window(game, desktop, seed) as counts:
            status = display.play(desktop).status
            if not visible and status is not errors.Exit.STOPPED:
                _save_picture(game, desktop)
    output.note(f"Wins by the practice game's own count: {counts['win']}")
    return status


def _off_screen(display: Display, seed: int | None, cause: str) -> errors.Exit:
    from bot.desktop.offscreen import OffscreenDesktop
    from bot.practice.game import Setup, report_nothing

    output.note(
        f"{cause}: the demo plays off screen, with the same game, reader and loop, and a "
        "simulated mouse. Its seconds are simulated too."
    )
    desktop = OffscreenDesktop(display.run.game.practice(Setup(seed), report_nothing))
    status = display.play(desktop).status
    if status is not errors.Exit.STOPPED:
        _save_picture(display.run.game, desktop)
    output.note(f"Wins by the practice game's own count: {desktop.game.wins}")
    return status


def _save_picture(game: Game[Any], desktop: Desktop) -> None:
    from bot.files import images
    from bot.vision.reading import Unreadable

    reader, deadline = game.reader(None), desktop.now() + CELEBRATION_SECONDS
    while True:
        image = desktop.grab(desktop.monitors()[0])
        with suppress(Unreadable):
            reader.read(image)
            break
        if desktop.now() > deadline:
            break
        desktop.sleep(0.1)
    path = home.home() / f"demo-{game.name}.png"
    images.save(image, path)
    output.note(f"A picture of the result: {path}")


@flags.with_game_options
def practice(
    game: flags.GameName,
    scale: Annotated[float, Option(min=0.5, max=4, help="How large to draw it.")] = 1.0,
    at: Annotated[str | None, Option(metavar="X,Y", help="Where to put the window.")] = None,
    seed: flags.Seed = None,
    board: Annotated[
        str | None, Option(metavar="POSITION", help="Start from this position.")
    ] = None,
    fps: Annotated[int, Option(min=1, max=240, help="Frames a second.")] = 60,
    lose_input: Annotated[
        float, Option(min=0, max=1, metavar="SHARE", help="Lose this share of clicks and keys.")
    ] = 0.0,
    *,
    options: Options,
    json: flags.Json = False,
) -> None:
    """Open a practice game, for you or the bot to play."""
    from bot.practice.game import Setup
    from bot.practice.window import NoDisplay, show

    def report(event: str, /, **fields: Any) -> None:
        if json:
            output.record({"event": event, "time": round(time.time(), 3), **fields})
        elif event == "win":
            output.say(f"Win {fields['wins']}")

    rules = registry.load(game, options)
    setup = Setup(seed, board and str(rules.parse(board)), lose_input)
    try:
        table = rules.practice(setup, report)
    except ValueError as error:
        raise BadInput(str(error)) from None
    corner = _point(at) if at else None
    try:
        show(table, scale=scale, at=corner, fps=fps)
    except NoDisplay as error:
        raise CouldNot(str(error)) from None


def _point(text: str) -> tuple[int, int]:
    try:
        x, y = map(int, text.split(","))
    except ValueError:
        raise BadInput(f"--at takes two whole numbers, such as 100,50, not {text!r}") from None
    return x, y
