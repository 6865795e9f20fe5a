"""Reads a card position as people type it. Each game gives its cards and slots as a `Notation`.

One line always lists columns. Several lines are columns or else rows as on screen, and text that
could be either is refused.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Generic, NamedTuple, TypeVar

from solver import tables
from solver.cards import Pile
from solver.errors import BadInput, ImpossiblePosition, NotationError
from solver.wording import counted, in_words

PositionT = TypeVar("PositionT")

GAP = ""
FINISHED = "#"
WORD = re.compile(r"[^\s,;|/]+")
QUOTES = re.compile(r"""["'`[\]]""")
BETWEEN_COLUMNS = r"(?<![,\s])\s+(?![,\s])"
"""Spaces, but not those beside the commas that join a column's cards."""
COLUMN_NUMBERS = re.compile(r"\A(\s*)1\W+2\W+3\W+4(?:[^\w\n]+[5-9])+[^\w\n]*(?=\n|\Z)")
LINE_NUMBER = re.compile(
    r"(?im)^ *(?:(?:row|col|column|pile|stack) ?)?#?(\d\d?)[:.)]?(?:[ \t,;]|$)"
)
"""A line's number in its barest form, which could also be a card."""
NUMBERED_LABEL = re.compile(
    r"(?im)^ *(?:row|c|col|column|pile|stack|)\.? ?#?(\d\d?)(?: ?:|[.)](?!\S))"
)

_MARKS = {"#": FINISHED} | dict.fromkeys("-._", GAP)
_ANY_SEPARATOR = r"[\s,;|/]+"
_SEPARATORS = ("[;|/]", r"\t", BETWEEN_COLUMNS, r"\s+", r"(?<![,\s])\s+", " ", r",\s", ",")
_JSON_OBJECT = re.compile(r"""\{\s*["']?\w+["']?\s*:|\A[\s\[]*\{""")
_BETWEEN_LISTS = re.compile(r"\]\s*,\s*\[")
_EMPTY_FIELD = re.compile(r"(?:^|[,;|]) *[,;|]")
_FIELD_WIDTH = 6


class Slots(NamedTuple):
    """Places beside the columns. They follow a slash, or a label such as `cells:`."""

    noun: str
    size: int
    """How many there are. With none, the labelled line adds nothing and is passed over."""
    label: str
    """A regular expression."""
    example: str = ""


class _Cell(NamedTuple):
    """A card, a gap or a #, and where it was typed on its line."""

    start: int
    width: int
    card: str


@dataclass(frozen=True)
class Notation(Generic[PositionT]):
    """How one game's positions are typed."""

    columns: int
    deck_size: int
    spellings: Mapping[str, str]
    """The card that each lower-case spelling means. These may be run together."""
    build: Callable[[Sequence[Pile], Sequence[Pile]], PositionT]
    """Makes the position from the columns, and from what each kind of slot holds."""
    card_help: str
    """How to spell a card, for a refusal."""
    example: str
    most_cards_after_hash: int
    """A line of a file that opens with # and holds more cards than this is a comment."""
    slots: tuple[Slots, ...] = ()
    lone_spellings: Mapping[str, str] = field(default_factory=dict)
    """Spellings that count only between separators, since in a run they would be two cards."""
    respell: Callable[[str], str] = str
    """Settles the spellings whose meaning depends on the rest of the position."""
    program_spelling: str = "(?!)"
    """A regular expression for cards that only programs write, and so never rows on a screen."""

    def parse(self, text: str) -> PositionT:
        """The position in some text, or `NotationError` or `ImpossiblePosition`."""
        if _JSON_OBJECT.search(text[: tables.LONGEST]):
            raise NotationError(f"JSON is not read; type the position, as in {self.example}")
        tables.check_length(text)
        text = "\n".join(tables.lines(text))
        text = COLUMN_NUMBERS.sub(r"\1", re.sub(r"""["'`]""", "", text))
        text, labelled = self._without_labelled_slots(text)
        text, labels = _without_labels(text)
        text = re.sub(r"\[(\s*)\]", r"[-\1]", text)
        # No form feed is left in the text, since it ends a line.
        text, *in_slots = self.respell("\f".join([text, *labelled])).split("\f")
        self._check_spelling(text, in_slots)
        text, slots = self._without_slots(text, in_slots)
        return self.build(self._columns(text, labels, slots), slots)

    def cards_in(self, text: str) -> Pile:
        """Every card, gap and #. Whatever is misspelt is passed over."""
        return tuple(cell.card for cell in self._cells(text))

    def misspelt_in(self, word: str) -> list[str]:
        """The stretches of a word that spell nothing."""
        return [] if word.lower() in self._words else [*filter(None, self._spelling.split(word))]

    @cached_property
    def slot_labels(self) -> dict[Slots, re.Pattern[str]]:
        """For each kind of slot, what finds its label and captures what follows."""
        several, one = r"([^:=/\n]*)(?=$|/| \w+:)", r"[ \t]*([^\s/]*)"
        return {
            slots: re.compile(
                rf"(?im)(?:/ *)?\b(?:{slots.label}) ?\d? *[:=]{one if slots.size == 1 else several}"
            )
            for slots in self.slots
        }

    @cached_property
    def _words(self) -> dict[str, str]:
        return {**_MARKS, "empty": GAP, **self.spellings, **self.lone_spellings}

    @cached_property
    def _spelling(self) -> re.Pattern[str]:
        longest_first = sorted([*_MARKS, *self.spellings], key=len, reverse=True)
        return re.compile("|".join(map(re.escape, longest_first)), re.IGNORECASE | re.ASCII)

    def _cells(self, line: str) -> list[_Cell]:
        cells = []
        for word in WORD.finditer(line):
            is_one = word[0].lower() in self._words
            for each in [word] if is_one else self._spelling.finditer(line, *word.span()):
                cells.append(_Cell(each.start(), len(each[0]), self._words[each[0].lower()]))
        return cells

    def _without_labelled_slots(self, text: str) -> tuple[str, list[str]]:
        """The rest of the text, and for each kind of slot its cards, each on its own line."""
        labelled = []
        for slots, label in self.slot_labels.items():
            if slots.size:
                lines = (" ".join(label.findall(line)) for line in text.split("\n"))
                labelled.append("\n".join(lines))
            text = label.sub("", text)
        return text, labelled

    def _check_spelling(self, text: str, in_slots: list[str]) -> None:
        """Refuse the first word that is not a card."""
        examples = ["", *(slots.example for slots in self.slots if slots.size)]
        parts = (QUOTES.sub("", part).split("\n") for part in (text, *in_slots))
        for offset, line in enumerate(zip(*parts, strict=False)):
            for part, example in zip(line, examples, strict=True):
                for word in filter(self.misspelt_in, WORD.findall(part)):
                    stretches = self.misspelt_in(word)
                    is_run = len(word) > 4 and 2 * len("".join(stretches)) < len(word)
                    raise NotationError(
                        f"{(stretches[0] if is_run else word)[:20]!r} is not a card; "
                        + self.card_help
                        + f"; write this line like {example!r}" * bool(example),
                        line_offset=offset,
                    )
        if not WORD.search(QUOTES.sub("", text)):
            raise NotationError(f"no cards given; type a position such as {self.example}")

    def _without_slots(self, text: str, in_slots: list[str]) -> tuple[str, list[Pile]]:
        """The columns' text, and what each kind of slot holds, by its label or after its slash."""
        kinds, slashes = [slots for slots in self.slots if slots.size], text.count("/")
        if slashes in (len(kinds), len(kinds) + self.columns - 1):
            for at in reversed(range(len(kinds))):
                text, _, after = text.rpartition("/")
                in_slots[at] = "\n" * text.count("\n") + f"{after} {in_slots[at]}"
        elif len(kinds) > 1 and 0 < slashes < self.columns - 1:
            raise NotationError(
                f"{counted(slashes + 1, 'part')} between slashes; type it like {self.example}",
                line_offset=text.count("\n", 0, text.index("/")),
            )
        piles = []
        for slots, typed in zip(kinds, in_slots, strict=True):
            piles.append(self.cards_in(QUOTES.sub("", typed)) or (GAP,) * slots.size)
            # Several cards in a lone slot are a pile, which the game's rules refuse.
            if len(piles[-1]) != slots.size and (slots.size > 1 or GAP in piles[-1]):
                raise NotationError(
                    f"{counted(len(piles[-1]), slots.noun)} instead of {in_words(slots.size)}; "
                    f"type - for an empty one, as in {slots.example!r}",
                    line_offset=typed.count("\n", 0, len(typed) - len(typed.lstrip())),
                )
        return text, piles

    def _columns(self, text: str, labels: str, slots: list[Pile]) -> list[Pile]:
        if _BETWEEN_LISTS.search(text):
            lists = _BETWEEN_LISTS.split(text.replace("\n", " "))
            text, labels = "\n".join(lists), "column" * (len(lists) == self.columns)
        text = QUOTES.sub("", text)
        lines = {at: line for at, line in enumerate(text.split("\n")) if WORD.search(line)}
        if len(lines) <= 1:
            return self._columns_on_a_line(text, slots)
        try:
            return self._columns_on_lines(lines, labels, slots)
        except NotationError as error:
            # A missing card also upsets the layout, and the card is the more useful thing to name.
            self._check_deck(self.cards_in(text), slots, error.line_offset)
            raise

    def _columns_on_a_line(self, text: str, slots: list[Pile]) -> list[Pile]:
        if columns := self._cut(text, (_ANY_SEPARATOR, *_SEPARATORS, r"\s\s"), {GAP}):
            return columns
        cards, found = self.cards_in(text), len(self._piles(text, BETWEEN_COLUMNS))
        if len(cards) == self.deck_size and all(cards) and found in (1, len(cards)):
            self._check_deck(cards, slots, 0)
            depth, width = self.deck_size // self.columns, self.columns
            down = [cards[start : start + depth] for start in range(0, len(cards), depth)]
            raise self._doubt(down, [cards[start::width] for start in range(width)], slots)
        if found == self.columns:
            raise NotationError(
                "a - lies among a column's cards; it stands alone, for an empty one"
            )
        raise NotationError(
            f"{counted(found, 'column')} instead of {in_words(self.columns)}; put spaces between "
            f"columns only, and - for an empty one, as in {self.example}"
        )

    def _columns_on_lines(
        self, lines: dict[int, str], labels: str, slots: list[Pile]
    ) -> list[Pile]:
        """Decide whether several lines are columns, rows, or one line that has been wrapped."""
        text, piles = "\n".join(lines.values()), [*map(self.cards_in, lines.values())]
        if "row" in labels:
            return self._columns_under(lines)
        if columns := self._cut(text, [_ANY_SEPARATOR], {GAP, FINISHED}):
            return columns
        are_columns = bool(re.search(r"col|c ?\d|pile|stack", labels))
        if columns := self._cut(text, [r"\n"], set() if are_columns else {GAP, FINISHED}):
            if are_columns or not self._could_be_rows(text, piles, bool(labels)):
                return columns
            rows = self._columns_under(lines)
            # A fresh deal that is as deep as it is wide is most often copied from the screen.
            is_copied = not (labels or "," in text or re.search(self.program_spelling, text))
            if is_copied and _is_spaced(text, piles) and len(piles[-1]) == self.columns:
                return rows
            raise self._doubt(columns, rows, slots)
        is_wide = max(map(len, piles)) > self.columns
        wrapped = [f"{each}|\n" for each in _SEPARATORS] + [*_SEPARATORS] * is_wide
        if columns := self._cut(text, wrapped, {GAP, FINISHED}):
            return columns
        # Unless the top row is full, a few short lines are more likely columns with one left out.
        has_top = len(piles[0]) == self.columns or FINISHED in piles[0]
        is_deep = len(piles) > self.columns + 1
        if are_columns or is_wide or (FINISHED,) in piles or not (has_top or is_deep):
            due = in_words(self.columns)
            widths = zip(lines, map(len, piles), strict=True)
            odd = [at for at, width in widths if width != self.columns]
            raise NotationError(
                f"{counted(len(lines), 'line')}, which are neither {due} columns nor rows of "
                f"{due}; type - for an empty column, and in each gap of a row",
                line_offset=odd[0] if 0 < 2 * len(odd) < len(lines) else 0,
            )
        return self._columns_under(lines)

    def _could_be_rows(self, text: str, piles: list[Pile], is_numbered: bool) -> bool:
        """Whether as many lines as there are columns might yet be rows."""
        lengths = [*map(len, piles)]
        if set(lengths) == {self.columns}:
            is_table = "\t" in text or "," in text or not _is_spaced(text, piles)
            return not (is_table and re.search(self.program_spelling, text))
        has_gaps = any(_EMPTY_FIELD.search(line.rstrip(",;| ")) for line in text.split("\n"))
        return (
            not is_numbered
            and (has_gaps or ("," not in text and _is_spaced(text, piles)))
            and not {(GAP,), (FINISHED,)} & set(piles)
            and lengths == sorted(lengths, reverse=True)
            and self.columns - 2 <= lengths[0] <= self.columns  # An empty column may be blank.
        )

    def _piles(self, text: str, separator: str) -> list[Pile]:
        return [*filter(None, map(self.cards_in, re.split(separator, text)))]

    def _cut(self, text: str, separators: Iterable[str], alone: set[str]) -> list[Pile] | None:
        """The columns at the first separator that makes enough, and leaves these marks alone."""
        for separator in separators:
            piles = self._piles(text, separator)
            is_sound = all(len(pile) == 1 or not alone & set(pile) for pile in piles)
            if is_sound and len(piles) == self.columns:
                return [tuple(filter(None, pile)) for pile in piles]
        return None

    def _columns_under(self, lines: dict[int, str]) -> list[Pile]:
        """The columns of rows that stand as on screen, if the rows line up in exactly one way."""
        texts = [*lines.values()]
        if any(map(_EMPTY_FIELD.search, texts)):
            texts = [re.sub("[,;|]", "\t", text) for text in texts]
        if "\t" in texts[0]:
            # Lay out a spreadsheet's fields with spaces, so that an empty field becomes a gap.
            fields = (text.split("\t") for text in texts)
            texts = ["".join(each.strip().ljust(_FIELD_WIDTH) for each in row) for row in fields]
        rows = [*map(self._cells, texts)]
        for offset, text, row in zip(lines, texts, rows, strict=True):
            if "\t" in text.rstrip() and len(row) < self.columns:
                raise _out_of_line(offset)  # Among spaces, a tab could be of any width.
        layouts = _layouts(rows)
        trials = [(each, ruler) for each in layouts for ruler in _rulers(each, self.columns)]
        scores = [sum(at in ruler for row in each for at in row) for each, ruler in trials]
        best = (trial for trial, score in zip(trials, scores, strict=True) if score == max(scores))
        readings, refusal = set(), _out_of_line(0)
        for each, ruler in best:
            try:
                readings.add(_hung(dict(zip(lines, each, strict=True)), ruler))
            except NotationError as error:
                refusal = error
        if len(readings) != 1:
            raise _out_of_line(0) if readings else refusal
        return [*readings.pop()]

    def _check_deck(self, cards: Pile, slots: list[Pile], offset: int) -> None:
        """Raise `ImpossiblePosition` if no layout of these cards could be a position."""
        loose = tuple(card.rstrip("!") for card in cards if card not in (GAP, FINISHED))
        columns = [loose, *[(FINISHED,)] * cards.count(FINISHED), *[()] * self.columns]
        try:
            self.build(columns[: self.columns], slots)
        except ImpossiblePosition as error:
            raise ImpossiblePosition(str(error), line_offset=offset) from None

    def _doubt(self, down: list[Pile], along: list[Pile], slots: list[Pile]) -> BadInput:
        return NotationError(
            "these cards could run down the columns or along the rows; type "
            f"{self.build(down, slots)} if they run down, or {self.build(along, slots)} if they "
            "run along"
        )


def _without_labels(text: str) -> tuple[str, str]:
    """The text with blanks for its labels, and the labels if they number its lines.

    >>> _without_labels("C1: 76\\nC2:")
    ('    76\\n    -', 'c1: c2:')
    """
    label, count = NUMBERED_LABEL, sum(bool(WORD.search(line)) for line in text.split("\n"))
    bare = [int(number) for number in LINE_NUMBER.findall(text)]
    # No game has a card called 1, so bare numbers that count the lines cannot be cards.
    if len(bare) > 1 and bare[0] <= 1 and (bare[1] == bare[0] + 1 and 2 * len(bare) > count):
        label = LINE_NUMBER
    found, labels = [*label.finditer(text)], ""
    if len(found) > 1:
        for above, below in pairwise(found):
            if int(below[1]) != int(above[1]) + 1:
                raise NotationError(
                    "the lines are not numbered in order; give each, even if empty",
                    line_offset=text.count("\n", 0, below.start()),
                )
        labels = " ".join(each[0] for each in found).lower()
        text = re.sub(rf"{label.pattern}[ \t,;]*$", r"\g<0> -", text)
        text = text if label is NUMBERED_LABEL else label.sub(_blanks, text)
    return tables.LABEL.sub(_blanks, text), labels


def _blanks(label: re.Match[str]) -> str:
    return " " * len(label[0])


def _is_spaced(text: str, piles: list[Pile]) -> bool:
    return len(text.split()) >= sum(map(len, piles))


_Row = dict[int, str]
"""Each card of a row, by its place on the line."""


def _layouts(rows: list[list[_Cell]]) -> Iterator[list[_Row]]:
    """The rows as if their cells were flush left, centred or flush right."""
    for half in range(3):
        yield [{c.start + (c.width - 1) * half // 2: c.card for c in row} for row in rows]
    # Where cards are one character, so are gaps, and a 10 or a ! pushes the rest of its row along.
    if all(len(cell.card.rstrip("!")) <= 1 for row in rows for cell in row):
        yield [
            {c.start - sum(b.width - 1 for b in row[:at]): c.card for at, c in enumerate(row)}
            for row in rows
        ]


def _rulers(rows: Sequence[_Row], columns: int) -> list[list[int]]:
    """Where the columns may lie: under any full row or, failing that, at an even pitch."""
    full, places = [[*row] for row in rows if len(row) == columns], [*rows[0]]
    # Among so few cards, no two need be neighbours, so the pitch is unknown.
    if full or len(places) <= (columns + 1) // 2:
        return full
    pitch = min(right - left for left, right in pairwise(places))
    origin = max(places[0] % pitch, places[-1] - pitch * (columns - 1))
    return [[*range(origin, origin + pitch * columns, pitch)]]


def _hung(rows: dict[int, _Row], ruler: list[int]) -> tuple[Pile, ...]:
    """The columns by this ruler, or `NotationError` if a card would hang in the air."""
    columns: list[Pile] = [()] * len(ruler)
    growing = [*range(len(ruler))]
    for offset, row in rows.items():
        if len(row) == len(ruler):
            places = [*range(len(ruler))]
        elif len(row) == len(growing) and GAP not in row.values():
            places = growing
        else:
            places = [ruler.index(place) if place in ruler else -1 for place in row]
        cards = {at: card for at, card in zip(places, row.values(), strict=True) if card}
        if not cards.keys() <= set(growing):
            raise _out_of_line(offset, is_below_gap=-1 not in cards)
        for at, card in cards.items():
            columns[at] += (card,)
        growing = [at for at, card in cards.items() if card[-1] not in "#!"]
    return tuple(columns)


def _out_of_line(offset: int, *, is_below_gap: bool = False) -> NotationError:
    return NotationError(
        f"the rows do not line up{', since a card lies below a gap' * is_below_gap}; put each card "
        "under the one it lies on, or type - in every gap; if the lines are columns, label them "
        "Column 1: and so on",
        line_offset=offset,
    )
