from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from bot.cli import flags, output, positions
from bot.games import registry
from bot.games.game import Options
from solver.errors import BadInput


@flags.with_game_options
def review(
    game: Annotated[str, Argument(metavar="GAME", help="Only wordle can be reviewed.")],
    clues: Annotated[
        list[str] | None, Argument(help="The rows that you played, each as WORD=MARKS.")
    ] = None,
    file: Annotated[
        Path | None, Option(metavar="F", help="Review each game in a file; - is standard input.")
    ] = None,
    image: Annotated[
        Path | None, Option("--image", metavar="IMAGE", help="Review the game in a screenshot.")
    ] = None,
    clipboard: flags.Clipboard = False,
    profile: flags.Profile = None,
    *,
    options: Options,
    json: flags.Json = False,
) -> None:
    """Grade a Wordle that you played, row by row.

    \b
    charlatan review wordle miami=BBYBB paths=YGBYB happy=GGGGG
    charlatan review wordle --image screenshot.png
    """
    if registry.load(game).has_cards:
        raise BadInput(f"only wordle can be reviewed; try `charlatan coach {game.lower()}`")
    rules = registry.load(game, options)
    rules.note = output.note
    if not (clues or file or image or clipboard):
        raise BadInput("no game given; give its rows as WORD=MARKS, or a screenshot with --image")
    given = positions.given(rules, clues, file, image, clipboard, profile)
    raise Exit(positions.answer_each(rules, given, rules.review, json=json))
