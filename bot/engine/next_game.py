"""From the end of one game to the start of the next, past whatever the game puts between.

A way on is a button that has worked before, the player's own step, or a new caption that plainly
says to go on. Of those on offer, the one that has been tried least is taken. When none is left,
the user is asked to show the way.
"""

from collections import Counter, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import cv2
import numpy as np

from bot.desktop.protocol import Desktop
from bot.engine import limits
from bot.engine.events import Cause, Note, Paused, Resumed
from bot.engine.feed import Feed
from bot.engine.game_picture import GamePicture
from bot.engine.tracker import Board, Tracker
from bot.engine.user import User
from bot.errors import CouldNot, Kind, Problem
from bot.games.gestures import Click
from bot.games.playing import Sight, Step, Wait, act_and_wait
from bot.vision import buttons
from calibration.buttons import button_at, plain_answers
from calibration.geometry import Box, Point
from calibration.skin import Button
from solver.wording import in_digits
from templates.pixels import Pixels, differ, share_changed

UNKNOWN_SCREEN = Problem(Kind.NO_WAY_ON, "the game shows something that the bot does not know")
NO_EFFECT = Problem(Kind.NO_WAY_ON, "what the bot pressed has not started a new game")
REQUEST = "start the next game by hand, and the bot will learn how"
CURE = "run it again, and when it asks, start the next game by hand, once"
NO_CLICK = "no click was seen, so nothing was learnt; if a key starts a game, name it with --next"
OWN_STEP, BOARD = "the player's step", "a board that reads"


class Offer(NamedTuple):
    name: str
    at: Point
    """In board units."""
    button: Button


@dataclass
class Interval:
    """What has happened since one game ended."""

    since: float
    """When it began, or when something else last held it up."""
    tries: Counter[str] = field(default_factory=Counter)
    pressed: list[tuple[Button, Pixels]] = field(default_factory=list)
    """By us or by the user, each with a picture of the game just before."""
    had_user: bool = False
    ask_until: float | None = None


class NextGame:
    def __init__(self, desktop: Desktop, user: User, tracker: Tracker, feed: Feed) -> None:
        self._desktop, self._user, self._tracker, self._feed = desktop, user, tracker, feed
        self._interval: Interval | None = None
        self._in_play: tuple[GamePicture, str] | None = None
        """The game's picture and title with nothing in the way."""
        self._has_worked = False

    @property
    def has_passed_a_dialog(self) -> bool:
        return bool(self._interval and (self._interval.pressed or self._interval.ask_until))

    def has_dialog(self, board: Board) -> bool:
        """Whether one of the game's dialogs is up as a window of its own, and nothing covers it."""
        picture = self._tracker.picture(board)
        return any(picture.shows(dialog.centre) for dialog in picture.own[1:])

    def note_hold_up(self, *, by_user: bool = False) -> None:
        """Time in which nothing could be pressed says nothing of what works."""
        if self._interval:
            self._interval.since = self._desktop.now()
            self._interval.had_user |= by_user

    def note_play(self, board: Board) -> None:
        """A game is on. The presses that led to it are kept in the skin."""
        interval, self._interval = self._interval, None
        if self._in_play and not interval:
            return
        self._in_play = picture, _ = self._tracker.picture(board), self._tracker.title(board)
        if not interval:
            return
        self._has_worked |= bool(interval.tries or interval.pressed)
        skin, later = board.reader.skin, [*(image for _, image in interval.pressed), picture.image]
        worked = [
            button
            for (button, before), after in zip(interval.pressed, later[1:], strict=True)
            if differ(before, after)
        ]
        known = list(skin.next_game)
        for button in worked:
            if not any(buttons.alike(button, other) for other in known):
                known.append(button)
        if len(known) > len(skin.next_game):
            board.reader.adopt(replace(skin, next_game=known[-limits.MOST_BUTTONS :]))

    def choose(
        self, board: Board, sight: Sight[Any], own: Step[Any] | Problem, is_new: Callable[..., bool]
    ) -> Step[Any] | Problem:
        """The next step between games. `own` is what the player would do, or why it cannot."""
        now = self._desktop.now()
        interval = self._interval = self._interval or Interval(now)
        if not self._in_play and sight.position is not None:
            self._in_play = self._tracker.picture(board), self._tracker.title(board)
        has_step, tries = isinstance(own, Step), interval.tries
        may_read = sight.at_rest and (tries[OWN_STEP] or not has_step or sight.position is None)
        # A capture of the whole window is not spent on a game that has never put up a dialog.
        picture = self._tracker.picture(board) if may_read or board.reader.skin.next_game else None
        offers = self._offers(board, picture, bool(may_read)) if picture else ()
        offers = (each for each in offers if tries[each.name] < limits.TRIES_AT_A_BUTTON)
        offer = min(offers, key=lambda each: tries[each.name], default=None)
        if picture and offer and not (has_step and tries[OWN_STEP] < tries[offer.name]):
            tries[offer.name] += 1
            interval.pressed.append((offer.button, picture.image))
            return _press(board, offer, is_new)
        if isinstance(own, Problem):
            is_unknown = own.kind not in (Kind.FAILED, Kind.NO_WAY_ON) and self._is_as_in_play(
                board
            )
            return UNKNOWN_SCREEN if is_unknown else own
        # A game that ignores what has worked before, and shows nothing new, is frozen.
        is_frozen = self._has_worked and sight.position is not None
        if tries[OWN_STEP] and now - interval.since > limits.IN_VAIN_SECONDS and not is_frozen:
            return NO_EFFECT
        tries[OWN_STEP] += 1
        return own

    def may_ask(self, board: Board) -> bool:
        """Not while another window lies over NEW GAME, since there is then nothing to learn."""
        picture = self._tracker.picture(board)
        buttons = (board.pixel(box.centre) for box in board.player.surface.buttons)
        return not any(map(picture.hides, buttons))

    def ask(self, why: Problem, is_new: Callable[..., bool]) -> bool:
        """Watch the user start the next game, and say whether they touched the mouse.

        Returns early if something new is on offer. Raises `CouldNot` if nobody comes.
        """
        interval, board, now = self._interval, self._tracker.board, self._desktop.now
        assert interval and board
        seconds = limits.HELD_UP_SECONDS if self._has_worked else limits.ASK_SECONDS
        interval.ask_until = interval.ask_until or now() + seconds
        pictures = deque([self._tracker.picture(board)], maxlen=limits.PICTURES_BEFORE_A_CLICK)
        offered, check_at = self._on_offer(board), now() + limits.SEARCH_SECONDS
        pressed_before, is_touched, is_started = len(interval.pressed), False, False
        with self._desktop.watching_clicks() as clicks:
            left = round(interval.ask_until - now())
            self._feed.emit(
                Paused(cause=Cause.TEACH, reason=f"{why.cause}; {REQUEST}", seconds=left)
            )
            trail = deque([self._desktop.pointer()], maxlen=pictures.maxlen)
            while board := self._tracker.board:
                self._tracker.follow_window()
                is_started = is_new(self._tracker.read())
                # Clicks are asked for after the capture, so every picture kept is from before them.
                picture = self._tracker.picture(board)
                for at in filter(pictures[-1].shows, clicks()):
                    interval.pressed.append(
                        (_clicked(board, at, pictures, trail), pictures[-1].image)
                    )
                    interval.ask_until = now() + seconds
                    check_at, is_touched = now() + limits.DONE_SHOWING_SECONDS, True
                if self._desktop.pointer() == trail[-1] and len(trail) > 1:
                    pictures.pop(), trail.pop()
                pictures.append(picture)
                trail.append(self._desktop.pointer())
                if is_started:
                    break
                if now() > interval.ask_until:
                    cure = f"{why.cure}; or {CURE}" if why.cure else CURE
                    raise CouldNot(f"{why.cause}, and nobody showed it the way on", cure)
                if now() > check_at:
                    # A board that the user has uncovered is only part of what they are showing.
                    if self._on_offer(board) - offered - ({BOARD} if is_touched else set()):
                        break
                    check_at = now() + limits.SEARCH_SECONDS
                if self._user.stand_by(limits.LONGEST_POLL_SECONDS):
                    check_at, is_touched = now() + limits.DONE_SHOWING_SECONDS, True
        if (count := len(interval.pressed) - pressed_before) or is_started:
            self._feed.emit(Note(message=_lesson(count)))
        self._feed.emit(Resumed())
        interval.since = now()
        return is_touched

    def _offers(self, board: Board, picture: GamePicture, may_read: bool) -> Iterator[Offer]:
        placement = picture.placed(board.placement)
        earlier = self._earlier(picture) if may_read and self._is_as_in_play(board) else None
        known = []
        for index, button in enumerate(board.reader.skin.next_game):
            if pixel := buttons.find(button, picture.image, placement, earlier):
                known.append(Box(*pixel, 0, 0).grown(placement.box(button.box).height))
                yield Offer(f"button {index + 1}", placement.inverse().point(pixel), button)
        interval = self._interval
        # After the user has been at the game, a dialog may be theirs.
        if earlier is not None and interval and not interval.had_user:
            for caption, pixel in plain_answers(picture.image, earlier):
                if not any(box.contains(pixel) for box in known):
                    button = button_at([picture.image], placement, pixel)
                    yield Offer(f"“{caption}” at {pixel.x:.0f},{pixel.y:.0f}", button.at, button)

    def _on_offer(self, board: Board) -> set[str]:
        """All that might lead on: buttons, NEW GAME, and a board that can be read."""
        picture, position = self._tracker.picture(board), self._tracker.read().position
        names = {offer.name for offer in self._offers(board, picture, may_read=True)}
        if buttons.shows_button(board.reader.skin, picture.image, picture.placed(board.placement)):
            names.add(OWN_STEP)
        return names if position is None else names | {BOARD}

    def _earlier(self, picture: GamePicture) -> Pixels:
        """The game as it was in play, laid over this picture so that its window matches."""
        assert self._in_play
        old = self._in_play[0]
        if not (old.own and picture.own):
            return picture.image
        was, lies = (each.from_screen.box(each.own[0]) for each in (old, picture))
        shift = np.array([[1.0, 0, lies.left - was.left], [0, 1, lies.top - was.top]])
        return np.asarray(cv2.warpAffine(old.image, shift, picture.image.shape[1::-1]), np.uint8)

    def _is_as_in_play(self, board: Board) -> bool:
        """Whether the window still shows the game, and not some other tab."""
        return self._in_play is not None and self._in_play[1] == self._tracker.title(board)


def _press(board: Board, offer: Offer, is_new: Callable[..., bool]) -> Step[Any]:
    click, park = Click(offer.at, limits.BUTTON_HOLD_SECONDS, True), board.player.surface.park
    wait = Wait[Any](is_new, limits.DIALOG_ANSWER_SECONDS, limit=limits.IN_VAIN_SECONDS)
    return Step(f"press {offer.name}", act_and_wait(filter(None, (click, park)), wait), None)


def _clicked(
    board: Board, at: Point, pictures: "deque[GamePicture]", trail: "deque[Point]"
) -> Button:
    """The button as it was just before the click, and before the pointer came to light it up."""
    last = pictures[-1]
    unlit = [
        picture.image
        for picture, pointer in zip(pictures, trail, strict=True)
        if max(abs(pointer.x - at.x), abs(pointer.y - at.y)) > limits.OFF_A_BUTTON_PIXELS
        and share_changed(picture.image, last.image) < limits.HOVER_SHARE
    ]
    images = [*unlit[-1:], last.image]
    return button_at(images, last.placed(board.placement), last.from_screen.point(at))


def _lesson(clicks: int) -> str:
    if not clicks:
        return NO_CLICK
    return f"learnt the way to the next game from your {in_digits(clicks, 'click')}"
