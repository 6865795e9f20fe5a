"""What every practice game is: input in, pictures and events out, on the caller's clock."""

import bisect
import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Protocol

import numpy as np
import pygame
from numpy.typing import NDArray

from bot.practice.drawing import Canvas, Pixel, Sprite


@dataclass(frozen=True)
class TableHabits:
    """Ways in which editions of a card game may differ."""

    held: Literal["follows", "centred", "stays"] = "follows"
    """Where a card that was picked up by a click is drawn."""
    busy: bool = False
    """Whether presses are ignored while any card glides."""
    celebration: float = 0.0
    """Seconds after a win in which presses are ignored."""
    automatic: Literal["usual", "eager", "shy", "never"] = "usual"
    """Which of SHENZHEN's cards go up by themselves."""


@dataclass(frozen=True)
class Setup:
    seed: int | None = None
    board: str | None = None
    """The first position, in the game's notation. Later games are dealt."""
    lose_input: float = 0.0
    """The share of clicks, keys and drags to lose, as a busy machine would."""
    habits: TableHabits = TableHabits()

    # The rest is Wordle's.
    secrets: Sequence[str] = ()
    allowed: Sequence[str] = ()
    """Guesses accepted besides the secrets."""
    theme: str = "light"
    hard: bool = False
    rows: int = 6
    naive: bool = False
    """Whether every copy of a letter in the secret is at least yellow."""

    def __post_init__(self) -> None:
        if not 0 <= self.lose_input <= 1:
            raise ValueError(f"the share of input to lose is from 0 to 1, not {self.lose_input}")


class Report(Protocol):
    def __call__(self, event: str, /, **fields: Any) -> None: ...


def report_nothing(event: str, /, **fields: Any) -> None:
    pass


class PracticeGame(ABC):
    """Places are canvas pixels. `now` is in seconds, on any clock that never runs backwards.

    A game begins at the first `now` that it is given.
    """

    title: ClassVar[str]
    size: Pixel
    draws_pointer: ClassVar[bool] = False

    def __init__(self, setup: Setup, report: Report = report_nothing) -> None:
        self.setup = setup
        self.report = report
        self.wins = 0
        self.canvas = Canvas(self.size)
        self._pointer: Pixel = (-100, -100)
        self._shuffler = random.Random(setup.seed)
        # A stream of its own, so that losing input does not change the deals.
        self._mishaps = random.Random(self._shuffler.random())
        self._agenda: list[tuple[float, Callable[[float], None]]] = []
        self._begun = False

    @property
    def revision(self) -> int:
        """Rises whenever `draw` changes the picture."""
        return self.canvas.revision

    def point(self, at: tuple[float, float], now: float) -> None:
        self._catch_up(now)
        self._pointer = (int(at[0]), int(at[1]))
        self._pointed(now)

    def press(self, now: float) -> None:
        self._catch_up(now)
        if not self._loses("press"):
            self._pressed(now)

    def release(self, now: float) -> None:
        self._catch_up(now)
        self._released(now)

    def key(self, name: str, now: float) -> None:
        """Tap a key, named as pyautogui names it: "a", "enter", "backspace"."""
        self._catch_up(now)
        if not self._loses("key"):
            self._typed(name.lower(), now)

    def draw(self, now: float) -> pygame.Surface:
        """The picture at `now`. It is always the same surface, so copy it to keep it."""
        self._catch_up(now)
        self.canvas.show(list(self._scene(now)))
        return self.canvas.surface

    @abstractmethod
    def _begin(self, now: float) -> None: ...

    @abstractmethod
    def _scene(self, now: float) -> Iterator[Sprite]:
        """Everything in sight, back to front."""

    @abstractmethod
    def _pressed(self, now: float) -> None: ...

    def _pointed(self, now: float) -> None:  # noqa: B027 - only dragging needs it
        pass

    def _released(self, now: float) -> None:  # noqa: B027 - only dragging needs it
        pass

    def _typed(self, name: str, now: float) -> None:  # noqa: B027 - only Wordle needs it
        pass

    def _schedule(self, when: float, action: Callable[[float], None]) -> None:
        """Call `action(when)` once that time has come, however seldom the game is drawn."""
        bisect.insort(self._agenda, (when, action), key=lambda entry: entry[0])

    def _catch_up(self, now: float) -> None:
        if not self._begun:
            self._begun = True
            self._begin(now)
        while self._agenda and self._agenda[0][0] <= now:
            when, action = self._agenda.pop(0)
            action(when)

    def _loses(self, kind: str) -> bool:
        lost = self._mishaps.random() < self.setup.lose_input
        if lost:
            self.report("input-lost", input=kind)
        return lost

    def _count_win(self, **fields: object) -> None:
        self.wins += 1
        self.report("win", wins=self.wins, **fields)


def scaled(image: pygame.Surface, scale: float) -> pygame.Surface:
    """`image` with crisp pixels at a whole-number scale, and smoothed at any other."""
    if scale == 1:
        return image
    resize = pygame.transform.scale if scale % 1 == 0 else pygame.transform.smoothscale
    return resize(image, (round(image.width * scale), round(image.height * scale)))


def picture(game: PracticeGame, now: float, scale: float = 1.0) -> NDArray[np.uint8]:
    """What a screenshot of the game's window would hold, as a new BGR array."""
    image = scaled(game.draw(now), scale)
    pixels = np.frombuffer(image.get_buffer().raw, np.uint8).reshape(image.height, image.width, 4)
    bgr = np.empty((image.height, image.width, 3), np.uint8)
    # One channel at a time is several times quicker than copying `pixels[..., :3]`.
    for channel in range(3):
        bgr[..., channel] = pixels[..., channel]
    return bgr
