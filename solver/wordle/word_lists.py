"""Word lists as people keep them: plain, CSV or TSV, JSON, or an array in source code."""

import csv
import json
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from statistics import mode
from typing import Any

from solver.errors import BadInput
from solver.wording import in_words
from solver.wordle import source_code
from solver.wordle.columns import Column, Row, word_columns
from solver.wordle.notation import lines_of
from solver.wordle.rules import USUAL_SIZE, is_word

_LITERAL = re.compile(r"""[\[({=]\s*((//|\#).*\n\s*|/\*[^*]*\*/\s*)*(["'`]|\w+\s*:)""")
# A # that is a whole cell heads a column of numbers.
_COMMENT_OR_NAME = re.compile(r"(#(?![,;\t]\w)|//).*|^\w[\w ]*=(?!\s*\d)")
_DELIMITERS = "\t;,|:="
_QUOTES = "\"'`\u2018\u2019\u201c\u201d[] "
_ANSWERS = re.compile("answer|solution|target|secret", re.IGNORECASE)
_WORDS = re.compile(rf"{_ANSWERS.pattern}|word|guess|valid|allow|dict|data|items", re.IGNORECASE)
_NOT_WORDS = re.compile("keyword|stop|banned|block|black|invalid|exclu", re.IGNORECASE)


@dataclass(frozen=True)
class Listing:
    """The words in a file, of every length that can be played, in lower case and in their order."""

    frequencies: Mapping[str, float | None]

    @property
    def length(self) -> int:
        """The length that the list is for: five if it has such words, and else its commonest."""
        lengths = [*map(len, self.frequencies)] or [USUAL_SIZE.length]
        return USUAL_SIZE.length if USUAL_SIZE.length in lengths else mode(lengths)

    def words(self, length: int) -> tuple[str, ...]:
        if words := tuple(word for word in self.frequencies if len(word) == length):
            return words
        raise BadInput(
            f"The list has no {in_words(length)}-letter words. "
            "Give words in the letters a to z, one a line or with commas between them."
        )

    def weighted(self, length: int) -> dict[str, float] | None:
        """The words with their frequencies, if the file tells them apart by any."""
        frequencies = {word: self.frequencies[word] or 0 for word in self.words(length)}
        return frequencies if len(set(frequencies.values())) > 1 else None


def parse_words(text: str, length: int = USUAL_SIZE.length) -> tuple[str, ...]:
    """A list's words of this length, in lower case, once each and in their order.

    >>> parse_words('the, "About", other  # by frequency')
    ('about', 'other')
    >>> parse_words('{"count": 2, "words": ["apple", "grape"]}')
    ('apple', 'grape')
    """
    return read_listing(text).words(length)


def read_listing(text: str, *, answers_only: bool = False) -> Listing:
    """Read a list by its structure. A file may hold a game's answers beside its other words.

    >>> read_listing("word,count\\napple,30\\ngrape,20").weighted(5)
    {'apple': 30.0, 'grape': 20.0}
    """
    # Normalising turns hard spaces and full-width letters into plain ones.
    lines = lines_of(unicodedata.normalize("NFKC", text))
    text = "\n".join(line for line in lines if not line.startswith("```"))
    columns = _with_words([*_columns_in(_structure(text), "")])
    columns = _chosen(columns, answers_only) or _with_words(word_columns(_rows(text)))
    frequencies: dict[str, float | None] = {}
    for column in _chosen(columns, answers_only):
        for row, cell in enumerate(column.cells):
            if is_word(cell):
                frequencies.setdefault(
                    cell, column.frequencies[row] if column.frequencies else None
                )
    return Listing(frequencies)


def _structure(text: str) -> Any:
    """What JSON or source code holds; nothing for any other text."""
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    if not _LITERAL.search(text):
        return None
    literals = source_code.literals(text)
    is_a_record_a_line = len(literals) > 1 and not re.search("[a-zA-Z]", "".join(literals))
    return [*literals.values()] if is_a_record_a_line else literals


def _columns_in(value: Any, name: str) -> Iterator[Column]:
    """Every column that may hold the words, named by the keys that lead to it."""
    columns: list[Column] = []
    if isinstance(value, dict) and _are_alike_records([*value.values()]):
        value = [{"": key, **each} for key, each in value.items()]
    if isinstance(value, list) and all(map(_is_record, value)):
        keys = [*dict.fromkeys(key for record in value for key in record)]
        columns = word_columns([_cells([*map(record.get, keys)]) for record in value], keys)
    elif isinstance(value, list) and all(map(_is_scalar, value)):
        columns = [Column("", [each for each in value if isinstance(each, str)])]
    elif isinstance(value, list) and all(isinstance(each, list) for each in value):
        columns = word_columns([*map(_cells, value)])
    elif isinstance(value, dict) and all(map(_is_scalar, value.values())):
        columns = word_columns([*map(_cells, value.items())], ("", ""))
    elif isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _columns_in(each, f"{name} {key}")
    yield from (replace(column, name=f"{name} {column.name}".strip()) for column in columns)


def _is_scalar(value: Any) -> bool:
    return not isinstance(value, dict | list)


def _is_record(value: Any) -> bool:
    """Whether this describes one word, as opposed to holding a list of them."""
    return isinstance(value, dict) and not any(
        _WORDS.search(key) and not _is_scalar(each) for key, each in value.items()
    )


def _are_alike_records(values: list[Any]) -> bool:
    return (
        len(values) > 1 and all(map(_is_record, values)) and [*values[0]][:1] == [*values[-1]][:1]
    )


def _cells(values: Sequence[Any]) -> Row:
    return [str(value) if value is not None and _is_scalar(value) else "" for value in values]


def _rows(text: str) -> list[Row]:
    """Lines cut at the first delimiter that most of them have, or else at any separator."""
    lines = [_COMMENT_OR_NAME.sub("", line) for line in text.splitlines()]
    lines = [line for line in lines if line.strip(_DELIMITERS + " ")]
    rows = [re.split(r"[\s,;]+", line) for line in lines]
    for delimiter in _DELIMITERS:
        if len(lines) > 1 and 2 * sum(delimiter in line for line in lines) > len(lines):
            with suppress(csv.Error):
                rows = [*csv.reader(lines, delimiter=delimiter, skipinitialspace=True)]
            break
    # An apostrophe inside a word belongs to it: "there's" is not "there".
    return [[cell.strip(_QUOTES + "\t,;") for cell in row] for row in rows]


def _with_words(columns: Sequence[Column]) -> list[Column]:
    lowered = [replace(c, cells=[cell.strip().lower() for cell in c.cells]) for c in columns]
    return [column for column in lowered if any(map(is_word, column.cells))]


def _chosen(columns: list[Column], answers_only: bool) -> list[Column]:
    """Those whose names say that they hold the words or, failing that, the long ones."""
    columns = [column for column in columns if not _NOT_WORDS.search(column.name)] or columns
    for name in (_ANSWERS, _WORDS) if answers_only else (_WORDS,):
        if named := [column for column in columns if name.search(column.name)]:
            return named
    longest = max((len(column.cells) for column in columns), default=0)
    # Short names are those of a list filed by letter or length, or of minified code.
    return [
        column
        for column in columns
        if 2 * len(column.cells) > longest or len(column.name.rpartition(" ")[2]) <= 2
    ]
