"""The program's messages, as the window words them."""

from bot.engine.events import Hint
from bot.errors import Cure
from bot.files.texts import printable

DRAGON = "dragon-"
IN_THE_WINDOW = {
    Cure.RESUME: "go on with the run",
    Cure.NEW_GOAL: "choose a number of wins",
    Cure.NEXT: "“Next round” in Options",
    Cure.ANSWERS: "under “Answers” in Options",
    Cure.BOARD: "below, or click what is wrong",
    Cure.TEACH_FONT: "press Calibrate to teach its font",
    Cure.CALIBRATE_WORDLE: "press Calibrate",
    Cure.POINT_AT_BUTTON: "press Calibrate to click it",
}


def sentence(message: object) -> str:
    """
    >>> sentence("the display has gone; use --resume")
    'The display has gone; go on with the run.'
    """
    text = printable(str(message)).strip()
    for cure in Cure:
        text = text.replace(cure, IN_THE_WINDOW[cure])
    text = text.replace("`", "")
    return text and text[0].upper() + text[1:] + "." * (text[-1] not in ".?…")


def move(hint: Hint) -> str:
    """With what the game then does by itself."""
    return " ".join(
        sentence(each) for each in (hint.words, hint.then and f"then {hint.then}") if each
    )


def card(name: str) -> str:
    """The notation writes a ten as one character, and a place has no room for its whole name."""
    for start, short in {"0": "10", "cell": "C", "foundation": "F", DRAGON: ""}.items():
        if name.startswith(start):
            return short + name.removeprefix(start)
    return name
