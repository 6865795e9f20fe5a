import re
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from bot.cli import flags, output
from bot.errors import CouldNot
from bot.games import registry
from solver.errors import BadInput

if TYPE_CHECKING:
    from bot.jobs.calibrate import Calibration
    from calibration.hints import Question
    from templates.geometry import Point

Colour = Annotated[
    str | None,
    Option(metavar="COLOUR", help="wordle: roughly the colour with this meaning, a name or #hex."),
]


def calibrate(
    game: flags.GameName,
    image: Annotated[
        Path | None, Argument(help="A screenshot of the game. Without one, the screen is used.")
    ] = None,
    profile: flags.Profile = None,
    board: Annotated[
        str | None,
        Option(metavar="POSITION", help="What the picture shows, if it is not read right."),
    ] = None,
    point: Annotated[
        list[str] | None,
        Option(
            metavar="NAME=X,Y",
            help="Where something is in the picture. A failure names the points that it needs.",
        ),
    ] = None,
    new_game: Annotated[
        str | None, Option(metavar="X,Y", help="The same as --point new-game=X,Y.")
    ] = None,
    right: Colour = None,
    elsewhere: Colour = None,
    absent: Colour = None,
    json: flags.Json = False,
) -> None:
    """Learn how a game looks from a screenshot, or add one more to what has been learnt."""
    from bot.files import images
    from bot.jobs.calibrate import check, keep, learn, learn_from_screen
    from calibration.hints import Hints

    rules = registry.load(game)
    named = {"G": right, "Y": elsewhere, "B": absent}
    hints = Hints(
        board=None if board is None else str(rules.parse(board)),
        colours={mark: _colour(name) for mark, name in named.items() if name},
        points=dict(map(_point, [f"new-game={new_game}"] * (new_game is not None) + (point or []))),
        ask=cache(_choose),
    )
    check(rules, profile, hints)
    if image:
        learnt = learn(rules, profile, images.load(image), hints)
    else:
        from bot.desktop.real import open_desktop

        with open_desktop(output.note) as desktop:
            output.note(f"Looking for {rules.title} for up to 30 s. Bring the game into view.")
            learnt = learn_from_screen(rules, profile, desktop, hints)

    if (learnt.points_needed or learnt.lacks_button) and not json and _wants_window(learnt):
        from bot.app.app import main
        from bot.app.drafts import Sample

        main(
            Sample(
                rules.name,
                learnt.image,
                hints,
                profile=profile or "",
                windows=learnt.windows,
            )
        )
    stored = keep(learnt, profile)
    seen = str(stored.reading.position)
    if json:
        guessed = sorted(learnt.skin.guesses if learnt.skin else ())
        files = {"profile": stored.profile, "picture": stored.picture, "replaced": stored.replaced}
        paths = {key: path and str(path) for key, path in files.items()}
        output.record({"game": rules.name, "board": seen, "guessed": guessed} | paths)
    else:
        how = "added to what was known" if stored.is_added else "a new profile"
        output.say(f"Calibrated {rules.title}: {how}.", "bold green")
        nothing = "an empty board" if stored.reading.marks else "the button alone"
        output.say(f"Read:    {seen or nothing}")
        output.say(f"Profile: {stored.profile}\nPicture: {stored.picture or 'none'}")
    for remark in filter(None, [stored.notice, *learnt.remarks]):
        (output.note if json else output.say)(remark)
    if learnt.lacks_button:
        output.warn(
            "NEW GAME was not found, so a run will ask you to start its second game by hand. To "
            "avoid that, calibrate again with --point new-game=X,Y, a pixel of that button."
        )


def _pixel(text: str) -> "Point":
    from templates.geometry import Point

    if not (numbers := re.fullmatch(r"\W*?(\d{1,6})\s*[,; x]\s*(\d{1,6})\W*", text)) or "-" in text:
        raise BadInput(
            f"{text!r} is not a pixel; give it as X,Y from the top left, such as 480,516"
        )
    return Point(*map(int, numbers.groups()))


def _point(text: str) -> tuple[str, "Point"]:
    name, equals, pixel = text.partition("=")
    if not equals:
        raise BadInput(f"{text!r} is not a point; give it as NAME=X,Y, such as rank-first=68,342")
    return name.strip().lower().replace("_", "-"), _pixel(pixel)


def _wants_window(learnt: "Calibration") -> bool:
    """Whether a user who could click in the app's window would like to."""
    from bot.desktop import system

    is_there = sys.stdin and sys.stdin.isatty()
    if not (is_there and find_spec("_tkinter")) or system.display_obstacle():
        return False
    output.note("NEW GAME was not found." if learnt.skin else f"Not learnt: {learnt.result}.")
    try:
        return output.ask("Point it out in a window? [Y/n] ").strip().lower() in ("", "y", "yes")
    except EOFError:
        return False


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
