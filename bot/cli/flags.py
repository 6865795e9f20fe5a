"""Arguments that several verbs share."""

import glob
import os
import shlex
from collections.abc import Callable
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import Annotated, Any

from typer import Argument, Option

from bot.games.game import FLAGS, OPTION_TYPES, Options
from bot.games.registry import GAMES
from solver.errors import BadInput

GAME_HELP = f"One of {', '.join(GAMES)}."

GameName = Annotated[str, Argument(metavar="GAME", help=GAME_HELP)]
Json = Annotated[bool, Option("--json", help="Print JSON Lines, and nothing else.")]
Profile = Annotated[
    str | None, Option(metavar="NAME", help="One profile, by its name or its path.")
]
Clipboard = Annotated[bool, Option("--clipboard", help="Take the picture on the clipboard.")]
Seed = Annotated[int | None, Option(help="Deal the same games each time.")]


def with_game_options(command: Callable[..., None]) -> Callable[..., None]:
    """Offers a command's parameter `options` as one flag for each option that the command takes."""
    names = [name for name, flag in FLAGS.items() if command.__name__ in flag.commands]

    @wraps(command)
    def wrapper(**given: Any) -> None:
        command(options=Options(**{name: given.pop(name) for name in names}), **given)

    parameters = [
        each.replace(kind=each.KEYWORD_ONLY)
        for own in signature(command).parameters.values()
        for each in (map(_parameter, names) if own.name == "options" else [own])
    ]
    # Typer builds the flags from these two.
    vars(wrapper)["__signature__"] = Signature(parameters)
    wrapper.__annotations__ = {each.name: each.annotation for each in parameters}
    return wrapper


def _parameter(name: str) -> Parameter:
    flag = FLAGS[name]
    option = Option(
        f"--{name.replace('_', '-')}",
        help=f"{flag.game}: {flag.help}" if flag.game else flag.help,
        metavar=flag.metavar,
        min=flag.least,
        max=flag.most,
    )
    hint: Any = Annotated[OPTION_TYPES[name].__origin__, option]
    return Parameter(name, Parameter.KEYWORD_ONLY, default=getattr(Options, name), annotation=hint)


def command(flag: str, text: str) -> list[str]:
    """The words of a command line that was given as a flag's value."""
    try:
        return shlex.split(text, posix=os.name == "posix")
    except ValueError as error:
        raise BadInput(f"{flag} is not a command: {error}") from None


# Windows's shells leave wildcards for each program to expand.


def expand(argument: str) -> list[str]:
    """The files that an argument names, or else the argument itself.

    Brackets are common in names and mean nothing to Windows, so `shot[1].png` is that file and
    `run[2]/*.png` is that folder's pictures.
    """
    if os.path.lexists(argument):
        return [argument]
    argument = os.path.expandvars(os.path.expanduser(argument))  # noqa: PTH111 - Path rewrites it
    literal = argument.replace("[", "[[]")
    return sorted(glob.glob(literal, recursive=True)) or [argument]  # noqa: PTH207 - any root
