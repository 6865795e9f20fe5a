"""Games as their players keep them: with marks or in words alone, and perhaps with the answer."""

import calendar
import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import zip_longest
from statistics import mode

from solver import tables
from solver.errors import NotationError
from solver.wordle import notation
from solver.wordle.columns import place_named
from solver.wordle.lexicon import shipped
from solver.wordle.notation import FIELD, quoted
from solver.wordle.rules import USUAL_SIZE, Board, Clue, Repeats, is_word, marks

_NAMED_ANSWER = re.compile(
    r"(?i)\(?\b(?:answer|solution|secret) *[=:] *(?![bgyx]+\b)([^\W\d]+)\b\)?"
)
# Marks with one slip of the finger, or in the initials of other colours.
_MISTYPED_MARKS = re.compile("[bgyx]*.[bgyx]*|[bgyxwnr]+")
_BETWEEN_WORDS = re.compile(r"-*>|\N{RIGHTWARDS ARROW}|(?<=[^\W\d]) *[-/] *(?=[^\W\d])|[][]|\.$")

_QUOTED_ROW = re.compile(r'(?m)^(?:[^"\n]*+(?<![^,;\t\n])(?:"[^"]*+")++(?![^,;\t\n]))++[^"\n]*+$')
_GUESS_COLUMN = re.compile(
    r"(?i)(my )?(guess(es)?|words|tries|attempts|clues?|[^\W\d]*[ _#.]*\d|\d(st|nd|rd|th)"
    r"|open(er|ing)|start(er|ing)?|first|second|third|fourth|fifth|sixth|last|final)"
    r"([ _](guess|word|try|attempt|row))?"
)
_ANSWER_COLUMN = re.compile(
    r"(?i)(the |correct |today's |wordle )?(answer|solution|secret|target|word|wordle)"
    r"([ _]word| of the day)?"
)
_LABEL_COLUMN = re.compile(
    r"(?i).*(date|day|month|time|name|player|who|user|note|comment|remark|result|outcome|status"
    r"|score|won|win|solved|mode|game|puzzle|number|site|source|mark|colou?r|pattern).*"
)
_WON_COLUMN = re.compile(r"(?i)(won|win|solved)\W*")
_LOST = re.compile(r"(?i)x(/\d+)?\*?|lost|loss|lose|fail(ed)?|dnf")
_NO_GUESS = re.compile(r"(?i)[\W\d_]*|x(/\d+)?\*?|#?n/?a")
_MONTH = "|".join(f"{name[:3]}(?:{name[3:]})?" for name in calendar.month_name[1:])
_DAY = "|".join(f"{name[:3]}(?:{name[3:]})?" for name in calendar.day_name)
_ORDINAL = r"\d\d?(?:st|nd|rd|th)?"
_LABELS = re.compile(
    rf"(?i)(?<!\w)(?:{_ORDINAL}[-. ]+(?:{_MONTH})|(?:{_MONTH})\.? {_ORDINAL}"
    rf"|(?:wordle|game|day) #?\d+|^\W*(?:{_DAY})(?=\W+(?:\d|\w{{4,5}}\b))|won(?=\W*$)"
    r"|\d[-\d./:]*(?:T[\d:.]+Z?| [ap]m)?\*?|[-?#]+)(?!\w)"
)
"""Dates, numbers and empty cells' dashes, in a row that has no header."""

Entry = tuple[int, str | NotationError]


def parse(
    text: str,
    length: int | None = None,
    rows: int | None = None,
    repeats: Repeats = Repeats.USUAL,
    answer: str | None = None,
) -> Board:
    """Read clues, or work out the marks of words alone. With no answer, the last word won.

    >>> str(parse("crane moist house"))
    'crane=BBBBG moist=BGBGB house=GGGGG'
    >>> str(parse("crane moist answer=house"))
    'crane=BBBBG moist=BGBGB'
    """
    tables.check_length(text)
    answers = {each.lower() for each in (*_NAMED_ANSWER.findall(text), answer) if each}
    if len(answers) > 1:
        raise NotationError(f"The answer is given as {' and as '.join(sorted(answers))}. Give one.")
    answer, text = next(iter(answers), None), _NAMED_ANSWER.sub("", text)
    if not _has_marks(text) and (words := _words(text)):
        answer = secret = _checked(answer or words[-1], len(words[0]))
        if len(words) > (rows or USUAL_SIZE.rows):
            raise NotationError(
                f"{len(words)} words are more than a game's {rows or USUAL_SIZE.rows} rows. If "
                "one is the answer, give it as answer=WORD; if the game is longer, give --rows."
            )
        if secret in words[:-1]:
            raise NotationError(
                f"{secret!r} wins in row {words.index(secret) + 1}, and more words follow it. "
                "Give only the guesses, and a lost game's word as answer=WORD."
            )
        text = " ".join(str(Clue(word, marks(word, secret, repeats))) for word in words)
    board = notation.parse(text, length, rows, repeats)
    return told(board, answer) if answer else board


def told(board: Board, answer: str) -> Board:
    """The board with its secret, which must give the marks that it has."""
    answer = _checked(answer, board.size.length)
    for clue in board.clues:
        if (right := marks(clue.word, answer, board.repeats)) != clue.marks:
            is_naive = marks(clue.word, answer, Repeats.NAIVE) == clue.marks
            raise NotationError(
                f"The answer {answer!r} would mark {clue.word!r} {right}, not {clue.marks}. "
                f"Check both{', or give --repeats naive' * is_naive}."
            )
    return replace(board, told=answer)


def _checked(word: str, length: int) -> str:
    if not is_word(word.lower()):
        raise NotationError(f"{quoted(word)} is not a word of 4 to 11 letters from a to z.")
    if len(word) != length:
        raise NotationError(
            f"{word!r} has {len(word)} letters, but this game's words have {length}. Check its "
            "spelling. In a file, a label needs a colon after it or a header above it."
        )
    return word.lower()


def _fields(text: str) -> list[str]:
    lines = map(notation.without_remarks, tables.lines(text))
    return FIELD.findall(_BETWEEN_WORDS.sub(" ", " ".join(lines)))


def _words(text: str) -> list[str]:
    fields = _fields(text)
    length = mode([len(field) for field in fields if is_word(field.lower())] or [0])
    return [_checked(field, length) for field in fields]


def _has_marks(text: str) -> bool:
    """Whether anything in it is, or may have been meant as, the marks of a word."""
    text = notation.without_remarks(_NAMED_ANSWER.sub("", text))
    fields = FIELD.findall(text)
    return "=" in text or any(map(_are_marks, ["", *fields], fields))


def _are_marks(before: str, field: str) -> bool:
    if notation.is_marks(field):  # unless it is a puzzle's number, or a dash for an empty cell
        return (
            not field.isascii() or field.isalpha() or len(field) == len(before) * before.isalpha()
        )
    word = field.lower()
    return bool(
        len(word) == len(before)
        and is_word(word)
        and _MISTYPED_MARKS.fullmatch(word)
        and word not in shipped(len(word)).likelihoods
    )


# Files


def split(text: str, left_out: tables.LeftOut) -> Iterator[Entry]:
    """Each game in a file, after its line's number: as `parse` takes it, or why it is in doubt.

    >>> list(split("day,answer,guess 1,guess 2\\nMarch,house,crane,moist", tables.LeftOut()))
    [(2, 'crane moist answer=house')]
    """
    lines = dict(enumerate(tables.lines(_QUOTED_ROW.sub(_on_one_line, text)), 1))
    filled = {
        n: line for n, line in lines.items() if line and not notation.is_comment(line.strip())
    }
    rows = {n: line for n, line in filled.items() if len(line) <= tables.LONGEST}
    header = next((n for n in [*rows][: tables.MOST_TITLES] if _is_header(rows[n])), 0)
    names = tables.cells(rows[header]) if header else []
    delimiter = next((each for each in tables.DELIMITERS if each in rows.get(header, "")), None)
    marked = {n for n, line in rows.items() if n > header and _has_marks(line)}
    titles = [n for n in rows if n <= header or rows[n] == rows.get(header)] or _titles(rows)
    games: dict[int, str | NotationError] = {}
    for number in sorted(rows.keys() - marked - {*titles}):
        try:
            cells = tables.cells(rows[number], delimiter)
            game = _headed(cells, names, left_out) if names else _bare(rows[number], left_out)
        except NotationError as doubt:
            games[number] = doubt
            continue
        # Among clues, what is not plainly a game is left to their own reader.
        if not marked or _is_game(game):
            games[number] = game
    if not marked:
        left_out.add(tables.TITLE, *(rows[number] for number in titles))
        left_out.add(tables.NO_POSITION, *(rows[n] for n, game in games.items() if not game))
    lone = [number for number in games if is_word(rows[number].strip(" ,;\t").lower())]
    if not names and 1 < len(lone) == len(games):
        games = dict.fromkeys(games, "")
        games[lone[0]] = NotationError(
            "With one word on each line, this could be one game or many. Put a game's guesses "
            "on one line."
        )
    taken = {*games, *(() if marked else titles)}
    rest = "\n".join("" if number in taken else line for number, line in lines.items())
    for number, clues in notation.split(rest, left_out):
        line = rows.get(number, "")
        answers = _answers(tables.cells(line, delimiter), names) or _NAMED_ANSWER.findall(line)
        games[number] = _with_answers(clues, answers)
    yield from ((number, games[number]) for number in sorted(games) if games[number])


def _on_one_line(row: re.Match[str]) -> str:
    """A row with line breaks in its cells, and then as many, to keep the lines' numbers."""
    return row[0].replace("\n", " ") + "\n" * row[0].count("\n")


def _is_header(line: str) -> bool:
    """Whether most of a line's cells name columns, and it cannot be a game of such words."""
    cells = [cell.strip() for cell in tables.cells(line) if cell.strip()]
    kinds = (_GUESS_COLUMN, _ANSWER_COLUMN, _LABEL_COLUMN)
    known = [cell for cell in cells if any(kind.fullmatch(cell) for kind in kinds)]
    names_words = any(kind.fullmatch(cell) for cell in cells for kind in kinds[:2])
    words = [cell for cell in cells if not cell.isdigit()]
    are_words = all(map(str.isalpha, words)) and len({*map(len, words)}) == 1
    is_numbered = len(cells) - len(words) > 2
    is_game = (
        are_words
        and not is_numbered
        and (len(known) < len(cells) or words != cells or len(cells) > 2)
    )
    has_data = re.search(r"\d\d|\d/\d", line) or _has_marks(line)
    return names_words and 2 * len(known) >= len(cells) and not (is_game or has_data)


def _titles(rows: dict[int, str]) -> list[int]:
    """In a file with no header, the lines at the top that are prose and no game."""
    titles = []
    for number in [*rows][:-1][: tables.MOST_TITLES]:
        fields = _fields(_LABELS.sub(" ", tables.LABEL.sub("", rows[number])))
        lengths = [len(field) for field in fields if is_word(field.lower())]
        are_alike = lengths and 2 * lengths.count(mode(lengths)) > len(fields)
        cells = [len(cell) for cell in tables.cells(rows[number]) if is_word(cell.lower())]
        if (are_alike or len(set(cells)) < len(cells)) and "wordle" not in map(str.lower, fields):
            break
        titles.append(number)
    return titles


def _is_game(text: str) -> bool:
    with suppress(NotationError):
        return len(_words(_NAMED_ANSWER.sub("", text))) > 1
    return False


def _headed(cells: Sequence[str], names: Sequence[str], left_out: tables.LeftOut) -> str:
    """The game in a row below a header."""
    named = [(name.strip(), cell.strip()) for name, cell in zip_longest(names, cells, fillvalue="")]
    answers = _answers(cells, names)
    named = [(n, cell) for n, cell in named if cell and not _ANSWER_COLUMN.fullmatch(n)]
    # Guesses may run on past the last heading, or have no heading at all.
    played = [(n, cell) for n, cell in named if not n or _GUESS_COLUMN.fullmatch(n)]
    played = [(n, cell) for n, cell in played if not _NO_GUESS.fullmatch(cell)]
    played.sort(key=lambda each: _turn(each[0]))
    labels = [each for each in named if each not in played]
    words = _fields(" ".join(cell for _, cell in played))
    for name, cell in labels:
        is_lost = _LOST.fullmatch(cell) and (not _GUESS_COLUMN.fullmatch(name) or len(words) >= 6)
        if is_lost or (_WON_COLUMN.fullmatch(name) and re.fullmatch("(?i)no?|false|0", cell)):
            answers = answers or _no_answer(cell)
        is_wordlike = cell.isalpha() and len(cell) == len((words or answers or [cell])[-1])
        if is_wordlike and not _LABEL_COLUMN.fullmatch(name) and [cell] != words[-1:]:
            raise NotationError(
                f"{quoted(cell)}, under {quoted(name)}, could be a guess, the answer or a label. "
                "Head its column `guess`, `answer` or `note`."
            )
    left_out.add(tables.REMARK, *(cell for _, cell in labels if words and re.search(r"\w", cell)))
    return _with_answers(" ".join(words), answers) if words else ""


def _turn(heading: str) -> float:
    """Which guess a column holds. Those that do not say come last, in the order that they have."""
    place = 0 if re.match("(?i)open|start", heading) else place_named(heading)
    return math.inf if place is None else place


def _bare(line: str, left_out: tables.LeftOut) -> str:
    """The game on a line that no header explains."""
    answers, line = _NAMED_ANSWER.findall(line), _NAMED_ANSWER.sub("", line)
    labels = [] if re.match(r".*\d:\d", line) else tables.LABEL.findall(line)
    line = notation.without_remarks(line.removeprefix("".join(labels)))
    line = re.sub(r"(?i)\bx/\d+\*?", "X", line)
    labels += _LABELS.findall(line)
    words = _fields(_LABELS.sub(" ", line))
    for lost in [w for w in words if _LOST.fullmatch(w) and len(w) != mode(map(len, words))]:
        words.remove(lost)
        answers = answers or _no_answer(lost)
    if len(tables.cells(line)) > 1 and _may_be_a_label(*words[:2]):
        raise NotationError(
            f"{words[0]!r} could be a guess or a label. A label needs a colon after it or a "
            "header above it; write a guess like the others."
        )
    left_out.add(tables.REMARK, *(label for label in labels if words and re.search(r"\w", label)))
    return _with_answers(" ".join(words), answers) if words else ""


def _may_be_a_label(first: str = "", second: str = "") -> bool:
    """Whether a row begins with a month or a name, as long as the guesses and unlike them."""
    word = first.lower()
    stands_out = first.istitle() and not second.istitle() and len(first) == len(second)
    if not (stands_out and is_word(word)):
        return False
    return bool(re.fullmatch(f"(?i){_MONTH}", word)) or word not in shipped(len(word)).likelihoods


def _answers(cells: Sequence[str], names: Sequence[str]) -> list[str]:
    named = ((name.strip(), cell.strip()) for name, cell in zip(names, cells, strict=False))
    return [cell for name, cell in named if _ANSWER_COLUMN.fullmatch(name) and cell.isalpha()]


def _with_answers(game: str, answers: Sequence[str]) -> str:
    return " ".join([game, *(f"answer={answer}" for answer in answers)])


def _no_answer(lost: str) -> list[str]:
    raise NotationError(
        f"{lost!r} says that this game was lost, and without its answer the marks are not known. "
        "Add answer=WORD, or a column headed `answer`."
    )
