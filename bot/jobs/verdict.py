"""Compares what is read in saved pictures with the player's own answers."""

import csv
import io
import json
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import SequenceMatcher
from enum import StrEnum
from itertools import takewhile
from pathlib import Path, PureWindowsPath

from bot.files import pages, texts
from bot.games import registry
from bot.games.game import Options
from solver import tables
from solver.errors import BadInput

NO_BOARD = ("none", "null")
"""In a table, the answer for a picture that must be refused."""
GAP = re.compile(r"(?:[\s,\[\]]+|(?:#|//|```).*)+")
"""What may stand between JSON answers: the brackets of a list, comments, and a chat's fence."""
MOST_ROWS = 100
"""Of a Wordle. An answer does not say how many its board has."""


class Verdict(StrEnum):
    RIGHT = "right"
    REFUSED = "refused"
    WRONG = "wrong"


@dataclass(frozen=True)
class Answer:
    file: str
    board: str | None
    """None for a picture that must be refused."""
    place: str
    """Where it was given, for a message."""
    is_blank: bool = False
    """Whether it is an empty cell, which may be an unplayed Wordle or a row not yet filled in."""

    def board_of(self, game: str) -> str | None:
        """In the game's own notation, or None if it is no position of that game."""
        options = Options(rows=MOST_ROWS) if game == "wordle" else None
        with suppress(BadInput):
            return (
                None if self.board is None else str(registry.load(game, options).parse(self.board))
            )
        return None

    def verdict(self, game: str | None, board: str | None) -> Verdict | None:
        """`board` is None for a picture that was refused."""
        if self.is_blank:
            return Verdict.RIGHT if board == "" else None
        if board is None or game is None:
            return Verdict.RIGHT if self.board is None else Verdict.REFUSED
        return Verdict.RIGHT if self.board_of(game) == board else Verdict.WRONG


class Answers:
    """The lines of `read --json`, or a table with the columns `file` and `board`."""

    def __init__(self, path: Path) -> None:
        self._folder, text = path.parent, texts.load(path)
        parse = _in_json if text.startswith("{", _past_gap(text, 0)) else _in_table
        self.all = list(parse(text, path))
        if not self.all:
            raise BadInput(f"{path} holds no answer; give each picture a line, with its board")
        self._by_name: dict[str, list[Answer]] = {}
        for answer in self.all:
            self._by_name.setdefault(_parts(answer.file)[-1], []).append(answer)

    def of(self, file: str) -> Answer | None:
        """By its path, from here or from the list's folder; or else by how its path ends."""
        path, namesakes = Path(file), self._by_name.get(_parts(file)[-1], [])
        places = {each: (Path(each.file), self._folder / each.file) for each in namesakes}
        found = [each for each in namesakes if any(_is_same(path, at) for at in places[each])]
        if not found:
            # A namesake that is a file of its own is another picture.
            unplaced = (each for each in namesakes if not any(map(os.path.isfile, places[each])))
            ends = {each: _common_end(each.file, path.absolute()) for each in unplaced}
            found = [each for each in ends if ends[each] == max(ends.values())]
        if len({each.board for each in found}) > 1:
            raise BadInput(
                f"{found[0].place} and {found[-1].place} both answer for {file}; keep one"
            )
        return _checked(found[0]) if found else None


def _checked(answer: Answer) -> Answer:
    """A slip in an answer must not pass for a wrong reading."""
    if answer.board and not any(map(answer.board_of, registry.GAMES)):
        raise BadInput(
            f"{answer.place}: {answer.board!r:.200} is no position of any game; `charlatan solve` "
            "says what is wrong with it"
        )
    return answer


def _parts(path: str | Path) -> list[str]:
    """A list may have been written on another system."""
    return [part.casefold() for part in PureWindowsPath(path).parts] or [""]


def _common_end(one: str | Path, other: str | Path) -> int:
    pairs = zip(reversed(_parts(one)), reversed(_parts(other)), strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


def _is_same(one: Path, other: Path) -> bool:
    with suppress(OSError, ValueError):
        return one.samefile(other)
    return False


def _past_gap(text: str, at: int) -> int:
    return gap.end() if (gap := GAP.match(text, at)) else at


def _in_json(text: str, path: Path) -> Iterator[Answer]:
    decoder, at = json.JSONDecoder(), 0
    while (at := _past_gap(text, at)) < len(text):
        place = f"{path}, line {text.count(chr(10), 0, at) + 1}"
        try:
            entry, at = decoder.raw_decode(text, at)
        except (ValueError, RecursionError):
            entry = None
        match entry:
            case {"file": str(file), "board": str() | None as board}:
                yield Answer(file, board, place)
            case _:
                raise BadInput(f'{place} is not like {{"file": "a.png", "board": "..."}}; mend it')


def _in_table(text: str, path: Path) -> Iterator[Answer]:
    lines = text.splitlines()
    heads = [
        [c.strip().lower() for c in tables.cells(line)] for line in lines[: tables.MOST_TITLES]
    ]
    top = next((n for n, names in enumerate(heads) if {"file", "board"} <= set(names)), None)
    if top is None:
        raise BadInput(
            f"{path} has no columns headed file and board; add that line at its top, or give what "
            "`charlatan read --json` has printed"
        )
    names, delimiter = heads[top], next(each for each in tables.DELIMITERS if each in lines[top])
    rows = csv.reader(
        io.StringIO("\n".join(lines[top + 1 :])), delimiter=delimiter, skipinitialspace=True
    )
    try:
        for row in rows:
            # A board at the end of its line may hold commas, though nobody has quoted it.
            cells = [
                *row[: len(names) - 1],
                delimiter.join(row[len(names) - 1 :]).rstrip(delimiter),
            ]
            fields = dict(zip(names, map(str.strip, cells), strict=False))
            file, board = fields.get("file", ""), fields.get("board", "")
            if file.strip("-: ") and not (file.startswith("#") and not Path(file).suffix):
                place = f"{path}, line {top + 1 + rows.line_num}"
                yield Answer(file, None if board.lower() in NO_BOARD else board, place, not board)
    except csv.Error as error:
        raise BadInput(f"{path} is not a table ({error}); save it as CSV") from None


@dataclass(frozen=True)
class Entry:
    """What became of one picture."""

    file: str
    board: str | None
    error: str
    verdict: Verdict | None = None
    expected: str | None = None
    source: str = ""
    """Of the marked picture, for a page."""

    @classmethod
    def of(
        cls, file: str, game: str | None, board: str | None, error: str, answer: Answer | None
    ) -> "Entry":
        if answer is None:
            return cls(file, board, error)
        expected = (game and answer.board_of(game)) or answer.board
        return cls(file, board, error, answer.verdict(game, board), expected)

    @property
    def heading(self) -> str:
        return self.verdict or (Verdict.REFUSED if self.board is None else "read")

    @property
    def rank(self) -> int:
        """Failures come first."""
        return [Verdict.WRONG, Verdict.REFUSED, "read", Verdict.RIGHT].index(self.heading)


def summary(entries: Sequence[Entry], *, is_compared: bool) -> str:
    """
    >>> summary([Entry("a", "", "", Verdict.RIGHT), Entry("b", "", "")], is_compared=True)
    '1 right, 0 refused, 0 wrong; 1 not listed'
    """
    if not is_compared:
        refused = sum(entry.board is None for entry in entries)
        return f"{len(entries) - refused} read, {refused} refused"
    counts = Counter(entry.verdict for entry in entries)
    listed = ", ".join(f"{counts[each]} {each}" for each in Verdict)
    return listed + f"; {counts[None]} not listed" * bool(counts[None])


# The page


def report(entries: Sequence[Entry], summary: str) -> str:
    entries = sorted(entries, key=lambda entry: entry.rank)
    head = f'<p class="verdict {entries[0].heading}">{pages.text(summary)}</p>'
    return pages.page("Saved pictures", "\n".join([head, *map(_figure, entries)]))


def _figure(entry: Entry) -> str:
    name = pages.text(entry.file)
    lines = [pages.text(entry.error)] if entry.error else []
    if entry.board is not None:
        lines.append(f"Read: {_marked(entry.board, entry.expected)}")
    if entry.verdict in (Verdict.WRONG, Verdict.REFUSED):
        expected = "no board" if entry.expected is None else _marked(entry.expected, entry.board)
        lines.append(f"Expected: {expected}")
    caption = f'<b class="verdict {entry.heading}">{entry.heading}</b> {name}'
    caption += "".join(f"<p>{line}</p>" for line in lines)
    picture = f'<img alt="{name}" src="{entry.source}">' * bool(entry.source)
    return f"<figure><figcaption>{caption}</figcaption>{picture}</figure>"


def _marked(board: str, other: str | None) -> str:
    """A board, with what the other does not have highlighted."""
    changes = SequenceMatcher(None, board, other or board, autojunk=False).get_opcodes()
    parts = ((kind, pages.text(board[start:end])) for kind, start, end, *_ in changes)
    marked = "".join(part if kind == "equal" else f"<mark>{part}</mark>" for kind, part in parts)
    return f"<code>{marked}</code>" if board else "an empty board"
