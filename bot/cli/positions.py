"""The positions that `solve` and `review` are given, and the printing of what is said of each."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from bot import errors
from bot.cli import output
from bot.files import texts
from bot.games.game import Advice, Game
from solver.errors import BadInput, NotationError

File = Annotated[
    Path | None, Option(metavar="F", help="Take each position in a file; - is standard input.")
]
Image = Annotated[
    Path | None, Option("--image", metavar="IMAGE", help="Take the board in a screenshot.")
]
InFile = Callable[[str], Iterator[tuple[int, Any]]]


@dataclass(frozen=True)
class Source:
    """Where the positions are. With nothing named, the user is asked. Raises `BadInput`."""

    typed: list[str] | None
    file: Path | None
    image: Path | None
    clipboard: bool
    profile: str | None

    def __post_init__(self) -> None:
        if self.named > 1:
            raise BadInput("give a position, --file, --image or --clipboard, but only one of them")
        if self.profile and not (self.image or self.clipboard):
            raise BadInput("--profile does not apply without --image or --clipboard; leave it out")
        # Unlike Path.is_file, this raises nothing for a position too long to be a file's name.
        if self.typed and os.path.isfile(self.typed[0]):  # noqa: PTH113
            raise BadInput(f"{self.typed[0]} is a file; put --image or --file before it")

    @property
    def named(self) -> int:
        return sum(map(bool, (self.typed, self.file, self.image, self.clipboard)))

    def boards(
        self, rules: Game[Any], parse: Callable[[str], Any], in_file: InFile
    ) -> Iterator[Any]:
        """Each board that was given, or in its place the reason why it is none."""
        try:
            if file := Path("-") if self.typed == ["-"] else self.file:
                yield from _in_file(in_file, file)
            elif self.typed:
                yield parse(" ".join(self.typed))
            elif self.image or self.clipboard:
                yield _in_image(rules, self.image, self.profile)
            else:
                texts.require_standard_input()
                yield from rules.converse(output.ask, output.note)
        except (BadInput, errors.CouldNot) as error:
            yield error


def answer_each(
    rules: Game[Any],
    boards: Iterable[Any],
    answer: Callable[[Any], Advice],
    *,
    json: bool,
    keep: Callable[[int, Advice], None] = lambda number, advice: None,
) -> errors.Exit:
    """`keep` hears each answer, after its board's number."""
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
        keep(count + 1, advice)
        output.record(advice.record) if json else output.say("\n".join(advice.lines))
        status = max(status, errors.Exit.DONE if advice.found else errors.Exit.COULD_NOT)
    return status


def _in_file(in_file: InFile, file: Path) -> Iterator[Any]:
    line = None
    for line, board in in_file(texts.load(file)):
        is_bad = isinstance(board, BadInput)
        yield BadInput(f"{file}, line {line + board.line_offset}: {board}") if is_bad else board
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
