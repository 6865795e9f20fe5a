"""What to tell a person about a Wordle: what to guess next, and how well they have played."""

from __future__ import annotations

import shutil
import textwrap
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from statistics import mean
from typing import TYPE_CHECKING, Any

from bot.games.game import Advice
from bot.games.wordle import reasons
from solver import wordle
from solver.errors import NotationError
from solver.wordle.rules import could_all_be_right, explain

if TYPE_CHECKING:
    from solver.wordle.solver import Outlook

CANDIDATES_IN_BRIEF = 20
LABEL_WIDTH = 12


def advise(
    solver: wordle.Solver,
    board: wordle.Board,
    skipped: Collection[str] = (),
    *,
    way_to_all: str = "",
) -> Advice:
    """The best guess and every word that fits.

    Given a `way_to_all`, the lines name only the likeliest words, and that way to see the rest.
    """
    try:
        suggestion = solver.suggest(board, skipped)
    except wordle.NoWordFits as error:
        return Advice(
            {"board": str(board), "guess": None, "candidates": [], "error": str(error)},
            [wrapped(str(error))],
            found=False,
            answer=str(error),
        )
    known = wordle.knowledge(board)
    verdict = "Solved" if board.is_won else "Out of rows; likeliest" if board.is_lost else "Guess"
    lines = [
        wrapped(str(board), "Rows:"),
        wrapped(" ".join(known.places), "Places:"),
        wrapped(" ".join(known.present) or "none yet", "Present:"),
        wrapped(" ".join(known.excluded) or "none yet", "Excluded:"),
        wrapped(_candidates(suggestion, way_to_all), "Candidates:"),
        wrapped(suggestion.guess.upper(), f"{verdict}:"),
    ]
    return Advice(
        {
            "board": str(board),
            "guess": suggestion.guess,
            "candidates": suggestion.candidates,
            "rare": suggestion.rare,
            "repeats": board.repeats.value,
            **asdict(known),
        },
        lines if board.clues and not board.is_won else lines[-1:],
        found=True,
        answer=f"{verdict}: {suggestion.guess.upper()}",
    )


def with_alternatives(advice: Advice, outlooks: Sequence[Outlook]) -> Advice:
    """The advice with a few guesses to choose from, just above its last line."""
    alternatives = [
        asdict(each)
        | {"mean_left": round(each.mean_left, 2), "mean_guesses": round(each.mean_guesses, 2)}
        for each in outlooks
    ]
    return replace(
        advice,
        record=advice.record | {"alternatives": alternatives},
        lines=[*advice.lines[:-1], *_choices(outlooks), advice.lines[-1]],
    )


def words_left(count: int) -> str:
    """
    >>> words_left(1), words_left(1200)
    ('1 word is left', '1,200 words are left')
    """
    return "1 word is left" if count == 1 else f"{count:,} words are left"


def wrapped(text: str, label: str = "") -> str:
    """Text that breaks between words to fit the terminal, and hangs from its label."""
    indent = f"{label} ".ljust(LABEL_WIDTH) if label else ""
    return textwrap.fill(
        text,
        shutil.get_terminal_size().columns - 1,
        initial_indent=indent,
        subsequent_indent=" " * len(indent),
        break_long_words=False,
        break_on_hyphens=False,
    )


def _candidates(suggestion: wordle.Suggestion, way_to_all: str) -> str:
    count, rare = len(suggestion.candidates), set(suggestion.rare)
    shown = suggestion.candidates[: CANDIDATES_IN_BRIEF if way_to_all else None]
    words = " ".join(word.upper() + "*" * (word in rare) for word in shown)
    if count > len(shown):
        words += f" and {count - len(shown):,} more; {way_to_all} to see them"
    return f"{count:,} ({words})" + " * rare" * bool(rare.intersection(shown))


def _choices(outlooks: Sequence[Outlook]) -> Iterator[str]:
    yield wrapped("by the guesses still needed on average, this one included", "Choices:")
    for each in outlooks:
        remark = "  could be the answer" * each.could_win
        yield wrapped(f"{each.guess.upper()}  {each.mean_guesses:.2f}{remark}", " ")


# Tells a person how they played a Wordle.


FEW_WORDS = 10
"""When no more than so many words remain after a row, they are named."""
HEADINGS = ("Guess", "Marks", "Before", "After", "Best", "Skill", "Luck")
MEANINGS = (
    "Before and After count the words that fit. Best is our guess in your place. Skill is 100, "
    "less one for each hundredth of a guess that yours costs on average. Luck is above 50 when the "
    "marks left fewer words than your guess usually would."
)


def review(
    solver: wordle.Solver, board: wordle.Board, *, hard: bool = False, every_word: bool = False
) -> Advice:
    """A grade for each row. With `every_word`, the words that remain are named however many."""
    if not board.clues:
        raise NotationError("no row has been played, so there is nothing to review; give the words")
    if not could_all_be_right(board.clues, board.repeats):
        error = str(explain(board))
        record: dict[str, Any] = {"board": str(board), "rows": [], "error": error}
        return Advice(record, [wrapped(error)], found=False, answer=error)
    if any(clue.is_win for clue in board.clues[:-1]):
        raise NotationError(f"{board}: play goes on after a winning row; give one game at a time")
    rows: list[dict[str, Any]] = []
    for count, clue in enumerate(board.clues):
        before = replace(board, clues=board.clues[:count])
        grade = solver.grade(before, clue)
        rows.append(
            {
                "guess": clue.word,
                "marks": clue.marks,
                "before": grade.before,
                "after": len(grade.left),
                "best": grade.best,
                "skill": grade.skill,
                "luck": grade.luck,
                "remaining": grade.left if every_word or len(grade.left) <= FEW_WORDS else None,
                "could_win": grade.chance.could_win,
                "breaks_hard_mode": any(each.breaks_hard_mode for each in grade.ignored),
                "remarks": reasons.sentences(clue.word, grade, before, hard=hard),
            }
        )
    result = "won" if board.is_won else "lost" if board.is_lost else "unfinished"
    skill, luck = (
        round(mean(row[key] for row in rows if row["best"])) for key in ("skill", "luck")
    )
    answer = f"{_result(board, rows[-1]['after'])}. Skill {skill}, luck {luck}."
    record = {"board": str(board), "result": result, "skill": skill, "luck": luck, "rows": rows}
    ours = solver.play(board.secret, like=board) if board.secret else None
    record |= {"secret": board.secret, "ours": ours, "repeats": board.repeats.value}
    lines = [wrapped(answer), "", *_table(rows), "", *_remarks(rows), "", *_remaining(rows)]
    if ours:
        lines += [wrapped(f"{our_result(record)}: {' '.join(ours).upper()}"), ""]
    return Advice(record, [*lines, wrapped(MEANINGS)], found=True, answer=answer)


def our_rows(record: Mapping[str, Any]) -> list[wordle.Clue]:
    """The bot's own game on a reviewed game's secret."""
    secret, repeats = record["secret"], wordle.Repeats(record["repeats"])
    return [wordle.Clue(word, wordle.marks(word, secret, repeats)) for word in record["ours"]]


def our_result(record: Mapping[str, Any]) -> str:
    if record["secret"] in record["ours"]:
        return f"The bot would have won in {len(record['ours'])}"
    return f"The bot would not have found {record['secret'].upper()}"


def _result(board: wordle.Board, left: int) -> str:
    if board.is_won:
        return f"Won in {len(board.clues)}"
    words = words_left(left) if left else "the secret is in none of the word lists"
    words = f"the word was {board.secret.upper()}" if board.secret else words
    return f"{'Lost' if board.is_lost else 'Unfinished'}: {words}"


def cells(rows: Sequence[Mapping[str, Any]]) -> list[Sequence[str]]:
    """The review as a table, with its headings first."""
    return [HEADINGS, *([_cell(row[heading.lower()]) for heading in HEADINGS] for row in rows)]


def words_to_name(row: Mapping[str, Any]) -> Sequence[str]:
    """Those that remained after a row, if they were few and it did not win."""
    is_win = set(row["marks"]) == {"G"}
    return () if is_win else row["remaining"] or ()


def _table(rows: Sequence[Mapping[str, Any]]) -> Iterator[str]:
    lines = cells(rows)
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    pads = [str.ljust if isinstance(rows[0][each.lower()], str) else str.rjust for each in HEADINGS]
    for line in lines:
        columns = zip(line, pads, widths, strict=True)
        yield "  ".join(pad(cell, width) for cell, pad, width in columns)


def _cell(value: str | int | None) -> str:
    return f"{value:,}" if isinstance(value, int) else (value or "-").upper()


def _remarks(rows: Sequence[Mapping[str, Any]]) -> Iterator[str]:
    for number, row in enumerate(rows, 1):
        yield wrapped(" ".join(row["remarks"]), f"{number}. {row['guess'].upper()}")


def _remaining(rows: Sequence[Mapping[str, Any]]) -> Iterator[str]:
    named = [
        wrapped(" ".join(row["remaining"]).upper(), f"After {row['guess'].upper()}:")
        for row in rows
        if words_to_name(row)
    ]
    yield from [*named, ""] if named else []
