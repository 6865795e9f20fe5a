"""Windows's shells leave wildcards for each program to expand."""

import glob
import os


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
