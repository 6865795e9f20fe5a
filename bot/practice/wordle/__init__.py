"""The Wordle page: type a word, press Enter, and wait for the tiles to turn."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

import pygame

from bot.practice.drawing import Sprite
from bot.practice.game import PracticeGame, Report, Setup, report_nothing
from bot.practice.wordle import art, rules
from bot.practice.wordle.rules import Row

TOAST_SECONDS = 1.0
DIALOG_DELAY = 2.5
PRAISE = ("Uncanny", "Brilliant", "Sharp", "Well played", "Got there", "Just in time")
LONG_AGO = -math.inf


@dataclass
class Round:
    secret: str
    rows: list[Row] = field(default_factory=list)
    typed: str = ""
    toast: str = ""
    typed_at: float = LONG_AGO
    refused_at: float = LONG_AGO
    submitted_at: float = LONG_AGO
    toasted_at: float = LONG_AGO
    ended_at: float = math.inf

    @property
    def revealed_at(self) -> float:
        flips = art.FLIP_STAGGER * (len(self.secret) - 1) + art.FLIP_SECONDS
        return self.submitted_at + flips

    def is_revealing(self, now: float) -> bool:
        return now < self.revealed_at


class WordlePage(PracticeGame):
    """Plays the secrets in a shuffled order. A `board` gets one that fits its marks."""

    title = "Charlatan practice: Wordle"

    def __init__(self, setup: Setup, report: Report = report_nothing) -> None:
        if setup.theme not in art.THEMES:
            raise ValueError(f"the themes are {', '.join(art.THEMES)}, not {setup.theme!r}")
        if not setup.secrets:
            raise ValueError("Wordle needs at least one secret word")
        self._length, self._tries = len(setup.secrets[0]), setup.rows
        self._layout = art.Layout(self._length, self._tries)
        self.size, self._keys = self._layout.size, self._layout.keys()
        super().__init__(setup, report)
        self._theme = art.THEMES[setup.theme]
        self._secrets = rules.checked_words(setup.secrets, self._length)
        self._allowed = {*self._secrets, *rules.checked_words(setup.allowed, self._length)}
        self._shuffler.shuffle(self._secrets)
        self._round = self._next_round(rules.parse(setup.board or "", self._length, self._tries))
        self._rounds_played = 0
        self._wins_by_tries = [0] * self._tries

    @property
    def board(self) -> str:
        """The position, for tests to compare with what was read from the picture."""
        return rules.notation(self._round.rows)

    def _next_round(self, rows: list[Row]) -> Round:
        for secret in self._secrets:
            if all(rules.score(row.word, secret, naive=self.setup.naive) == row for row in rows):
                self._secrets.remove(secret)
                self._secrets.append(secret)
                return Round(secret, rows)
        raise ValueError(f"none of the secret words fits {rules.notation(rows)}")

    def _begin(self, now: float) -> None:
        self.report("round", secret=self._round.secret, board=self.board)

    def _pressed(self, now: float) -> None:
        for name, area in self._keys.items():
            if area.collidepoint(self._pointer):
                self._typed(name, now)

    def _typed(self, name: str, now: float) -> None:
        play = self._round
        if play.is_revealing(now):
            return
        if rules.is_over(play.rows, self._tries):
            if name == "enter":
                self._round = self._next_round([])
                self._begin(now)
        elif name == "enter":
            self._submit(now)
        elif name == "backspace":
            play.typed = play.typed[:-1]
        elif name in self._keys and len(play.typed) < self._length:
            play.typed += name
            play.typed_at = now

    def _objection(self, word: str) -> str | None:
        if len(word) < self._length:
            return "Not enough letters"
        if word not in self._allowed:
            return "Not in word list"
        if self.setup.hard and self._round.rows:
            return rules.hard_mode_objection(word, self._round.rows[-1])
        return None

    def _submit(self, now: float) -> None:
        play = self._round
        if reason := self._objection(play.typed):
            play.toast, play.toasted_at, play.refused_at = reason, now, now
            self.report("refused", word=play.typed, reason=reason)
            return
        play.rows.append(rules.score(play.typed, play.secret, naive=self.setup.naive))
        play.typed, play.submitted_at = "", now
        self.report("move", word=play.rows[-1].word, board=self.board)
        if rules.is_over(play.rows, self._tries):
            self._schedule(play.revealed_at, self._end_round)

    def _end_round(self, now: float) -> None:
        play, tries = self._round, len(self._round.rows)
        play.ended_at = play.toasted_at = now
        self._rounds_played += 1
        if play.rows[-1].is_right:
            play.toast = PRAISE[min(tries, len(PRAISE)) - 1]
            self._wins_by_tries[tries - 1] += 1
            self._count_win(secret=play.secret, moves=tries)
        else:
            play.toast = play.secret.upper()
            self.report("loss", secret=play.secret, board=self.board)

    def _scene(self, now: float) -> Iterator[Sprite]:
        play, theme = self._round, self._theme
        yield Sprite(art.background(theme, self._layout), (0, 0))
        for row in range(self._tries):
            tile = self._marked_tile if row < len(play.rows) else self._unmarked_tile
            yield from (tile(row, column, now) for column in range(self._length))
        marks = rules.best_marks(play.rows[:-1] if play.is_revealing(now) else play.rows)
        for name, area in self._keys.items():
            yield Sprite(art.key(theme, name, area.size, marks.get(name)), area.topleft)
        if now < play.toasted_at + TOAST_SECONDS:
            yield Sprite.centred(art.toast(theme, play.toast), self._layout.toast)
        if now >= play.ended_at + DIALOG_DELAY:
            tally = tuple(self._wins_by_tries)
            dialog = art.dialog(theme, self._layout, play.secret, self._rounds_played, tally)
            yield Sprite(dialog, (0, 0))

    def _marked_tile(self, row: int, column: int, now: float) -> Sprite:
        play, (x, y) = self._round, self._layout.tile_centre(row, column)
        guess, is_latest = play.rows[row], row == len(play.rows) - 1
        height, shown = art.flip(now - play.submitted_at if is_latest else math.inf, column)
        image = art.tile(self._theme, guess.word[column], guess.marks[column] if shown else None)
        if guess.is_right:
            y -= art.bounce(now - play.ended_at, column)
        return Sprite.centred(_stretched(image, 1, height), (x, y))

    def _unmarked_tile(self, row: int, column: int, now: float) -> Sprite:
        play, (x, y) = self._round, self._layout.tile_centre(row, column)
        if row > len(play.rows):
            return Sprite.centred(art.tile(self._theme, "", None), (x, y))
        image = art.tile(self._theme, play.typed[column : column + 1], None)
        size = art.pop(now - play.typed_at) if column == len(play.typed) - 1 else 1
        x += art.shake(now - play.refused_at)
        return Sprite.centred(_stretched(image, size, size), (x, y))


def _stretched(image: pygame.Surface, across: float, down: float) -> pygame.Surface:
    return image if across == down == 1 else pygame.transform.smoothscale_by(image, (across, down))
