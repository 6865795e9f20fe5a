import time
from typing import Annotated, Any

from typer import Option

from bot.cli import flags, output
from bot.errors import CouldNot
from bot.games import registry
from bot.games.game import Options
from solver.errors import BadInput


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
