"""`solve` and `review`, and the positions that they are given."""

import os
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option

from bot import errors
from bot.cli import flags, output
from bot.files import texts
from bot.games import registry
from bot.games.game import Advice, Game, Options
from solver.errors import BadInput, NotationError


@flags.with_game_options
def solve(
    game: flags.GameName,
    position: Annotated[
        list[str] | None, Argument(help="The position. Leave it out to be asked for it.")
    ] = None,
    file: Annotated[
        Path | None, Option(metavar="F", help="Solve each position in a file; - is standard input.")
    ] = None,
    image: Annotated[
        Path | None, Option("--image", metavar="IMAGE", help="Solve the board in a screenshot.")
    ] = None,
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
    given = _given(rules, position, file, image, clipboard, profile)
    advise = partial(rules.advise, pictures=boards)
    raise Exit(_answer_each(rules, given, advise, json=json))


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
    given = _given(rules, clues, file, image, clipboard, profile)
    raise Exit(_answer_each(rules, given, rules.review, json=json))


# The positions that a command is given, and the printing of what is said of each.


def _answer_each(
    rules: Game[Any], boards: Iterator[Any], answer: Callable[[Any], Advice], *, json: bool
) -> errors.Exit:
    status = errors.Exit.DONE
    for count, board in enumerate(boards):
        if count and not json:
            output.say("")
        if isinstance(board, Exception):
            status = max(status, _refuse(board, json))
            continue
        try:
            with output.progress("Searching") as rules.progress:
                advice = answer(board)
        except NotationError as error:
            status = max(status, _refuse(error, json))
            continue
        output.record(advice.record) if json else output.say("\n".join(advice.lines))
        status = max(status, errors.Exit.DONE if advice.found else errors.Exit.COULD_NOT)
    return status


def _given(
    rules: Game[Any],
    position: list[str] | None,
    file: Path | None,
    image: Path | None,
    clipboard: bool,
    profile: str | None,
) -> Iterator[Any]:
    """The boards from the one source that is named, or with none, from asking the user."""
    if sum(map(bool, (position, file, image, clipboard))) > 1:
        raise BadInput("give a position, --file, --image or --clipboard, but only one of them")
    if profile and not (image or clipboard):
        raise BadInput("--profile does not apply without --image or --clipboard; leave it out")
    # Unlike Path.is_file, this raises nothing for a position too long to be a file's name.
    if position and os.path.isfile(position[0]):  # noqa: PTH113
        raise BadInput(f"{position[0]} is a file; put --image or --file before it")
    if position == ["-"]:
        position, file = None, Path("-")
    return _boards(rules, position, file, image, clipboard, profile)


def _boards(
    rules: Game[Any],
    position: list[str] | None,
    file: Path | None,
    image: Path | None,
    clipboard: bool,
    profile: str | None,
) -> Iterator[Any]:
    """Each board that was given, or in its place the reason why it is none."""
    try:
        if position:
            yield rules.parse(" ".join(position))
        elif file:
            yield from _in_file(rules, file)
        elif image or clipboard:
            yield _in_image(rules, image, profile)
        else:
            texts.require_standard_input()
            yield from rules.converse(output.ask, output.note)
    except (BadInput, errors.CouldNot) as error:
        yield error


def _in_file(rules: Game[Any], file: Path) -> Iterator[Any]:
    line = None
    for line, text in rules.entries(texts.load(file)):
        try:
            yield rules.parse(text)
        except BadInput as error:
            yield BadInput(f"{file}, line {line + error.line_offset}: {error}")
    if line is None:
        raise BadInput(f"{file} holds no position; write one on each line")


def _in_image(rules: Game[Any], path: Path | None, profile: str | None) -> Any:
    """The board in a picture file, or with no path in the picture on the clipboard."""
    from bot.files import images
    from bot.games import profiles
    from bot.games.recognise import mix_up
    from bot.vision.reading import Unreadable

    reader = profiles.readers(rules, profile, output.warn)[rules.name]
    name = path or images.CLIPBOARD
    image = images.load(path) if path else images.from_clipboard()
    with images.within_memory(name):
        try:
            return rules.board_in(reader.read(image).position)
        except Unreadable as refusal:
            raise errors.CouldNot(f"{name}: {mix_up(image, rules.name) or refusal}") from None


def _refuse(error: Exception, json: bool) -> errors.Exit:
    output.error(str(error))
    if json:
        output.record({"board": None, "error": str(error)})
    return errors.Exit.BAD_INPUT if isinstance(error, BadInput) else errors.Exit.COULD_NOT
