"""Describes what a program can rely on: flags, JSON keys and library names.

Each stored/interface-RELEASE.json is what it printed for that release:

    cd CHECKOUT && PYTHONPATH=. python -P THIS_FILE
"""

import importlib
import inspect
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import typer

from bot import cli

PUBLIC_MODULES = ("bot.api", "solver.exapunks", "solver.molek", "solver.shenzhen", "solver.wordle")
MOLEK = "# # TKDV06 TKDV9 8097 876"
SHENZHEN = "rD,bD r9,g8,rD g9,b8,bD b9,r8,rD rD,bD bD - - / - - # / r7 g7 b7"
EXAPUNKS = "# # # S,S,S r10,b9,r8,b7,r6 r10,b9,r8,b7,r6 b10,r9,b8,r7,b6 b10,r9,b8,r7,b6 - / S"
COMMANDS = {
    "solve molek": ["solve", "molek", MOLEK],
    "solve shenzhen": ["solve", "shenzhen", SHENZHEN],
    "solve exapunks": ["solve", "exapunks", EXAPUNKS],
    "review wordle": ["review", "wordle", "admit=GGGGB"],
    "solve wordle": ["solve", "wordle", "admit=GGGGB"],
    "solve, no word": ["solve", "wordle", "crane=GGGGY"],
    "solve, refused": ["solve", "molek", "66"],
    "bench molek": ["bench", "molek", "--count", "1", "--no-cheat"],
    "bench wordle": ["bench", "wordle", "--count", "1"],
    "demo": ["demo", "wordle", "--wins", "1", "--seed", "1"],
    "report": ["report"],
    "read": ["read", "{home}/demo-wordle.png", "--annotate", "{home}"],
    "read, refused": ["read", "{home}/absent.png"],
    "calibrate": ["calibrate", "wordle", "{home}/demo-wordle.png"],
    "doctor": ["doctor"],
}
"""In an order in which each finds the files that it needs."""


def flags():
    """For each command, its options and whether each takes a value."""
    return {
        name: sorted(
            f"{option}{'' if parameter.is_flag else ' VALUE'}"
            for parameter in command.params
            for option in parameter.opts
            if option.startswith("-")
        )
        for name, command in typer.main.get_command(cli.app).commands.items()
    }


def json_keys(run, home):
    """For each command, its exit status and its keys. An event's keys follow its name."""
    found = {}
    for name, arguments in COMMANDS.items():
        status, lines = run([*(each.format(home=home) for each in arguments), "--json"])
        keys = {f"{line.get('event', '')} {key}".strip() for line in lines for key in line}
        keys |= {f"moves {key}" for line in lines for move in _moves(line) for key in move}
        found[name] = [f"exit status {status}", *sorted(keys)]
    return found


def _moves(line):
    return line["moves"] if isinstance(line.get("moves"), list) else []


def library():
    """Each public name, and each attribute of the classes, with its parameters."""
    found = {}
    for module in map(importlib.import_module, PUBLIC_MODULES):
        for name in module.__all__:
            value = getattr(module, name)
            found[f"{module.__name__}.{name}"] = _parameters(value)
            if inspect.isclass(value):
                for member in {*vars(value), *getattr(value, "__annotations__", ())}:
                    if not member.startswith("_"):
                        member_value = getattr(value, member, None)
                        found[f"{module.__name__}.{name}.{member}"] = _parameters(member_value)
    return dict(sorted(found.items()))


def _parameters(value):
    """As in a signature, with = after one that may be left out, and * before a keyword."""
    function = value.__init__ if inspect.isclass(value) else value
    if not inspect.isfunction(function):
        return []
    return [
        {each.KEYWORD_ONLY: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "")
        + each.name
        + "=" * (each.default is not each.empty)
        for each in inspect.signature(function).parameters.values()
    ]


def main():
    with tempfile.TemporaryDirectory() as home:
        # With no display and no Xvfb to be found, the demo plays off screen.
        environment = os.environ | {"CHARLATAN_HOME": home, "DISPLAY": "", "PATH": ""}

        def run(arguments):
            command = [sys.executable, "-m", "bot", *arguments]
            ran = subprocess.run(command, capture_output=True, env=environment, check=False)
            return ran.returncode, [*map(json.loads, ran.stdout.splitlines())]

        parts = {"flags": flags(), "json": json_keys(run, Path(home)), "library": library()}
    print(json.dumps(parts, indent=1))


if __name__ == "__main__":
    main()
