"""The one reader of lines and tables, for deals, clues and word lists.

What it leaves out goes into a `LeftOut`, to be reported. What could be read in two ways is kept,
so that the notation can refuse it with the cause.
"""

import csv
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import takewhile

from solver.errors import NotationError

Entry = tuple[int, str]
"""The number of an entry's first line, and its text."""

DELIMITERS = "\t;,|"
LABEL = re.compile(r"(?m)^ *(?:\w[^:=,;\t\n]{0,40}:|\d+[.)](?!\S))\t?")
LONGEST = 10_000
"""The most characters in a typed position, or on a line of a file of positions."""
MOST_TITLES = 10
TITLE, REMARK = "heading line{s}", "label{s} or remark{s}"
COMMENT, NO_POSITION = "comment{s}", "line{s} with no position"
_HEADING = re.compile(r"\W*(board|deal|position|clue)s?\W*", re.IGNORECASE)
# A spreadsheet's error in a row's first cell is not the start of a comment.
_ERROR_CELL = re.compile(r"^#(N/A|NAME\?|(DIV/0|REF|VALUE|NUM|NULL)!)(?=[,;\t])")
_BLANK = re.compile(r'```\w*\s*|"?sep=."?|\|[ :]*---[-|: ]*|[\s;,|"]*')
_TYPOGRAPHY = str.maketrans(
    "\u2018\u2019\u201c\u201d\u2013\u2014\u2212", "''\"\"---", "\u200b\ufeff\ufe0e\ufe0f"
)


class LeftOut(dict[str, list[str]]):
    """The parts of a file that were not used, by kind.

    >>> print(LeftOut({"word{s} with accents": ["café", "señor"]}))
    left out 2 words with accents ('café', ...)
    """

    def add(self, kind: str, *texts: str) -> None:
        if texts:
            self.setdefault(kind, []).extend(texts)

    def __str__(self) -> str:
        return "left out " + ", ".join(
            f"{len(texts):,} {kind.format(s='s' * (len(texts) > 1))} "
            f"({texts[0].strip()[:30]!r}{', ...' * (len(texts) > 1)})"
            for kind, texts in self.items()
        )


def check_length(text: str) -> None:
    if len(text) > LONGEST:
        raise NotationError(
            f"{len(text):,} characters are over the limit of {LONGEST:,} for one position; "
            "give each position a line of its own"
        )


def lines(text: str) -> list[str]:
    """The lines in plain characters. A fence, a rule or a row of empty cells comes as ""."""
    plain = unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY).splitlines()
    return ["" if _BLANK.fullmatch(line) else line for line in plain]


def cells(line: str, delimiter: str | None = None) -> list[str]:
    """A line's cells: at this delimiter, or else at the first that it has."""
    delimiter = delimiter or next((each for each in DELIMITERS if each in line), ",")
    with suppress(csv.Error):
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return [line]


def headed_cell(line: str, names: Sequence[str]) -> str:
    """The cell that the header names as the position, or the whole line if it names none."""
    pairs = zip(names, cells(line), strict=True) if len(names) == len(cells(line)) else ()
    return next((cell for name, cell in pairs if _HEADING.fullmatch(name)), line)


def position_lines(
    text: str,
    position_on: Callable[[str, Sequence[str]], str],
    is_comment: Callable[[str], bool],
    is_prose: Callable[[str], bool],
    left_out: LeftOut,
) -> Iterator[Entry]:
    """What each line holds of a position, below any titles and header. A blank one comes as "".

    `position_on` is given a line, and the header's names for its cells. A line that is over the
    limit comes whole and unread, for the notation to refuse.
    """
    rows = []
    for number, line in enumerate(lines(text), 1):
        line = _ERROR_CELL.sub("", line)
        if is_comment(line[:LONGEST].strip()):
            left_out.add(COMMENT, line)
        else:
            rows.append((number, line))
    top = [row for row in rows if 0 < len(row[1]) <= LONGEST][:MOST_TITLES]
    below, names = 0, []
    for number, line in takewhile(lambda row: is_prose(position_on(row[1], ())), top):
        if len(cells(line)) > 1 or _HEADING.fullmatch(line):
            below, names = number, cells(line)
            if any(map(_HEADING.fullmatch, names)):
                break
    for number, line in rows:
        if len(line) > LONGEST:
            yield number, line
            continue
        position = position_on(line, names) if line and number > below else ""
        if re.search(r"\w", spare := line.replace(position, "", 1)):
            kind = REMARK if position else NO_POSITION
            left_out.add(kind if number > below else TITLE, spare)
        yield number, position
