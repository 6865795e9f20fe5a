"""Turns the clicks that a player makes between two games into steps that the bot may repeat.

A step is kept only if it was made on the game's page and led straight to a new game. Until then
its pictures are only in memory.
"""

import hashlib
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.desktop.protocol import MouseUse
from bot.engine import limits
from bot.engine.game_picture import GamePage, WindowPicture
from bot.vision import buttons, screens
from calibration.skin import TaughtStep
from templates.geometry import Box, Point, bounds, crop
from templates.pixels import share_changed, to_grey


@dataclass(frozen=True)
class Screen:
    """What a window shows between two games."""

    window: WindowPicture
    dialog: WindowPicture | None
    """The foremost one that the window owns, if that has opened since the game was in play."""
    pointer: Point
    time: float

    @property
    def front(self) -> WindowPicture:
        return self.dialog or self.window

    @property
    def page(self) -> str:
        """A digest, since a title may hold the user's name."""
        titles = [each.title for each in (self.window, self.dialog) if each]
        return hashlib.sha256(ascii(titles).encode()).hexdigest()[:16]

    @property
    def pointer_pixel(self) -> Point:
        return self.front.from_screen.point(self.pointer)

    def place_to_press(self, step: TaughtStep, answer: str) -> Point | None:
        """The pixel of the front picture, if this is the screen on which a step was shown."""
        if step.page != self.page:
            return None
        return screens.place_to_press(step, self.front.image, self.pointer_pixel, answer)


@dataclass
class _Click:
    at: Point
    """In the pixels of the screens' front pictures."""
    first: Screen
    last: Screen
    """The screen as it came up, with the pointer elsewhere, and as it was just before the click."""
    was_board_read: bool
    has_shown: bool = False
    """Whether the screen was seen to change soon afterwards."""


class Lesson:
    def __init__(self) -> None:
        self._clicks: list[_Click] = []
        self._first: Screen | None = None
        self._last: Screen | None = None
        self._was_board_read = False
        self._is_last_stale = False
        """Whether the last screen may be from before the last click."""
        self._mouse_used_at = -math.inf
        self.has_input = False
        """Whether the user has pressed anything, on whatever page."""
        self.has_had_key = False
        """Whether some key was pressed. Which one is never known."""

    def start_again(self) -> None:
        self._clicks, self._first, self._last = [], None, None

    def see(
        self, screen: Screen | None, mouse: MouseUse, input_at: float, is_board_read: bool
    ) -> None:
        """Take in a capture, and the use of the mouse up to its end.

        The screen is None for some other page. `input_at` is when the system last had any input.
        """
        self.has_input |= bool(mouse.presses)
        last, first = self._last, self._first
        if screen is None or (last and last.window.window != screen.window.window):
            self.start_again()
            last = first = None
        if screen is None:
            return
        if last is None or mouse.presses or mouse.is_held or screen.pointer != last.pointer:
            self._mouse_used_at = screen.time
        elif input_at > self._mouse_used_at + limits.MOUSE_LAG_SECONDS:
            # The system has had input that the mouse does not account for.
            self._clicks, self.has_input, self.has_had_key = [], True, True
        for at in mouse.presses if last and first else ():
            assert last and first
            self._note_click(last.front.from_screen.point(at), first, last)
        for click in self._clicks[-1:]:
            if screen.time - click.last.time <= limits.ANSWER_A_CLICK_SECONDS:
                click.has_shown |= _is_another(click.last, screen) or (
                    is_board_read and not click.was_board_read
                )
        if first is None or self._is_last_stale or _is_another(first, screen):
            self._first = screen
        self._last, self._was_board_read = screen, is_board_read
        self._is_last_stale = bool(mouse.presses)

    def steps(
        self, page: GamePage, answer: str, now: float, is_new_game: Callable[[Screen, Point], bool]
    ) -> list[tuple[TaughtStep, bool]] | None:
        """For a game that has just begun on this page: each step, and whether it may be stored.

        None if the clicks did not lead straight to it. A click on NEW GAME needs no step.
        """
        clicks = self._clicks
        is_answered = bool(clicks) and (
            clicks[-1].has_shown or now - clicks[-1].last.time <= limits.ANSWER_A_CLICK_SECONDS
        )
        if not is_answered or not all(page.is_shown_in(click.last.window) for click in clicks):
            return None
        kept: list[tuple[_Click, TaughtStep]] = []
        for click in reversed(clicks):
            returns = [
                index
                for index, (later, step) in enumerate(kept)
                if _was_on_offer(step, later, click, answer, is_new_game(later.last, later.at))
            ]
            # All between a screen and the return to it was a detour.
            kept = kept[returns[-1] :] if returns else [(click, _step(click, page, answer)), *kept]
        return [
            (step, click.last.front.may_store(bounds(step.picture).moved(*step.corner)))
            for click, step in kept
            if not is_new_game(click.last, click.at)
        ]

    def _note_click(self, at: Point, first: Screen, last: Screen) -> None:
        earlier = self._clicks[-1] if self._clicks else None
        if not last.front.part.shows(at):
            return
        if earlier and (self._is_last_stale or earlier.last is last):
            # Unless this is a double click, the screen that it was made on was never seen.
            if math.dist(at, earlier.at) > limits.TREMOR_PIXELS:
                self._clicks = []
            return
        click = _Click(at, first, last, self._was_board_read)
        self._clicks = [*self._clicks, click][-limits.MOST_CLICKS :]


def _is_another(one: Screen, other: Screen) -> bool:
    is_changed = share_changed(one.front.image, other.front.image) > limits.HOVER_SHARE
    return one.page != other.page or is_changed


def _step(click: _Click, page: GamePage, answer: str) -> TaughtStep:
    screen = click.first if _only_the_pointer_came(click) else click.last
    image = screen.front.image
    button = buttons.button_at(image, click.at)
    game = page.area.within(page.below_toolbar(screen.window))
    panel: Box | None = screens.panel_round(to_grey(image), button)
    if screen.dialog:
        game = bounds(image)
    elif page.has(screen.window, button):
        panel = None
    elif panel and page.shows_through(image, panel):
        game, panel = Box.around([game, panel]), None
    return screens.step_at(image, click.at, screen.pointer_pixel, game, panel, screen.page, answer)


def _only_the_pointer_came(click: _Click) -> bool:
    """A button is learnt as the bot will see it: unlit, and with no pointer drawn on it."""
    first, last = click.first.front.image, click.last.front.image
    button = buttons.button_at(first, click.at)
    pointers: Sequence[Box] = [
        screens.pointer_box(first, at)
        for at in (click.first.pointer_pixel, click.last.pointer_pixel)
    ]
    grey, panel = to_grey(first), screens.panel_round(to_grey(first), button)
    ignored = [button.grown(button.height), *pointers]
    return screens.say_the_same(grey, to_grey(last), [panel, panel], ignored)


def _was_on_offer(
    step: TaughtStep, later: _Click, earlier: _Click, answer: str, is_new_game: bool
) -> bool:
    """Whether the user could have made a later click in place of an earlier one."""
    if earlier.first.place_to_press(step, answer) or earlier.last.place_to_press(step, answer):
        return True
    place = step.button.moved(*step.corner)
    # A button of the game itself shows under a dialog, but does not work until that is closed.
    was_under_a_dialog = is_new_game or (later.was_board_read and not earlier.was_board_read)
    if was_under_a_dialog or place.grown(place.height).contains(earlier.at):
        return False
    look = [crop(step.picture, step.button)]
    return buttons.find(look, earlier.last.front.image, place, zooms=(1.0,)) is not None
