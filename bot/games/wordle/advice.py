"""What to tell a person about a Wordle board."""

from __future__ import annotations

import shutil
import textwrap
from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict, replace
from typing import TYPE_CHECKING

from bot.games.game import Advice
from solver import wordle

if TYPE_CHECKING:
    from solver.wordle.outlook import Outlook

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
