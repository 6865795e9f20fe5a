import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from bot.cli import flags, output
from bot.errors import CouldNot
from bot.games import registry
from solver.errors import BadInput

if TYPE_CHECKING:
    from bot.vision.reading import Question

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
    right: Colour = None,
    elsewhere: Colour = None,
    absent: Colour = None,
    json: flags.Json = False,
) -> None:
    """Learn how a game looks on your screen, from one screenshot."""
    from bot.calibrate import learn, learn_from_screen
    from bot.files import images
    from bot.games import profiles
    from bot.games.recognise import mix_up
    from bot.vision.annotate import annotated
    from bot.vision.reading import Hints
    from calibration import store

    rules = registry.load(game)
    path = profiles.path_of(rules.name, profile)
    named = {"G": right, "Y": elsewhere, "B": absent}
    hints = Hints(
        board=None if board is None else str(rules.parse(board)),
        colours={mark: _colour(name) for mark, name in named.items() if name},
        ask=_choose,
    )
    known = profiles.find(rules.name, profile, lambda _: None)
    if image:
        lesson = learn(rules, known, images.load(image), hints)
    else:
        from bot.desktop.real import open_desktop

        output.note(f"Looking for {rules.title} for up to 30 s. Bring the game into view.")
        with open_desktop(output.note) as desktop:
            lesson = learn_from_screen(rules, known, desktop, hints)

    picture = path.with_suffix(".png" if lesson.profile else ".failed.png")
    try:
        if lesson.profile:
            store.save(lesson.profile, path)
    except store.BadProfile as error:
        raise CouldNot(str(error)) from None
    images.save(annotated(lesson.image, lesson.result), picture)
    if isinstance(lesson.result, Exception):
        cause = mix_up(lesson.image, rules.name) or lesson.result
        raise CouldNot(f"{cause}\nNo profile was changed. What was seen: {picture}")
    seen = str(lesson.result.position)
    if json:
        output.record(
            {"game": rules.name, "board": seen, "profile": str(path), "picture": str(picture)}
        )
    else:
        output.say(f"Calibrated {rules.title}.", "bold green")
        output.say(f"Read:    {seen or 'an empty board'}\nProfile: {path}\nPicture: {picture}")
    if lesson.profile and (gap := rules.still_to_learn(lesson.profile)):
        output.warn(gap)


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
    choices = question.choices
    menu = ", ".join(f"{number} = {choice}" for number, choice in enumerate(choices, 1))
    while True:
        try:
            typed = output.ask(f"{question.text} ({menu}) ").strip().lower()
        except EOFError:
            output.note("")
            raise CouldNot(
                "the picture cannot tell what its colours mean, and nobody answered; say it "
                "with --right, --elsewhere and --absent, or with --board"
            ) from None
        for number, choice in enumerate(choices, 1):
            if typed and (typed == str(number) or choice.startswith(typed)):
                return choice
