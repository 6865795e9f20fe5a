"""Tells a person how they played a Wordle."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from statistics import mean
from typing import Any

from bot.games.game import Advice
from bot.games.wordle.advice import words_left, wrapped
from solver import wordle
from solver.errors import NotationError
from solver.wordle.conflicts import could_all_be_right, explain

FEW_WORDS = 10
"""When no more than so many words remain after a row, they are named."""
HEADINGS = ("Guess", "Marks", "Before", "After", "Best", "Skill", "Luck")
MEANINGS = (
    "Before and After count the words that fit. Best is our guess in your place. Skill is 100, "
    "less one for each hundredth of a guess that yours costs on average. Luck is above 50 when the "
    "marks left fewer words than your guess usually would."
)


def review(solver: wordle.Solver, board: wordle.Board, *, every_word: bool = False) -> Advice:
    """A grade for each row. With `every_word`, the words that remain are named however many."""
    if not board.clues:
        raise NotationError(
            "no row has been played, so there is nothing to review; give WORD=MARKS"
        )
    if not could_all_be_right(board.clues, board.repeats):
        error = str(explain(board))
        record: dict[str, Any] = {"board": str(board), "rows": [], "error": error}
        return Advice(record, [wrapped(error)], found=False, answer=error)
    if any(clue.is_win for clue in board.clues[:-1]):
        raise NotationError(f"{board}: play goes on after a winning row; give one game at a time")
    rows: list[dict[str, Any]] = []
    for count, clue in enumerate(board.clues):
        grade = solver.grade(replace(board, clues=board.clues[:count]), clue)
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
            }
        )
    result = "won" if board.is_won else "lost" if board.is_lost else "unfinished"
    skill, luck = (
        round(mean(row[key] for row in rows if row["best"])) for key in ("skill", "luck")
    )
    answer = f"{_result(board, rows[-1]['after'])}. Skill {skill}, luck {luck}."
    record = {"board": str(board), "result": result, "skill": skill, "luck": luck, "rows": rows}
    lines = [wrapped(answer), "", *_table(rows), "", *_remaining(rows), wrapped(MEANINGS)]
    return Advice(record, lines, found=True, answer=answer)


def _result(board: wordle.Board, left: int) -> str:
    if board.is_won:
        return f"Won in {len(board.clues)}"
    words = words_left(left) if left else "the secret is in none of the word lists"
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


def _remaining(rows: Sequence[Mapping[str, Any]]) -> Iterator[str]:
    named = [
        wrapped(" ".join(row["remaining"]).upper(), f"After {row['guess'].upper()}:")
        for row in rows
        if words_to_name(row)
    ]
    yield from [*named, ""] if named else []
