import re
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from bot.cli import flags, output
from bot.errors import CouldNot
from bot.games import registry
from solver.errors import BadInput

if TYPE_CHECKING:
    from bot.vision.reading import Question
    from calibration.geometry import Point

Colour = Annotated[
    str | None,
    Option(metavar="COLOUR", help="wordle: roughly the colour with this meaning, a name or #hex."),
]


def calibrate(
    game: flags.Game,
    image: Annotated[
        Path | None, Argument(help="A screenshot of the game. Without one, the screen is used.")
    ] = None,
    profile: flags.Profile = None,
    board: Annotated[
        str | None,
        Option(metavar="POSITION", help="What the picture shows, if its glyphs are strange."),
    ] = None,
    new_game: Annotated[
        str | None,
        Option(metavar="X,Y", help="A pixel of the picture, on the button that starts a game."),
    ] = None,
    right: Colour = None,
    elsewhere: Colour = None,
    absent: Colour = None,
    json: flags.Json = False,
) -> None:
    """Learn how a game looks on your screen, from one screenshot."""
    from bot.calibrate import check, keep, learn, learn_from_screen
    from bot.files import images
    from bot.games import profiles
    from bot.vision.reading import Hints

    rules = registry.load(game)
    named = {"G": right, "Y": elsewhere, "B": absent}
    hints = Hints(
        board=None if board is None else str(rules.parse(board)),
        colours={mark: _colour(name) for mark, name in named.items() if name},
        new_game=None if new_game is None else _pixel(new_game),
        ask=cache(_choose),
    )
    check(rules, hints)
    known = profiles.find(rules.name, profile, lambda _: None)
    if image:
        learnt = learn(rules, known, images.load(image), hints)
    else:
        from bot.desktop.real import open_desktop

        with open_desktop(output.note) as desktop:
            output.note(f"Looking for {rules.title} for up to 30 s. Bring the game into view.")
            learnt = learn_from_screen(rules, known, desktop, hints)

    stored = keep(learnt, profile)
    if learnt.lacks_button and (pixel := _ask_for_button(stored.picture)):
        learnt = learn(rules, known, learnt.image, replace(hints, new_game=pixel))
        stored = keep(learnt, profile)
    seen, files = (
        str(stored.reading.position),
        {"profile": stored.profile, "picture": stored.picture},
    )
    if json:
        output.record({"game": rules.name, "board": seen} | {k: str(v) for k, v in files.items()})
    else:
        output.say(f"Calibrated {rules.title}.", "bold green")
        nothing = "an empty board" if stored.reading.marks else "the button alone"
        output.say(f"Read:    {seen or nothing}")
        output.say(f"Profile: {stored.profile}\nPicture: {stored.picture}")
    if learnt.lacks_button:
        output.warn(
            "NEW GAME was not found, so a run will stop after one game. "
            "Calibrate again with --new-game X,Y, a pixel of that button in the picture."
        )


def _pixel(text: str) -> "Point":
    from calibration.geometry import Point

    if not (numbers := re.fullmatch(r"\W*?(\d{1,6})\s*[,; x]\s*(\d{1,6})\W*", text)) or "-" in text:
        raise BadInput(
            f"{text!r} is not a pixel; give it as X,Y from the top left, such as 480,516"
        )
    return Point(*map(int, numbers.groups()))


def _ask_for_button(picture: Path) -> "Point | None":
    if not (sys.stdin and sys.stdin.isatty()):
        return None
    output.note(f"The cards are learnt, but NEW GAME was not found. See {picture}")
    while True:
        try:
            typed = output.ask("A pixel of that button, as X,Y (Enter to skip): ").strip()
            return _pixel(typed) if typed else None
        except EOFError:
            return None
        except BadInput as error:
            output.error(str(error))


def _colour(name: str) -> tuple[int, int, int]:
    from PIL import ImageColor

    try:
        red, green, blue, *_ = ImageColor.getrgb(re.sub("^(?=[0-9a-fA-F]{6}$)", "#", name.strip()))
    except ValueError:
        raise BadInput(
            f"{name!r} is not a colour; give a name such as orange, or #f5793a"
        ) from None
    return red, green, blue


def _choose(question: "Question") -> str:
    """A card is answered by its name, which may be a number; anything else by its number too."""
    numbered = not question.reading
    menu = (f"{n} = {each}" if numbered else each for n, each in enumerate(question.choices, 1))
    prompt = f"{question.text} ({', '.join(menu)}) "
    if question.reading:
        output.note(f"Read so far: {question.reading}")
    while True:
        try:
            typed = output.ask(prompt).strip().lower()
        except EOFError:
            output.note("")
            flags = "--right, --elsewhere and --absent, or with " * numbered
            raise CouldNot(
                f"the picture leaves a doubt, and nobody answered; say it with {flags}--board"
            ) from None
        for number, choice in enumerate(question.choices, 1):
            if typed and ((numbered and typed == str(number)) or choice.lower().startswith(typed)):
                return choice
