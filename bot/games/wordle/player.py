"""Plays Wordle: type, read the row back, mend it, and only then press Enter."""

from collections.abc import Sequence
from functools import partial

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.games.playing import (
    Action,
    Click,
    Gesture,
    Hopeless,
    Key,
    Obstructed,
    Outcome,
    Player,
    Sight,
    Step,
)
from bot.games.wordle.layout import GRID, ROWS
from bot.games.wordle.reader import Sheet, WordleReader
from calibration.geometry import Box, Point
from solver.wordle import Board, NoWordFits, Solver, allowed_in_hard_mode

ENTERS = 4
"""A lost Enter and a refused word both leave the row as it was. Only a refusal repeats."""
FLIP_SECONDS = 4.0
FLIP_TAIL_SECONDS = 0.12
DIALOG_SECONDS = 4.0
"""How long after the end a game may take to offer the next round."""
PAGE_LOAD_SECONDS = 1.0
SAME_PAGE_SHARE = 0.5


class WordlePlayer(Player[Sheet]):
    area = Box(-3, -2, 11, 12)
    """The grid with the heading and keyboard, by which we know the page when a dialog hides it."""
    reach = (GRID.grown(-0.1),)
    focus = (Click(Point(4.8, 5.8)),)  # the last tile, clear of its letter
    deafness = (
        "The letters typed did not appear. Check that the page has the focus, that the keyboard "
        "layout is English (and was when Charlatan started), and that no input method (IME) is on; "
        "on macOS, check the Accessibility permission. Between rounds, check the keys in --next"
    )

    def __init__(self, reader: WordleReader, solver: Solver, next_keys: Sequence[str] = ()) -> None:
        self._reader, self._solver = reader, solver
        self._next_round = tuple(
            Key(name, PAGE_LOAD_SECONDS if index else 0) for index, name in enumerate(next_keys)
        )
        self._unknown_words: set[str] = set()
        """Refused for the whole run."""
        self._refused_here: set[str] = set()
        self._board: Board | None = None
        self._word = ""
        self._enters = 0
        self._finished_page: Sight[Sheet] | None = None

    def outcome(self, position: Sheet) -> Outcome | None:
        if position.board.is_won:
            return Outcome.WON
        return Outcome.LOST if position.board.is_lost else None

    def plan(self, position: Sheet) -> list[str] | Hopeless:
        if self.outcome(position):
            return []
        word = self._guess(position.board)
        return word if isinstance(word, Hopeless) else [f"Guess {word.upper()}"]

    def next_step(
        self, position: Sheet, sight: Sight[Sheet]
    ) -> Step[Sheet] | Hopeless | Obstructed:
        assert sight.placement
        if self._reader.rows_in_view(sight.image, sight.placement) < ROWS:
            return Obstructed(
                "part of the board is off screen; scroll or zoom out to show six rows"
            )
        self._finished_page = None
        word, typed = self._guess(position.board), position.typed
        if isinstance(word, Hopeless):
            return word
        if typed == word:
            submit = Action((Key("enter"),), _marked, FLIP_SECONDS, tail=FLIP_TAIL_SECONDS)
            return Step(f"Guess {word.upper()}", submit)
        sound = next(typed[:n] for n in range(5, -1, -1) if word.startswith(typed[:n]))
        if typed != sound:
            erased = ["backspace"] * (len(typed) - len(sound))
            return _typing(f"erase {typed[len(sound) :].upper()}", erased, position.board, sound)
        # The first letter goes alone: if it does not appear, our keys are landing elsewhere.
        target = word if typed else word[0]
        letters = target[len(typed) :]
        return _typing(f"type {letters.upper()}", letters, position.board, target)

    def failed(self, step: Step[Sheet], position: Sheet) -> str | None:
        word = self._word
        if not step.is_move or position != Sheet(self._board or Board(), word):
            return None
        self._enters += 1
        if self._enters < ENTERS:
            return f"{word.upper()} was not taken; pressing Enter again"
        # A page in hard mode refuses good words too, but only in this row.
        fair = allowed_in_hard_mode(word, position.board)
        (self._unknown_words if fair else self._refused_here).add(word)
        self._word = ""
        return f"the game refuses {word.upper()}; trying the next best"

    def new_game(self, sight: Sight[Sheet]) -> Step[Sheet] | None:
        if not self._next_round:
            return None
        self._finished_page = sight
        action = Action(self._next_round, _blank, response=DIALOG_SECONDS)
        return Step("start the next round", action, is_move=False)

    def rescue(self, sight: Sight[Sheet], attempt: int) -> tuple[Gesture, ...]:
        """Answer the dialog that covers a finished game, while the page around it is the same."""
        page = self._finished_page
        if page is None or sight.time - page.time > 3 * DIALOG_SECONDS:
            return ()
        return self._next_round if _same_page(page, sight) else ()

    def _guess(self, board: Board) -> str | Hopeless:
        if board != self._board:
            self._board, self._word, self._refused_here = board, "", set()
        if not self._word:
            try:
                advice = self._solver.suggest(board, self._unknown_words | self._refused_here)
            except NoWordFits as error:
                return Hopeless(str(error))
            # A word that could be the answer satisfies hard mode, should the page be in it.
            self._word = advice.candidates[0] if self._refused_here else advice.guess
            self._enters = 0
        return self._word


def _typing(description: str, keys: Sequence[str], board: Board, typed: str) -> Step[Sheet]:
    result = partial(_shows, Sheet(board, typed))
    return Step(description, Action(tuple(map(Key, keys)), result), is_move=False)


def _shows(expected: Sheet, _: Sight[Sheet], now: Sight[Sheet]) -> Sheet | None:
    return expected if now.position == expected else None


def _marked(before: Sight[Sheet], now: Sight[Sheet]) -> Sheet | None:
    if before.position is None or now.position is None:
        return None
    old, new = before.position, now.position.board.clues
    shown = new and new[:-1] == old.board.clues and new[-1].word == old.typed
    return now.position if shown else None


def _blank(_: Sight[Sheet], now: Sight[Sheet]) -> Sheet | None:
    return now.position if now.position and not now.position.board.clues else None


def _same_page(before: Sight[Sheet], now: Sight[Sheet]) -> bool:
    """Whether the outlines around the grid are still there, dimmed or not, and few others."""
    if before.image.shape != now.image.shape:
        return False
    old, new = _outlines(before), _outlines(now)
    return bool((old & new).sum() > SAME_PAGE_SHARE * max(old.sum(), new.sum() / 2))


def _outlines(sight: Sight[Sheet]) -> NDArray[np.bool_]:
    grey = cv2.cvtColor(sight.image, cv2.COLOR_BGR2GRAY)
    edges = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    outlines: Sight[Sheet] = Sight(sight.time, np.asarray(edges, np.uint8), sight.placement)
    outlines.crop(GRID.grown(1))[:] = 0
    return outlines.image > 6
