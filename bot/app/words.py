"""The program's messages, as the window words them."""

import re

from bot.engine.events import Hint
from bot.files.texts import printable

DRAGON = "dragon-"
IN_THE_WINDOW = {
    r"`charlatan calibrate [^`]*--new-game X,Y` with a pixel of it": "Calibrate to click it",
    r"`charlatan calibrate[^`]*`": "Calibrate",
    r"(use|with) --resume": "go on with the run",
    r"raise --wins or --total, or leave out --resume": "choose a number of wins",
    r"--next\b": "“Next round” in Options",
    r"with --profile": "by “Profile” in Options",
    r"with --answers": "under “Answers” in Options",
    r"(with|or with) --board": "in the box below",
    r"`": "",
}
"""Cures that name a flag or a command, and what takes its place here."""


def sentence(message: object) -> str:
    """
    >>> sentence("the display has gone; use --resume")
    'The display has gone; go on with the run.'
    """
    text = printable(str(message)).strip()
    for pattern, words in IN_THE_WINDOW.items():
        text = re.sub(pattern, words, text)
    return text and text[0].upper() + text[1:] + "." * (text[-1] not in ".?…")


def move(hint: Hint) -> str:
    """With what the game then does by itself."""
    return " ".join(
        sentence(each) for each in (hint.words, hint.then and f"then {hint.then}") if each
    )


def card(name: str) -> str:
    """The notation writes a ten as one character, and a place has no room for its whole name."""
    for pattern, short in {"^0": "10", "^cell": "C", "^foundation": "F", f"^{DRAGON}": ""}.items():
        name = re.sub(pattern, short, name)
    return name
