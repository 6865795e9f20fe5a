import sys
import tempfile
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from bot import errors
from bot.cli import flags, output
from bot.games import registry


def soak(
    game: flags.GameName,
    wins: Annotated[int, Option(min=1, max=100_000, metavar="N", help="Games to win.")] = 100,
    seed: Annotated[int, Option(help="For the troubles, and the practice game's deals.")] = 1,
    calm: Annotated[
        float, Option(min=0.1, max=3600, metavar="SECONDS", help="The mean time between troubles.")
    ] = 8,
    table: Annotated[
        str, Option(metavar="COMMAND", help="The game to start, if not the practice one.")
    ] = "",
    browser: Annotated[
        str, Option(metavar="COMMAND", help="Opens the address that --table prints.")
    ] = "",
    manager: Annotated[str, Option(metavar="COMMAND", help="A window manager to start.")] = "",
    json: flags.Json = False,
) -> None:
    """Linux: play on a new Xvfb through pop-ups, freezes and signals, and check the count."""
    if sys.platform != "linux":
        raise errors.CouldNot("the soak needs Linux, with Xvfb")
    from bot.desktop import child
    from bot.jobs.soak import SoakSetup, run_soak

    rules = registry.load(game).for_practice()
    next_round = [f"--next={rules.options.next}"] if rules.options.next else []
    plan = SoakSetup(
        play=[rules.name, f"--wins={wins}", *next_round],
        table=flags.command("--table", table)
        or child.practice_command(rules.name, f"--seed={seed}"),
        browser=flags.command("--browser", browser),
        manager=flags.command("--manager", manager),
        seed=seed,
        calm_seconds=calm,
        home=Path(tempfile.mkdtemp(prefix="charlatan-soak-")),
    )
    output.note(f"The bot's journal and frames go to {plan.home}")
    figures = run_soak(plan, output.note)
    if json:
        output.record({"game": rules.name, "passed": figures.passed, **asdict(figures)})
    else:
        output.say("PASSED" if figures.passed else "FAILED", "bold")
        for name, value in asdict(figures).items():
            output.say(f"{name.replace('_', ' '):>20}: {value}")
    raise Exit(errors.Exit.DONE if figures.passed else errors.Exit.COULD_NOT)
