from __future__ import annotations

from contextlib import nullcontext, suppress
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from bot import errors
from bot.cli import flags, output
from bot.files import home
from bot.games import registry

if TYPE_CHECKING:
    from bot.cli.run import Run
    from bot.desktop.device import Device

VIRTUAL_SCREEN = (1600, 1000)
WINDOW_MARGIN = 40
"""Room for a title bar and a task bar."""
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
    from bot.cli.run import Run
    from bot.desktop import system, xvfb

    rules = registry.load(game).for_practice()
    run = Run(rules, rules.reader(None), wins, json=json, practice=True)
    if off_screen:
        raise Exit(_off_screen(run, seed, "As asked"))
    if not system.display_obstacle():
        output.note(output.HOW_TO_STOP)
        raise Exit(_in_a_window(run, seed, hidden=False))
    cause = "Wayland cannot be captured" if system.on_wayland() else "There is no display"
    if xvfb.installed():
        output.note(f"{cause}, so the demo plays on a virtual screen (Xvfb).")
        raise Exit(_in_a_window(run, seed, hidden=True))
    raise Exit(_off_screen(run, seed, f"{cause} and Xvfb is missing"))


def _in_a_window(run: Run, seed: int | None, *, hidden: bool) -> errors.Exit:
    from bot.desktop import child, xvfb
    from bot.desktop.real import RealDesktop
    from bot.practice.game import Setup, report_nothing

    with (
        xvfb.on_virtual_display(*VIRTUAL_SCREEN) if hidden else nullcontext(),
        RealDesktop() as desktop,
    ):
        screen = desktop.monitors()[0].grown(-WINDOW_MARGIN)
        width, height = run.game.practice(Setup(), report_nothing).size
        scale = min(1.0, round(screen.width / width, 2), round(screen.height / height, 2))
        arguments = [run.game.name, f"--scale={scale}", *([f"--seed={seed}"] * (seed is not None))]
        with child.running(child.practice_command(*arguments)) as counts:
            status = run.play(desktop)
            if hidden:
                _save_picture(run, desktop)
    output.note(f"Wins by the practice game's own count: {counts['win']}")
    return status


def _off_screen(run: Run, seed: int | None, cause: str) -> errors.Exit:
    from bot.desktop.offscreen import OffscreenDesktop
    from bot.practice.game import Setup, report_nothing

    output.note(
        f"{cause}: the demo plays off screen, with the same game, reader and loop, and a "
        "simulated mouse. Its seconds are simulated too."
    )
    desktop = OffscreenDesktop(run.game.practice(Setup(seed), report_nothing))
    status = run.play(desktop)
    _save_picture(run, desktop)
    output.note(f"Wins by the practice game's own count: {desktop.game.wins}")
    return status


def _save_picture(run: Run, device: Device) -> None:
    from bot.files import images
    from bot.vision.reading import Unreadable

    deadline = device.now() + CELEBRATION_SECONDS
    while True:
        image = device.grab(device.monitors()[0])
        with suppress(Unreadable):
            run.reader.read(image)
            break
        if device.now() > deadline:
            break
        device.sleep(0.1)
    path = home.home() / f"demo-{run.game.name}.png"
    images.save(image, path)
    output.note(f"A picture of the result: {path}")
