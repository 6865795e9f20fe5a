"""Help for a person who plays Wordle by hand."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace

from bot.games.game import Advice
from solver import wordle
from solver.errors import BadInput

CANDIDATES_SHOWN = 30
INSTRUCTIONS = (
    "Type each row as WORD=MARKS, or the marks alone if you played the suggestion.\n"
    "Marks are G (right place), Y (elsewhere) and B (absent), or 2, 1 and 0.\n"
    "You can also type undo, new or quit."
)


def advise(solver: wordle.Solver, board: wordle.Board) -> Advice:
    try:
        suggestion = solver.suggest(board)
    except wordle.NoWordFits as error:
        return Advice(
            {"board": str(board), "guess": None, "candidates": [], "error": str(error)},
            [str(error)],
            found=False,
        )
    known, candidates = wordle.knowledge(board), suggestion.candidates
    more = len(candidates) - CANDIDATES_SHOWN
    shown = " ".join(candidates[:CANDIDATES_SHOWN]).upper() + f" and {more:,} more" * (more > 0)
    verdict = "Solved" if board.is_won else "Out of rows; likeliest" if board.is_lost else "Guess"
    lines = [
        f"Rows:       {board}",
        f"Places:     {' '.join(known.places).upper()}",
        f"Present:    {' '.join(known.present).upper() or 'none yet'}",
        f"Excluded:   {' '.join(known.excluded).upper() or 'none yet'}",
        f"Candidates: {len(candidates):,} ({shown})",
        f"{verdict + ':':11} {suggestion.guess.upper()}",
    ]
    return Advice(
        {
            "board": str(board),
            "guess": suggestion.guess,
            "candidates": candidates,
            "places": known.places,
            "present": known.present,
            "excluded": known.excluded,
        },
        lines if board.clues and not board.is_won else lines[-1:],
        found=True,
    )


def converse(
    solver: wordle.Solver, ask: Callable[[str], str], say: Callable[[str], None]
) -> Iterator[wordle.Board]:
    """The board after each thing the person types, until it is won or they leave."""
    say(INSTRUCTIONS)
    board = solver.empty_board
    yield board
    while not board.is_won:
        try:
            typed = ask(f"row {len(board.clues) + 1}> ").strip().lower()
        except EOFError:
            return
        if typed in ("quit", "q", "exit"):
            return
        try:
            board = _apply(solver, board, typed)
        except (BadInput, wordle.NoWordFits) as error:
            say(f"{error}\nThat row was not added. Type it again, or undo an earlier one.")
        else:
            yield board


def _apply(solver: wordle.Solver, board: wordle.Board, typed: str) -> wordle.Board:
    if typed in ("undo", "u"):
        return replace(board, clues=board.clues[:-1])
    if typed == "new":
        return solver.empty_board
    try:
        rows = wordle.parse(f"{solver.suggest(board).guess}={typed}")
    except BadInput:
        rows = wordle.parse(typed)
    board = replace(board, clues=board.clues + rows.clues)
    solver.suggest(board)  # a row that no word fits is a slip, so it is refused here
    return board
