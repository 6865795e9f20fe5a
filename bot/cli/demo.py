from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option

from bot import errors
from bot.cli import flags, output
from bot.files import home
from bot.games import registry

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
    from bot.desktop.practice import NoScreen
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
    from bot.desktop.practice import practice_desktop
    from bot.runs.practice import practice_window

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
