"""What the commands need of a game. Its reader, player and art load only when they are used."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Generic, TypeVar, get_type_hints

from bot.errors import Cure
from solver.errors import BadInput
from solver.tables import LeftOut
from solver.wording import counted
from solver.wordle import LENGTHS, Repeats

if TYPE_CHECKING:
    from bot.games.playing import Player
    from bot.practice.game import PracticeGame, Report, Setup
    from bot.vision.reading import Reader
    from calibration.skin import Skin

PositionT = TypeVar("PositionT")
EntryT = TypeVar("EntryT")
BUTTON = "button"
KEY = re.compile(r"[a-z0-9]|f[1-9]|f1[0-2]|enter|return|esc|escape|space|tab|backspace")

Progress = Callable[[int, int | None], None]
"""Told the work done, and the total where that is known. It may raise to stop the work."""


def key_names(text: str) -> list[str]:
    return text.lower().replace(",", " ").split()


@dataclass(frozen=True)
class Flag:
    """How an option appears on the command line."""

    help: str
    game: str | None
    """The one game that it applies to, or None for all."""
    commands: tuple[str, ...]
    metavar: str | None = None
    least: int | None = None
    most: int | None = None


_SOLVING = ("play", "coach", "solve", "bench")
_GUESSING = (*_SOLVING, "review")
_PAGES = (*_GUESSING, "practice")


@dataclass(frozen=True)
class Options:
    """A game's options. The commands, the library and the app all take them from here."""

    no_cheat: Annotated[bool, Flag("never cheat.", "molek", _SOLVING)] = False
    hard: Annotated[bool, Flag("hard mode.", "wordle", _PAGES)] = False
    answers: Annotated[
        Path | None, Flag("the words that may be the secret.", "wordle", _GUESSING, "FILE")
    ] = None
    guesses: Annotated[
        Path | None, Flag("the words that the game accepts.", "wordle", _GUESSING, "FILE")
    ] = None
    next: Annotated[
        str | None,
        Flag(
            "Keys that start a game, such as enter or f5,escape; or button.",
            None,
            ("play",),
            "KEYS",
        ),
    ] = None
    fold_accents: Annotated[
        bool, Flag("a list's accented letters count as plain ones.", "wordle", _GUESSING)
    ] = False
    length: Annotated[
        int | None,
        Flag(
            "letters in a word, where no board or clue shows it.",
            "wordle",
            (*_PAGES, "read"),
            "N",
            LENGTHS[0],
            LENGTHS[-1],
        ),
    ] = None
    rows: Annotated[
        int | None,
        Flag("guesses allowed, where no board shows it.", "wordle", (*_PAGES, "read"), "N", 1),
    ] = None
    repeats: Annotated[
        Repeats | None,
        Flag("naive if every copy of a letter in the secret is at least yellow.", "wordle", _PAGES),
    ] = None
    all: Annotated[
        bool,
        Flag("list every word that fits, not just the likeliest.", "wordle", ("solve", "review")),
    ] = False
    answer: Annotated[
        str | None, Flag("the secret, if no guess won.", "wordle", ("review",), "WORD")
    ] = None
    naive: Annotated[bool, Flag("guess any word that still fits.", "wordle", ("bench",))] = False
    theme: Annotated[
        str | None, Flag("light, dark, light-contrast or dark-contrast.", "wordle", ("practice",))
    ] = None

    @classmethod
    def of(cls, **given: Any) -> Options:
        """From plain values, such as a path's text. Raises `BadInput`."""
        values = {name: value for name, value in given.items() if value not in (None, "")}
        for name in {"answers", "guesses"} & values.keys():
            values[name] = Path(values[name])
        if "repeats" in values:
            if values["repeats"] not in list(Repeats):
                raise BadInput(f"repeats must be one of {', '.join(Repeats)}")
            values["repeats"] = Repeats(values["repeats"])
        return cls(**values)


DECIDING = ("no_cheat", "hard", "repeats")
"""The options that a recording keeps, since they decide which move is chosen."""
OPTION_TYPES = get_type_hints(Options, include_extras=True)
FLAGS: dict[str, Flag] = {name: hint.__metadata__[0] for name, hint in OPTION_TYPES.items()}


@dataclass(frozen=True)
class Advice:
    """What to do from one position."""

    record: dict[str, Any]
    """The line that `solve --json` prints."""
    lines: Sequence[str]
    """The same for a person."""
    found: bool
    answer: str = ""
    """The upshot in one sentence, for a front end to put first."""


@dataclass(frozen=True)
class Trial:
    """One game of a benchmark."""

    record: dict[str, Any]
    result: int | str
    """The length of the win, or a word for why there was none."""


class Game(ABC, Generic[PositionT]):
    usual_goal: ClassVar[int]
    has_cards: ClassVar[bool] = False
    """Whether it is a card game: one with no colours to name, and a NEW GAME beside its table."""
    has_counter: ClassVar[bool] = False
    """Whether it shows its own count of wins."""
    unit: ClassVar[str]
    """What a game's length is counted in."""

    def __init__(self, name: str, title: str, options: Options) -> None:
        self.name, self.title, self.options = name, title, options
        for option in FLAGS:
            if getattr(options, option) and not self.takes(option):
                flag = option.replace("_", "-")
                raise BadInput(f"--{flag} does not apply to {name}; leave it out")
        self.progress: Progress = lambda done, total: None
        self.note: Callable[[str], None] = lambda remark: None
        """Hears what a person should know about their input, such as how many words it held."""

    def takes(self, option: str) -> bool:
        return FLAGS[option].game in (None, self.name)

    @property
    def deciding_options(self) -> dict[str, bool | str] | None:
        """None where word lists decide too, which a recording does not hold."""
        if self.options.answers or self.options.guesses:
            return None
        return {name: value for name in DECIDING if (value := getattr(self.options, name))}

    @abstractmethod
    def parse(self, text: str) -> PositionT: ...

    @abstractmethod
    def split(self, text: str, left_out: LeftOut | None = None) -> Iterator[tuple[int, str]]:
        """Each position in a file, after the number of its first line."""

    @abstractmethod
    def advise(self, board: PositionT, *, pictures: bool = False) -> Advice: ...

    @abstractmethod
    def cases(self, listing: str | None, count: int | None, seed: int) -> Sequence[str]:
        """The games to benchmark: those in a file's text, or else the usual ones."""

    @abstractmethod
    def trial(self, case: str, seed: int) -> Trial: ...

    @abstractmethod
    def reader(self, profile: Skin | None) -> Reader[Any]: ...

    @abstractmethod
    def player(self, reader: Any) -> Player[Any]:
        """A player that shares what `reader`, one of this game's, has already seen."""

    @abstractmethod
    def practice(self, setup: Setup, report: Report) -> PracticeGame: ...

    @contextmanager
    def reporting_to(self, progress: Progress) -> Iterator[None]:
        """Afterwards the game has its earlier callback again."""
        earlier, self.progress = self.progress, progress
        try:
            yield
        finally:
            self.progress = earlier

    def entries(self, text: str) -> list[tuple[int, str]]:
        """The positions in a file, with a note of what else it held."""
        return self._noting(self.split, text)

    def positions_in(self, text: str) -> Iterator[tuple[int, PositionT | BadInput]]:
        """The same parsed, with the reason in the place of one that is refused."""
        for line, entry in self.entries(text):
            try:
                yield line, self.parse(entry)
            except BadInput as error:
                yield line, error

    def _noting(self, split: Callable[[str, LeftOut], Iterator[EntryT]], text: str) -> list[EntryT]:
        entries = list(split(text, left_out := LeftOut()))
        if left_out:
            self.note(f"Found {counted(len(entries), 'position')}; {left_out}")
        return entries

    def board_in(self, position: Any) -> PositionT:
        """The board to advise on, from what this game's reader has read."""
        return self.parse(str(position))

    def review(self, board: PositionT | str) -> Advice:
        """How well a game has been played so far. It may be the text that its player gives."""
        raise BadInput(f"a position of {self.name} does not show how it was played; review wordle")

    def next_keys(self) -> list[str]:
        """The keys that `--next` names. For the word `button` there are none."""
        keys = key_names(self.options.next or "")
        if keys == [BUTTON]:
            return []
        if strange := [key for key in keys if not KEY.fullmatch(key)]:
            raise BadInput(
                f"{Cure.NEXT} cannot press {strange[0]!r}; name keys such as enter, escape, space, "
                "tab, f5 or a letter, with commas between them, or else button alone"
            )
        return keys

    def for_practice(self) -> Game[PositionT]:
        """This game, with any options that playing its practice version takes."""
        return self

    def prepare(self) -> None:
        """Do any long preparation now, before there is a game waiting."""

    def converse(
        self, ask: Callable[[str], str], say: Callable[[str], None]
    ) -> Iterator[PositionT]:
        """The positions of a person who gave none on the command line. `ask` raises EOFError."""
        say("Type or paste the position, and end with an empty line.")
        lines: list[str] = []
        try:
            while (line := ask("")).strip() or not lines:
                lines += [line] if line.strip() else []
        except EOFError:
            if not lines:
                raise BadInput("no position given; type one, or use --file or --image") from None
        yield self.parse("\n".join(lines))
