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

CANDIDATES_IN_BRIEF = 60
LABEL_WIDTH = 12


def advise(
    solver: wordle.Solver,
    board: wordle.Board,
    skipped: Collection[str] = (),
    *,
    brief: bool = False,
) -> Advice:
    """The best guess and every word that fits. `brief` cuts a long list short in the lines."""
    try:
        suggestion = solver.suggest(board, skipped)
    except wordle.NoWordFits as error:
        return Advice(
            {"board": str(board), "guess": None, "candidates": [], "error": str(error)},
            [wrapped(str(error))],
            found=False,
        )
    known = wordle.knowledge(board)
    verdict = "Solved" if board.is_won else "Out of rows; likeliest" if board.is_lost else "Guess"
    lines = [
        wrapped(str(board), "Rows:"),
        wrapped(" ".join(known.places), "Places:"),
        wrapped(" ".join(known.present) or "none yet", "Present:"),
        wrapped(" ".join(known.excluded) or "none yet", "Excluded:"),
        wrapped(_candidates(suggestion, brief), "Candidates:"),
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
    )


def with_alternatives(advice: Advice, outlooks: Sequence[Outlook]) -> Advice:
    """The advice with a few guesses to choose from, just above its last line."""
    alternatives = [asdict(each) | {"mean_left": round(each.mean_left, 2)} for each in outlooks]
    return replace(
        advice,
        record=advice.record | {"alternatives": alternatives},
        lines=[*advice.lines[:-1], *_choices(outlooks), advice.lines[-1]],
    )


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


def _candidates(suggestion: wordle.Suggestion, brief: bool) -> str:
    count, rare = len(suggestion.candidates), set(suggestion.rare)
    shown = suggestion.candidates[: CANDIDATES_IN_BRIEF if brief else None]
    words = " ".join(word.upper() + "*" * (word in rare) for word in shown)
    if count > len(shown):
        words += f" and {count - len(shown):,} more; type all to see them"
    return f"{count:,} ({words})" + " * rare" * bool(rare.intersection(shown))


def _choices(outlooks: Sequence[Outlook]) -> Iterator[str]:
    for index, each in enumerate(outlooks):
        label = "" if index else "Choices:"
        leaves = f"leaves {each.mean_left:.1f} likely words on average, {each.most_left:,} at most"
        remarks = "; could win" * each.could_win + "; best overall" * (not index)
        yield wrapped(f"{each.guess.upper()} {leaves}{remarks}", label or " ")
