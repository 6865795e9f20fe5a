"""What the commands need of a game. Its reader, player and art load only when they are used."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from solver.errors import BadInput
from solver.tables import LeftOut
from solver.wording import counted
from solver.wordle import Repeats

if TYPE_CHECKING:
    from bot.games.playing import Player, Sight, Tip
    from bot.practice.game import PracticeGame, Report, Setup
    from bot.vision.reading import Reader
    from calibration.skin import Skin

BoardT = TypeVar("BoardT")
BUTTON = "button"
KEY = re.compile(r"[a-z0-9]|f[1-9]|f1[0-2]|enter|return|esc|escape|space|tab|backspace")

Progress = Callable[[int, int | None], None]
"""Told the work done, and the total where that is known. It may raise to stop the work."""


def key_names(text: str) -> list[str]:
    return text.lower().replace(",", " ").split()


@dataclass(frozen=True)
class Options:
    """The flags that only some games have, under their names on the command line."""

    no_cheat: bool = False
    hard: bool = False
    answers: Path | None = None
    guesses: Path | None = None
    next: str | None = None
    naive: bool = False
    theme: str | None = None
    length: int | None = None
    rows: int | None = None
    repeats: Repeats | None = None
    fold_accents: bool = False
    all: bool = False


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


class Game(ABC, Generic[BoardT]):
    name: ClassVar[str]
    title: ClassVar[str]
    flags: ClassVar[frozenset[str]] = frozenset()
    """The `Options` that apply."""
    usual_goal: ClassVar[int]
    has_cards: ClassVar[bool] = False
    """Whether it is a card game: one with no colours to name, and a NEW GAME beside its table."""
    has_counter: ClassVar[bool] = False
    """Whether it shows its own count of wins."""
    unit: ClassVar[str]
    """What a game's length is counted in."""

    def __init__(self, options: Options) -> None:
        for flag in fields(options):
            if getattr(options, flag.name) and flag.name not in self.flags:
                spelt = flag.name.replace("_", "-")
                raise BadInput(f"--{spelt} does not apply to {self.name}; leave it out")
        self.options = options
        self.progress: Progress = lambda done, total: None
        self.note: Callable[[str], None] = lambda remark: None
        """Hears what a person should know about their input, such as how many words it held."""

    @abstractmethod
    def parse(self, text: str) -> BoardT: ...

    @abstractmethod
    def split(self, text: str, left_out: LeftOut | None = None) -> Iterator[tuple[int, str]]:
        """Each position in a file, after the number of its first line."""

    @abstractmethod
    def advise(self, board: BoardT, *, pictures: bool = False) -> Advice: ...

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
        entries = list(self.split(text, left_out := LeftOut()))
        if left_out:
            self.note(f"Found {counted(len(entries), 'position')}; {left_out}")
        return entries

    def board_in(self, position: Any) -> BoardT:
        """The board to advise on, from what this game's reader has read."""
        return self.parse(str(position))

    def tips(self, player: Any, sight: Sight[Any]) -> Iterator[Tip]:
        """What one of this game's players tells a person. Each further tip betters the last."""
        yield player.tip(sight)

    def review(self, board: BoardT) -> Advice:
        """How well a game has been played so far."""
        raise BadInput(f"a position of {self.name} does not show how it was played; review wordle")

    def next_keys(self) -> list[str]:
        """The keys that `--next` names. For the word `button` there are none."""
        keys = key_names(self.options.next or "")
        if keys == [BUTTON]:
            return []
        if strange := [key for key in keys if not KEY.fullmatch(key)]:
            raise BadInput(
                f"--next cannot press {strange[0]!r}; name keys such as enter, escape, space, tab, "
                "f5 or a letter, with commas between them, or else button alone"
            )
        return keys

    def for_practice(self) -> Game[BoardT]:
        """This game, with any options that playing its practice version takes."""
        return self

    def prepare(self) -> None:
        """Do any long preparation now, before there is a game waiting."""

    def converse(self, ask: Callable[[str], str], say: Callable[[str], None]) -> Iterator[BoardT]:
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
