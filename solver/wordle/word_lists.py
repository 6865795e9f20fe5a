"""Word lists as people keep them: plain, CSV or TSV, Hunspell, JSON, or an array in source code."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest
from statistics import mode
from typing import Any

from solver import tables
from solver.errors import BadInput
from solver.tables import LeftOut
from solver.wording import in_digits, in_words
from solver.wordle.columns import OTHER_COLUMN, Column, Row, has_words, word_columns
from solver.wordle.rules import USUAL_SIZE, is_word

_LITERAL = re.compile(r"""[\[({=]\s*((//|\#).*\n\s*|/\*[^*]*\*/\s*)*(["'`]|\w+\s*:)""")
# A # alone in its cell is the heading of a column of numbers, so it opens no comment.
_COMMENT_OR_NAME = re.compile(r"(#(?![,;\t]\w)|//).*|^\w[\w ]*=(?!\s*\d)")
_HUNSPELL = re.compile(r"(?m)\A\s*\d+ *(#.*)?\n(?=[\s\S]*?^[^\s\d,;]{2,}/)")
# Without the count that opens a Hunspell file, flags are told from a second word by their case.
_AFFIX_FLAGS = re.compile(r"^([^\s/,;]+[^\W\dA-Z])/(?![a-z]{4})(\w+|[\d,]+)(?!\S).*")
_YEAR = re.compile(r" 20\d\d\b")
_QUOTES = "\"'`[]() \t,;"
_ANSWERS = re.compile("answer|solution|target|secret", re.IGNORECASE)
_WORDS = re.compile(rf"{_ANSWERS.pattern}|word|guess|valid|allow|dict|data|items", re.IGNORECASE)
_NOT_WORDS = re.compile("keyword|stop|banned|block|black|invalid|exclu", re.IGNORECASE)


@dataclass(frozen=True)
class Listing:
    """A file's entries, in lower case and in their order, each with its frequency if it has one."""

    entries: Sequence[tuple[str, float | None]]
    left_out: LeftOut

    @property
    def length(self) -> int:
        """The length that the list is for: five if it has such words, and else its commonest."""
        lengths = [len(word) for word, _ in self.entries if is_word(word)] or [USUAL_SIZE.length]
        return USUAL_SIZE.length if USUAL_SIZE.length in lengths else mode(lengths)

    def words(self, length: int) -> tuple[str, ...]:
        return tuple(self._sorted_out(length)[0])

    def weighted(self, length: int) -> dict[str, float] | None:
        """The words with their frequencies, if the file tells them apart by any."""
        frequencies = {word: count or 0 for word, count in self._sorted_out(length)[0].items()}
        return frequencies if len(set(frequencies.values())) > 1 else None

    def report(self, length: int, role: str) -> str:
        """What was taken, and what was not."""
        words, left_out = self._sorted_out(length)
        report = f"took {in_digits(len(words), 'word')} of {length} letters as {role}"
        if role != "secrets" and self.weighted(length):
            report += ", weighted by its frequencies"
            if bare := [word for word, count in words.items() if count is None]:
                report += f"; {len(bare):,} with no count, such as {bare[0]!r}, taken as rarest"
        return report + f"; {left_out}" * bool(left_out)

    def _sorted_out(self, length: int) -> tuple[dict[str, float | None], LeftOut]:
        words: dict[str, float | None] = {}
        left_out = LeftOut(self.left_out)
        for word, count in self.entries:
            if len(word) != length:
                left_out.add("of other lengths", word)
            elif word in words:
                left_out.add("repeat{s}", word)
                words[word] = (words[word] or 0) + count if count else words[word]
            elif is_word(word):
                words[word] = count
            elif is_word(without_accents(word)):
                left_out.add("with accents, which --fold-accents would take", word)
            else:
                left_out.add("with characters beyond a to z", word)
        if not words:
            raise BadInput(
                f"The list has no {in_words(length)}-letter words{f'; {left_out}' * bool(left_out)}"
                ". Give words in the letters a to z, one word to a line."
            )
        return words, left_out


def without_accents(text: str) -> str:
    """
    >>> without_accents("Sueño, søren, straße")
    'Sueno, soren, straße'
    """
    letters = unicodedata.normalize("NFD", text).translate(str.maketrans("øØłŁđĐ\u0131", "oOlLdDi"))
    return re.sub("[\u0300-\u036f]", "", letters)


def read_listing(text: str, *, answers_only: bool = False, fold_accents: bool = False) -> Listing:
    """Read a list by its structure. A file may hold a game's answers beside its other words.

    >>> read_listing("word,count\\napple,30\\ngrape,20").weighted(5)
    {'apple': 30.0, 'grape': 20.0}
    """
    lines = tables.lines(without_accents(text) if fold_accents else text)
    left_out = LeftOut()
    columns = _with_words(_columns_in(_structure("\n".join(lines)), "", left_out))
    for rows in () if columns else _tables(lines):
        if columns := _with_words(word_columns(rows, left_out := LeftOut())):
            break
    chosen = _chosen(columns, answers_only)
    left_out.add(OTHER_COLUMN, *(cell for c in columns if c not in chosen for cell in c.cells))
    pairs = (pair for column in chosen for pair in zip_longest(column.cells, column.frequencies))
    return Listing([(cell.strip().lower(), count) for cell, count in pairs if cell], left_out)


def _structure(text: str) -> Any:
    """What JSON or source code holds; nothing for any other text."""
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    if not _LITERAL.search(text):
        return None
    literals = _literals(text)
    is_a_record_a_line = len(literals) > 1 and not re.search("[a-zA-Z]", "".join(literals))
    return [*literals.values()] if is_a_record_a_line else literals


def _columns_in(value: Any, name: str, left_out: LeftOut) -> Iterator[Column]:
    """Every column that may hold the words, named by the keys that lead to it."""
    columns: list[Column] = []
    if isinstance(value, dict) and _are_alike_records([*value.values()]):
        value = [{"": key, **each} for key, each in value.items()]
    if isinstance(value, list) and all(map(_is_record, value)):
        keys = [*dict.fromkeys(key for record in value for key in record)]
        columns = word_columns([_cells([*map(each.get, keys)]) for each in value], left_out, keys)
    elif isinstance(value, list) and all(map(_is_scalar, value)):
        columns = [Column("", [each for each in value if isinstance(each, str)])]
    elif isinstance(value, list) and all(isinstance(each, list) for each in value):
        columns = word_columns([*map(_cells, value)], left_out)
    elif isinstance(value, dict) and all(map(_is_scalar, value.values())):
        columns = word_columns([*map(_cells, value.items())], left_out, ("", ""))
    elif isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _columns_in(each, f"{name} {key}", left_out)
    yield from (column._replace(name=f"{name} {column.name}".strip()) for column in columns)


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


def _tables(lines: list[str]) -> Iterator[list[Row]]:
    """The ways to cut the lines: at each delimiter that most of them have, and at any separator."""
    if count := _HUNSPELL.match(text := "\n".join(lines)):
        yield [[word] for word in re.findall(r"(?m)^[^\s/#]+", text[count.end() :])]
    # Where most lines have a mark such as #255, it numbers a puzzle and opens no comment.
    if len(lines) < 2 * len(re.findall(r"#\d", text)):
        lines = re.sub(r"#(?=\d)", "", text).split("\n")
    lines = [_AFFIX_FLAGS.sub(r"\1", _COMMENT_OR_NAME.sub("", line)) for line in lines]
    lines = [re.sub(r"(?<=\w) +- +", "\t", line) for line in lines if line.strip()]
    for delimiter in tables.DELIMITERS + ":=":
        if len(lines) > 1 and 2 * sum(delimiter in line for line in lines) > len(lines):
            rows = [tables.cells(line, delimiter) for line in lines]
            yield [[cell.strip(_QUOTES) for cell in row] for row in rows]
    # An apostrophe inside a word belongs to it: "there's" is not "there".
    rows = [[cell.strip(_QUOTES) for cell in re.split(r"[\s,;|]+", line.strip())] for line in lines]
    # Among single words, a title or a phrase stays whole.
    is_plain = 2 * sum(len(row) == 1 for row in rows) > len(rows)
    yield [
        [line] if is_plain and _is_phrase(line) else row
        for line, row in zip(lines, rows, strict=True)
    ]


def _is_phrase(line: str) -> bool:
    """Whether it has a year, or words of different lengths with only spaces between them."""
    words = line.split()
    return bool(_YEAR.search(line)) or (
        all(map(str.isalpha, words)) and len({*map(len, words)}) > 1
    )


def _with_words(columns: Iterable[Column]) -> list[Column]:
    return [column for column in columns if has_words(column.cells)]


def _chosen(columns: list[Column], answers_only: bool) -> list[Column]:
    """Those whose names say that they hold the words or, failing that, the long ones."""
    columns = [column for column in columns if not _NOT_WORDS.search(column.name)] or columns
    for name in (_ANSWERS, _WORDS) if answers_only else (_WORDS,):
        if named := [column for column in columns if name.search(column.name)]:
            return named
    longest = max((len(column.cells) for column in columns), default=0)
    # A list filed by letter or length, or in minified code, has very short names, so those stay.
    return [
        column
        for column in columns
        if 2 * len(column.cells) > longest or len(column.name.rpartition(" ")[2]) <= 2
    ]


Value = str | list["Value"] | dict[str, "Value"]

_TOKEN = re.compile(
    r"""
    (?P<comment>//.*|\#.*|/\*[\s\S]*?(?:\*/|\Z))
    | (?P<string>`[^`]*`|"{3}[\s\S]*?"{3}|'{3}[\s\S]*?'{3}
        |"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')
    | (?P<number>-?\d[\d.]*(?:e[-+]?\d+)?)
    | (?P<name>\w+)
    | (?P<sign>=>|[][(){}:,;\n])
    """,
    re.VERBOSE,
)
_CONSTANTS = {"true", "false", "null", "none"}
_DEEPEST = 20


def _literals(text: str) -> dict[str, Value]:
    """Each array or map at the top level, under the words that lead up to it.

    It reads source code in any language, and the JSON that a strict parser refuses: with comments,
    spare commas or a record a line.

    >>> _literals("const words = ['apple', /* 'grape', */ 'lemon'];")
    {'const words': ['apple', 'lemon']}
    """
    tokens = ((match.lastgroup, match[0]) for match in _TOKEN.finditer(text))
    found: dict[str, Value] = {}
    for name, value in _items(tokens, 0):
        if isinstance(value, str):
            # A program may split one long string into its words.
            value = [*re.findall(r"[^\s,]+", value.replace(r"\n", " "))]
            if len(value) < 2 or not name:
                continue
        found[name if name not in found else f"{name} {len(found)}"] = value
    return found


def _items(tokens: Iterator[tuple[str | None, str]], depth: int) -> list[tuple[str, Value]]:
    """The values up to the closing bracket, each with its key or the names before it."""
    items: list[tuple[str, Value]] = []
    names: list[str] = []
    last_kind = None
    for kind, token in tokens:
        value: Value | None = None
        if kind == "string":
            value = token.strip(token[0])
        elif kind == "number" or token.lower() in _CONSTANTS:
            value = token
        elif kind == "name":
            names.append(token)
        elif token in (":", "=>") and last_kind in ("string", "number"):
            names = [str(items.pop()[1])]
        elif token in ",;":
            names = []
        elif token in "[({" and depth < _DEEPEST:
            value = _container(_items(tokens, depth + 1), is_call=token == "(")
        elif token in "])}" and depth:
            break
        if value:
            items.append((" ".join(names), value))
            names = []
        last_kind = kind if value else None
    return items


def _container(items: list[tuple[str, Value]], is_call: bool) -> Value | None:
    if is_call and len(items) == 1:
        (_, argument) = items[0]
        return None if isinstance(argument, str) else argument
    keys = [key for key, _ in items]
    return dict(items) if all(keys) and len(set(keys)) == len(keys) else [each for _, each in items]
