"""`solve`: what to play from a position."""

import re
from functools import partial
from typing import Annotated

from typer import Argument, Exit, Option

from bot.cli import flags, output, positions
from bot.games import registry
from bot.games.game import Options
from solver.errors import BadInput


@flags.with_game_options
def solve(
    game: flags.GameName,
    position: Annotated[
        list[str] | None, Argument(help="The position. Leave it out to be asked for it.")
    ] = None,
    file: positions.File = None,
    image: positions.Image = None,
    clipboard: flags.Clipboard = False,
    boards: Annotated[bool, Option("--boards", help="Show the cards after each move.")] = False,
    profile: flags.Profile = None,
    *,
    options: Options,
    json: flags.Json = False,
) -> None:
    """Solve a position: typed, in a file or in a screenshot.

    \b
    charlatan solve molek 6D0897 DT996K V7T8V0 8V0TK7 6DV9TK 8K70D6
    charlatan solve wordle miami=BBYBB paths=YGBYB  (Green, Yellow, B for grey)
    charlatan solve shenzhen --image screenshot.png
    """
    rules = registry.load(game, options)
    rules.note = output.note
    if stray := [word for word in position or () if re.match("--[a-z]", word)]:
        raise BadInput(f"there is no option {stray[0]}; see `charlatan solve --help`")
    if boards and not rules.has_cards:
        raise BadInput(f"--boards does not apply to {rules.name}; leave it out")
    source = positions.Source(position, file, image, clipboard, profile)
    given = source.boards(rules, rules.parse, rules.positions_in)
    advise = partial(rules.advise, pictures=boards)
    raise Exit(positions.answer_each(rules, given, advise, json=json))
