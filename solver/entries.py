"""Cuts a file of card positions into entries: the text of each position, sound or faulty.

Where the layout leaves doubt, the deck decides: text that parses holds every card exactly once,
which no comment, spare field or neighbouring line does by chance. The lines that are left over are
grouped by their shape alone, so that a position in an unknown spelling is still one entry.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import chain, groupby, islice
from typing import Any, NamedTuple

from solver import tables
from solver.errors import BadInput
from solver.notation import (
    BETWEEN_COLUMNS,
    COLUMN_NUMBERS,
    FINISHED,
    LINE_NUMBER,
    NUMBERED_LABEL,
    QUOTES,
    WORD,
    Notation,
)
from solver.tables import DELIMITERS, LABEL, Entry, LeftOut

# A program's list of lists may give each card and each bracket a line.
_MOST_LINES = 64
_FEWEST_LINES = 3
# No deck has more than four of a card, and no game more than four # marks.
_MOST_COPIES = 4
_LONGEST_COLUMN = 20
_LONGEST_LABEL = 40
_MOST_FIELDS = 100
_REMARK = re.compile(r"(?<!\s)(\s+[#(]|\s*(;|//))")
_MORE_CARDS = re.compile(r"\s*(;.*;|;\W*\w{0,3}\W*$|#.* / )")
_HASH_LABEL = re.compile(r"\s*#(\d+\b|\s*$)")


class _Line(NamedTuple):
    number: int
    text: str
    is_spelt: bool = False
    """Whether it has only cards and labels. The cards of other lines are not counted."""
    cards: int = 0
    surely_cards: tuple[str, ...] = ()
    """Its cards, without any that could be the line's number."""
    has_hidden: bool = False
    """Whether it may stand for cards that are off the table."""


class _Kind(Enum):
    SOUND = auto()
    FAULTY = auto()
    SCRAP = auto()
    """Cards or slots, but too few lines of them to be a position."""
    PROSE = auto()


class _Group(NamedTuple):
    kind: _Kind
    lines: list[_Line]


def split(text: str, notation: Notation[Any], left_out: LeftOut | None = None) -> Iterator[Entry]:
    """Every entry in a file, in order. Its lines stay as far apart as they are in the file."""
    left_out = LeftOut() if left_out is None else left_out
    for group in _Splitter(notation).groups(text, left_out):
        lines = group.lines[:_MOST_LINES]
        left_out.add(tables.NO_POSITION, *(line.text for line in group.lines[_MOST_LINES:]))
        texts = {line.number: line.text for line in lines}
        numbers = range(lines[0].number, lines[-1].number + 1)
        yield numbers[0], "\n".join(texts.get(number, "") for number in numbers)


class _Splitter:
    def __init__(self, notation: Notation[Any]) -> None:
        self._notation = notation

    def groups(self, text: str, left_out: LeftOut) -> list[_Group]:
        top = tables.lines(text[: tables.LONGEST])
        # A record that has a whole position as one of its fields is read like a table's row.
        if re.match(r"[\s\[]*\{", "".join(top)) and not self._accepts(self._position_on(top[0])):
            return [_Group(_Kind.FAULTY, [self._line(1, " ".join(top))])]
        groups = self._groups(text, notes := LeftOut(), has_titles=True)
        positions = [group for group in groups if group.kind in (_Kind.SOUND, _Kind.FAULTY)]
        titles = notes.get(tables.TITLE, [])
        has_table = any(
            g.kind is _Kind.SOUND or not 1 < len(g.lines) <= _MOST_LINES for g in positions
        )
        is_long = len(WORD.findall(" ".join(titles))) >= self._notation.columns
        if (len(titles) >= _FEWEST_LINES and not has_table) or (is_long and not positions):
            # With no position below them, these titles are a position in an unknown spelling.
            groups = self._groups(text, notes := LeftOut(), has_titles=False)
            positions = [group for group in groups if group.kind is _Kind.FAULTY]
        for kind, texts in notes.items():
            left_out.add(kind, *texts)
        if not groups or len(positions) > 1:
            return groups
        if positions and len(positions[0].lines) == 1:
            # In a file with a position on each line, any other line was meant as one too.
            others = (line for group in groups if group not in positions for line in group.lines)
            if not any(self._is_slots(line.text) for line in others):
                return groups
        # The file is about one position, so prose is a remark on it and scraps are parts of it.
        lines: list[_Line] = []
        for group in groups:
            if positions and group.kind is _Kind.PROSE:
                left_out.add(tables.NO_POSITION, *(line.text for line in group.lines))
            else:
                lines += group.lines
        return [_Group(_Kind.FAULTY, lines)]

    def _groups(self, text: str, left_out: LeftOut, *, has_titles: bool) -> list[_Group]:
        """Take the longest sound position that starts at each line, and group what lies between."""

        def is_title(line: str) -> bool:
            return has_titles and not _HASH_LABEL.match(line) and self._is_prose(line)

        found = tables.position_lines(text, self._position_on, self._is_comment, is_title, left_out)
        lines = [self._line(number, line) for number, line in found if line]
        groups: list[_Group] = []
        start = unclaimed = 0
        while start < len(lines):
            if sound := self._sound_position(lines, start):
                groups += [
                    *self._faulty(lines[unclaimed:start], left_out),
                    _Group(_Kind.SOUND, sound),
                ]
                unclaimed = start + len(sound)
                if len(sound) == 1:
                    left_out.add(tables.REMARK, *LABEL.findall(sound[0].text))
            start += len(sound) or 1
        return [*groups, *self._faulty(lines[unclaimed:], left_out)]

    def _sound_position(self, lines: list[_Line], start: int) -> list[_Line]:
        """The most lines from here on that parse. Counting cards spares most attempts."""
        copies: Counter[str] = Counter()
        cards, open_lists, has_hidden, ends = 0, 0, False, []
        for end, line in enumerate(lines[start : start + _MOST_LINES], start + 1):
            copies.update(line.surely_cards)
            cards += line.cards
            if not line.is_spelt or max(copies.values(), default=0) > _MOST_COPIES:
                break
            open_lists += line.text.count("[") - line.text.count("]")
            has_hidden |= line.has_hidden
            if self._is_enough(cards, has_hidden) and open_lists <= 0:
                ends.append(end)
        runs = (lines[start:end] for end in reversed(ends))
        return next((run for run in runs if self._parses("\n".join(a.text for a in run))), [])

    def _faulty(self, lines: list[_Line], left_out: LeftOut) -> Iterator[_Group]:
        """A line that looks like a whole position is one, and so is each paragraph of the rest."""
        for is_whole, run in groupby(lines, lambda line: self._looks_whole(line.text)):
            if is_whole:
                yield from (_Group(_Kind.FAULTY, [line]) for line in run)
                continue
            groups: list[_Group] = []
            for _, numbered in groupby(enumerate(run), lambda pair: pair[1].number - pair[0]):
                for group in self._in_paragraph([line for _, line in numbered], left_out):
                    kinds = {group.kind, groups[-1].kind} if groups else set()
                    # A blank line may part the cells from the columns, or each row from the next.
                    if _Kind.SCRAP in kinds and _Kind.PROSE not in kinds:
                        groups[-1].lines.extend(group.lines)
                        if self._is_long(groups[-1].lines):
                            groups[-1] = groups[-1]._replace(kind=_Kind.FAULTY)
                    else:
                        groups.append(group)
            yield from groups

    def _in_paragraph(self, lines: list[_Line], left_out: LeftOut) -> list[_Group]:
        if len(lines) > _MOST_LINES:
            return [_Group(_Kind.FAULTY, lines)]
        are_prose = [self._is_prose(line.text) and not self._is_slots(line.text) for line in lines]
        columns, cards = self._notation.columns, sum(self._spelt_cards(a.text) for a in lines)
        is_little = len(lines) < columns and cards < 2 * columns
        if is_little and all(_HASH_LABEL.match(line.text) for line in lines):
            left_out.add(tables.COMMENT, *(line.text for line in lines))
            return []
        if not self._is_long(lines):
            kinds = (_Kind.PROSE if is_prose else _Kind.SCRAP for is_prose in are_prose)
            return [_Group(kind, [line]) for kind, line in zip(kinds, lines, strict=True)]
        is_mostly_spelt = 2 * sum(line.is_spelt for line in lines) >= len(lines)
        top = lines[0].text
        is_title = are_prose[0] and self._spelt_cards(top) <= 1 and self._misspelt(top) > 2
        if is_title and is_mostly_spelt and not LINE_NUMBER.match(top):
            return [*self._in_paragraph(lines[:1], left_out), _Group(_Kind.FAULTY, lines[1:])]
        return [_Group(_Kind.FAULTY, lines)]

    def _is_long(self, lines: list[_Line]) -> bool:
        table = (line for line in lines if not self._is_slots(line.text))
        return len([*islice(table, _FEWEST_LINES)]) == _FEWEST_LINES

    def _position_on(self, line: str, names: Sequence[str] = ()) -> str:
        """The part of a line that is a position or, failing that, was most likely meant as one."""
        if LABEL.fullmatch(line.rstrip()) and not NUMBERED_LABEL.match(line):
            return ""
        columns = self._notation.columns
        rows = (tables.cells(line, each)[:_MOST_FIELDS] for each in DELIMITERS if each in line)
        fields, runs = [], []
        for row in (row for row in rows if len(row) > 1):
            fields += row
            runs += [" ".join(row[at : at + columns]) for at in range(len(row) - columns + 1)]
        if self._may_hold_a_position(line):
            unlabelled = (
                line[gap.end() :]
                for gap in re.finditer(r"(?<=\S) +", line[:_LONGEST_LABEL])
                if self._misspelt(label := line[: gap.start()]) or label.lstrip("#").isdigit()
            )
            parts = (part for each in (line, *unlabelled) for part in _without_remarks(each))
            if self._parses(line):
                return line
            for candidates in (fields, runs, parts):
                if position := next(filter(self._accepts, candidates), None):
                    return position
        # A table's faulty board is known by having several columns, and most cards, in one field.
        is_table = '"' in line or bool(fields and self._misspelt(line))
        wide = (field for field in fields if is_table and len(field.split()) >= columns - 1)
        boards = (field for field in wide if 2 * self._cards(field) > self._cards(line))
        line = min(boards, key=len, default="") or tables.headed_cell(line, names)
        return next((c for c in _without_remarks(line) if self._is_remark(line[len(c) :])), line)

    def _is_remark(self, tail: str) -> bool:
        """Whether a faulty line's end is prose. Cards too may follow a # or a semicolon."""
        if not tail or _MORE_CARDS.match(tail):
            return False
        words = WORD.findall(QUOTES.sub("", tail).lstrip(" \t#("))
        return bool(self._misspelt(tail)) and (2 * len(self._spelt(words)) <= len(words))

    def _is_comment(self, line: str) -> bool:
        """A # also marks finished cards and numbers lines, so it does not always open a comment."""
        if not line.startswith("#"):
            # More semicolons than this are a spreadsheet's empty fields.
            return line[:2] == "//" or (
                line[:1] == ";" and line.count(";") < self._notation.columns - 1
            )
        if _HASH_LABEL.match(line):
            return False
        typed = self._position_on(line)
        words, cards = WORD.findall(typed), self._cards(typed)
        is_row = words[:1] == ["#"] and len(words) >= 3
        slips = [word for word in words if self._misspelt(word)]
        is_one_slip = (
            len(slips) == 1 and len(slips[0]) <= 4 and len(words) >= self._notation.columns
        )
        is_spelt = is_one_slip or self._misspelt(typed) <= cards // 8
        return not (is_row and is_spelt and cards <= self._notation.most_cards_after_hash)

    def _is_prose(self, text: str) -> bool:
        if NUMBERED_LABEL.match(text) or QUOTES.fullmatch(text.strip(" ,")):
            return False
        text = text if text.lstrip()[:1].isdigit() else LINE_NUMBER.sub("", text)
        words = WORD.findall(self._bare(text))
        has_few_cards = 2 * len(self._spelt(words)) < len(words)
        is_wordy = 2 * self._misspelt(text) >= max(1, self._cards(text))
        return not text.strip("# ") or (has_few_cards and is_wordy)

    def _is_slots(self, text: str) -> bool:
        labels = self._notation.slot_labels.values()
        return any(text.lstrip().startswith("/") or label.match(text.lstrip()) for label in labels)

    def _looks_whole(self, text: str) -> bool:
        """Whether a line has more on it than one row or one column could, however it is spelt."""
        if len(text) > tables.LONGEST or self._spelt_cards(text) > _LONGEST_COLUMN:
            return True
        piles = re.split(BETWEEN_COLUMNS, self._bare(text).strip())
        if len(piles) < self._notation.columns - 1 or self._is_slots(text):
            return False
        sizes = (max(len(WORD.findall(pile)), self._spelt_cards(pile)) for pile in piles)
        return (
            max(sizes) > 2 or "/" in piles[self._notation.columns - 1 : self._notation.columns + 1]
        )

    def _line(self, number: int, text: str) -> _Line:
        if len(text) > tables.LONGEST:
            return _Line(number, text)
        unnumbered = self._bare(LINE_NUMBER.sub("", text))
        if self._misspelt(unnumbered) and not COLUMN_NUMBERS.match(text):
            return _Line(number, text)
        held = tuple(card for card in self._notation.cards_in(unnumbered) if card.strip("!"))
        return _Line(number, text, True, self._spelt_cards(text), held, self._has_hidden(text))

    def _accepts(self, text: str) -> bool:
        return self._may_hold_a_position(text) and self._parses(text)

    def _parses(self, text: str) -> bool:
        try:
            self._notation.parse(text)
        except BadInput:
            return False
        return True

    def _may_hold_a_position(self, text: str) -> bool:
        """A quick test that spares most lines the many attempts at parsing them."""
        words = WORD.findall(QUOTES.sub("", text))
        spelt = self._notation.cards_in(" ".join(self._spelt(words)))
        has_columns = len(spelt) + text.count("[]") >= self._notation.columns
        return has_columns and self._is_enough(len(spelt), self._has_hidden(text))

    def _is_enough(self, cards: int, has_hidden: bool) -> bool:
        return has_hidden or 4 * cards >= 3 * self._notation.deck_size

    def _has_hidden(self, text: str) -> bool:
        labels = self._notation.slot_labels.values()
        has_slots = any("/" in text or label.search(text) for label in labels)
        return FINISHED in text or has_slots

    def _bare(self, text: str) -> str:
        """The text without its labels and quotes."""
        if ":" in text or "=" in text:
            for slots, label in self._notation.slot_labels.items():
                text = label.sub(r" \1" if slots.size else "", text)
        return LABEL.sub("", QUOTES.sub("", text))

    def _spelt(self, words: list[str]) -> list[str]:
        return [word for word in words if not self._notation.misspelt_in(word)]

    def _spelt_cards(self, text: str) -> int:
        """How many cards are in the words that hold nothing else."""
        return self._cards(" ".join(self._spelt(WORD.findall(self._bare(text)))))

    def _cards(self, text: str) -> int:
        return sum(card[:1].isalnum() for card in self._notation.cards_in(self._bare(text)))

    def _misspelt(self, text: str) -> int:
        """How many letters and digits are no part of a card or a label."""
        stretches = map(self._notation.misspelt_in, WORD.findall(self._bare(text)))
        return sum(map(str.isalnum, "".join(chain.from_iterable(stretches))))


def _without_remarks(line: str) -> list[str]:
    marks = islice(_REMARK.finditer(line), _MOST_FIELDS)
    return [line, *(line[: mark.start()] for mark in marks if mark.start())]
