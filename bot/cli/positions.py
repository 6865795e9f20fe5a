"""The positions that a command is given, and the printing of what is said of each."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from bot import errors
from bot.cli import output
from bot.files import texts
from bot.games.game import Advice, Game
from solver.errors import BadInput, NotationError


def answer_each(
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


def given(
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
            yield BadInput(f"{file}, line {line}: {error}")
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
