"""All that may be pressed when no game is on, in any of the games.

1. The edition's NEW GAME, or in its place the keys given with `--next`.
2. A button on the game's own page whose caption says that it starts a game.
3. A step that the user has shown, on the very screen where they showed it.

Of those on offer, the one tried least is taken. With none left, the user is asked.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from typing import Any

from bot.desktop.protocol import Desktop, Window
from bot.engine import game_picture, known_windows, limits
from bot.engine.events import Note, Press
from bot.engine.feed import Feed
from bot.engine.finder import OUT_OF_SIGHT, FoundBoard
from bot.engine.hands import TARGET_COVERED, UNFOCUSED, Hands
from bot.engine.lesson import Lesson, Screen
from bot.engine.score import Score
from bot.engine.user import User
from bot.engine.watcher import Watcher
from bot.errors import Cure, Kind, Problem
from bot.games.playing import Animation, Outcome, Sight, Step, Wait
from bot.vision import buttons
from calibration.buttons import start_buttons, with_button
from calibration.skin import NEW_GAME, CalibrationFailed, TaughtStep
from templates.geometry import Box, Point, bounds, crop
from templates.pixels import contrast, differ, share_changed

RELOAD = "f5"
ELSEWHERE = Problem(Kind.HIDDEN, "the game's window shows another page", "go back to the game")
UNKNOWN_SCREEN = Problem(Kind.NO_WAY_ON, "the game shows a screen that the bot does not know")
NO_WAY_KNOWN = Problem(Kind.NO_WAY_ON, "the bot does not know how to start the next game")
NO_BUTTON = Problem(Kind.NO_WAY_ON, f"{UNKNOWN_SCREEN}: NEW GAME does not look as it did")
SAFE_TO_LEAVE = "it is safe to leave now: the bot has started a game by itself"


class Standing(Enum):
    """How much is known about the last game."""

    OVER = auto()
    PERHAPS_OVER = auto()
    """Its last move may have ended it, and the board has not been read since."""
    UNSEEN = auto()
    """The run has yet to read a board."""


class Rule(Enum):
    """The values are the `why` of a `press` event."""

    NEW_GAME = "it is this edition's button for a new game"
    KEYS = "it was named with --next"
    CAPTION = "its caption says that it starts a game"
    TAUGHT = "you showed it on this screen"


@dataclass(frozen=True)
class Way:
    rule: Rule
    what: str
    at: Point = Point(0, 0)  # noqa: RUF009 - it is immutable
    """Where to press. This and `evidence` are in pixels of `Screen.front`."""
    evidence: Box | None = None
    """What must still look the same at the moment of the press."""

    @property
    def is_the_editions_own(self) -> bool:
        return self.rule in (Rule.NEW_GAME, Rule.KEYS)


@dataclass
class Interval:
    """What has happened since one game ended."""

    since: float
    """When it began, or when something else last held it up."""
    standing: Standing = Standing.UNSEEN
    tries: Counter[str] = field(default_factory=Counter)
    last_press: tuple[Way, Screen] | None = None
    lesson: Lesson = field(default_factory=Lesson)
    ask_until: float | None = None
    """Set once the user has been asked."""


class BetweenGames:
    def __init__(
        self,
        desktop: Desktop,
        user: User,
        watcher: Watcher,
        hands: Hands,
        score: Score,
        feed: Feed,
        game: str,
        keys: Sequence[str],
    ) -> None:
        self._desktop, self._user, self._watcher = desktop, user, watcher
        self._hands, self._score, self._feed = hands, score, feed
        self._game, self.keys = game, keys
        self.interval: Interval | None = None
        self.unstored_steps: list[TaughtStep] = []
        """Those whose pictures may show an overlay, and so stay out of the profile."""
        self._dialogs_in_play: Sequence[Window] | None = None
        self._outcomes_passed: set[Outcome | None] = set()
        """Those after which the bot has started the next game by itself."""
        self._page_clears_at: float | None = None
        self.answer = ""
        """The last word guessed. A closing dialog may show it, and is still the same screen."""

    @property
    def has_passed_a_dialog(self) -> bool:
        return bool(self.interval and (self.interval.last_press or self.interval.ask_until))

    def has_a_way(self, board: FoundBoard) -> bool:
        """Whether this edition is known to have a next game."""
        skin = board.reader.skin
        return bool(self.keys or skin.taught_steps or NEW_GAME in skin.places)

    def new_dialog(self, window: Window | None) -> Window | None:
        """The foremost dialog that is a window of its own, unless it was up during play."""
        dialogs, old = game_picture.dialogs_of(self._desktop, window), self._dialogs_in_play or ()
        return next((each for each in reversed(dialogs) if each not in old), None)

    def note_hold_up(self, *, by_user: bool = False) -> None:
        """Time in which nothing could be pressed says nothing of what works."""
        if self.interval:
            self.interval.since = self._desktop.now()
            if by_user:  # their clicks were not watched
                self.interval.lesson.start_again()

    def note_play(self, board: FoundBoard) -> None:
        """A game is on."""
        interval, self.interval = self.interval, None
        if interval:
            self._watcher.note_page()
            self._page_clears_at = self._desktop.now() + limits.FADE_SECONDS
            board.player.note_new_game()
        if interval or self._dialogs_in_play is None:
            self._dialogs_in_play = game_picture.dialogs_of(self._desktop, board.window)
        if interval and interval.last_press and not interval.ask_until:
            self._note_own_start(board, *interval.last_press)

    def note_step(self, step: Step[Any]) -> None:
        """A step is about to be taken, on a board that has just been read."""
        self.answer = step.guess or self.answer
        # When the game began, the last dialog may still have been fading from the page.
        if self._page_clears_at is not None and step.is_move:
            is_clear = self._desktop.now() > self._page_clears_at
            if is_clear or step.unseen_end:
                self._watcher.note_page()
            self._page_clears_at = None if is_clear else self._page_clears_at

    def go_on(self, sight: Sight[Any], standing: Standing) -> Sight[Any] | Problem:
        """Press one thing, and return the sight that follows; or say why nothing may be pressed."""
        interval = self.interval = self.interval or Interval(self._desktop.now())
        interval.standing, board = standing, self._watcher.board
        self._await_new_game_button()
        self._hands.rest()
        if (screen := self.screen()) is None:
            return ELSEWHERE if board else OUT_OF_SIGHT
        way = self.next_way(screen, sight)
        if way is None:
            return self._why_no_way(screen, sight)
        if not self._still_holds(way, screen, sight):
            return self._watcher.read()
        # We have pressed this before, so the clicks that the user has made did not reveal it.
        if interval.tries[way.what]:
            interval.lesson.start_again()
        before = self._watcher.read() if way.rule is Rule.KEYS else sight
        press = self._type if way.rule is Rule.KEYS else self._click
        if problem := press(way, screen):
            return problem
        interval.tries[way.what] += 1
        interval.last_press = way, screen
        return self._await_answer(way, before)

    # What is on offer

    def screen(self) -> Screen | None:
        """None if the game's window is not on the game's page.

        With no board in sight, it is the window named after the game, or the one the user is at.
        """
        desktop = self._desktop
        if self._watcher.board:
            picture = self._watcher.picture()
        else:
            named = known_windows.window_in_sight(desktop, [self._game])
            at_hand = (
                named[0] if named else None,
                desktop.window_at(desktop.pointer()),
                desktop.focused_window(),
            )
            others = [each for each in at_hand if each and not known_windows.is_app(desktop, each)]
            picture = game_picture.capture(desktop, others[0]) if others else None
        if picture is None:
            return None
        front = self.new_dialog(picture.window)
        dialog = None if front is None else game_picture.capture(desktop, front)
        if dialog and (recorder := self._watcher.recorder):
            recorder.offer_page(dialog, dialog.frame(), None)
        return Screen(picture, dialog, desktop.pointer(), desktop.now())

    def forget_hidden_ways(self) -> None:
        """Reset the tries of buttons that are not on screen, to retry them if they reappear."""
        assert self.interval
        screen, tries = self.screen(), self.interval.tries
        on_offer = [way.what for way in self._ways(screen, self._watcher.last)] if screen else []
        self.interval.tries = Counter({what: tries[what] for what in on_offer})

    def next_way(self, screen: Screen | None, sight: Sight[Any]) -> Way | None:
        """The least tried of those on offer, unless all have been tried enough."""
        interval, now = self.interval, self._desktop.now()
        assert interval
        tries, last, least = interval.tries, interval.last_press, None
        # What has worked before may have met a game that was only frozen.
        is_due_again = (
            last
            and self._feed.tally.is_safe_to_leave
            and (now - last[1].time > limits.RETRY_SECONDS)
        )
        is_own_left = now - interval.since < limits.IN_VAIN_SECONDS or is_due_again
        for way in self._ways(screen, sight) if screen else ():
            if not tries[way.what]:
                return way
            is_left = tries[way.what] < limits.TRIES_AT_A_BUTTON or (
                way.is_the_editions_own and is_own_left
            )
            if is_left and (least is None or tries[way.what] < tries[least.what]):
                least = way
        return least

    def _ways(self, screen: Screen, sight: Sight[Any]) -> Iterator[Way]:
        """Everything that the three rules allow on this screen. Nothing else is ever pressed."""
        assert self.interval
        board, page, window = self._watcher.board, self._watcher.page, screen.window
        is_over = self.interval.standing is Standing.OVER

        def has_come_up(button: Box) -> bool:
            """A button that was there all along says nothing of the game's end."""
            if not (board and page):
                return False
            if page.is_in_play:
                return not page.has(window, button)
            return is_over or not sight.board_in_view

        # Before a board has been read, the screen may be of any edition.
        reader = self._watcher.finder.reader
        skins = [reader.skin] if self._watcher.has_seen_game else reader.skins
        steps = [*(step for skin in skins for step in skin.taught_steps), *self.unstored_steps]
        for number, step in enumerate(steps, 1):
            if at := screen.place_to_press(step, self.answer):
                shift = at.x - step.at.x, at.y - step.at.y
                if step.panel or is_over or has_come_up(step.button.moved(*shift)):
                    evidence = (step.panel or bounds(step.picture)).moved(*shift)
                    yield Way(Rule.TAUGHT, f"taught step {number}", at, evidence)
        if board is None or page is None or screen.dialog:
            return
        if self.keys:
            if is_over or self._seems_over(board, sight):
                yield Way(Rule.KEYS, ",".join(self.keys))
        elif is_over or not board.player.surface.buttons:
            button = self.new_game_button(screen)
            if button and (is_over or has_come_up(button)):
                yield Way(Rule.NEW_GAME, "NEW GAME", button.centre, button)
        # Until a board has been read, only what shows round it can say whose page this is.
        if page.is_in_play or is_over or self._seems_over(board, sight):
            for caption, button in start_buttons(window.image):
                if has_come_up(button) and (page.is_in_play or page.area.contains(button.centre)):
                    yield Way(Rule.CAPTION, f"“{caption.capitalize()}”", button.centre, button)

    def _seems_over(self, board: FoundBoard, sight: Sight[Any]) -> bool:
        assert self.interval
        if sight.board_in_view:
            return False
        is_expected = self.interval.standing is Standing.PERHAPS_OVER or self.interval.last_press
        return bool(is_expected) or board.player.looks_over(sight)

    def new_game_button(self, screen: Screen) -> Box | None:
        """Where it is, if it looks as it did, and no dialog has dimmed it."""
        board, page, image = self._watcher.board, self._watcher.page, screen.window.image
        if not (board and page and (place := board.reader.skin.places.get(NEW_GAME))):
            return None
        skin, placement = board.reader.skin, screen.window.placed(board.placement)
        looks = skin.pictures.get(NEW_GAME)
        if not board.player.surface.buttons:  # it has no place of its own, so it is searched for
            return buttons.find(looks, image, None, buttons.ZOOMS) if looks else None
        earlier, there = page.picture, page.placement
        was_covered = any(box.overlaps(there.box(place)) for box in earlier.part.hidden)
        if was_covered and self._watcher.last.position is not None:
            earlier, there = screen.window, placement
        in_play, button = crop(earlier.image, there.box(place)), placement.box(place)
        if not looks and buttons.shows_button(skin, earlier.image, there):
            looks = [in_play]
        usual = contrast(looks[0] if looks and not page.is_in_play else in_play)
        is_dimmed = contrast(crop(image, button)) < limits.DIMMED_SHARE * usual
        return None if is_dimmed or not looks else buttons.find(looks, image, button)

    def _await_new_game_button(self) -> None:
        """Cards that leave the table after a win may pass over it, which is quick to watch for."""
        board, interval = self._watcher.board, self.interval
        if not (board and interval and board.player.surface.buttons) or self.keys:
            return
        skin, seconds = board.reader.skin, limits.BUTTON_SECONDS

        def shows(sight: Sight[Any]) -> bool:
            return bool(
                sight.placement and buttons.shows_button(skin, sight.image, sight.placement)
            )

        if interval.standing is Standing.OVER and NEW_GAME in skin.places:
            place = skin.places[NEW_GAME]
            box = place.grown(place.height)
            self._watcher.watch(Wait(shows, limits.UNCOVERED_SECONDS, limit=seconds, box=box))

    def _why_no_way(self, screen: Screen, sight: Sight[Any]) -> Problem:
        assert self.interval
        board, last, window = self._watcher.board, self.interval.last_press, screen.window
        if board is None:
            return UNKNOWN_SCREEN
        places = (board.pixel(box.centre) for box in board.player.surface.buttons)
        if not (
            screen.dialog or all(map(window.part.shows, map(window.from_screen.point, places)))
        ):
            return TARGET_COVERED
        if last and any(way.what == last[0].what for way in self._ways(screen, sight)):
            cause = f"pressing {last[0].what} has not started a new game"
            is_daily = board.player.may_be_daily and last[0].rule is Rule.KEYS
            cure = f"if this is a daily puzzle, come back tomorrow; or check {Cure.NEXT}"
            return Problem(Kind.NO_WAY_ON, cause, cure * is_daily)
        if screen.dialog or sight.position is None:
            return UNKNOWN_SCREEN
        return NO_BUTTON if board.player.surface.buttons else NO_WAY_KNOWN

    # Pressing

    def _still_holds(self, way: Way, screen: Screen, sight: Sight[Any]) -> bool:
        """Comparing screens can take a while, in which another question may come up."""
        if self._desktop.now() - screen.time < limits.STALE_SECONDS:
            return True
        if (now := self.screen()) is None or now.page != screen.page:
            return False
        box = way.evidence
        is_same = not (box and differ(crop(screen.front.image, box), crop(now.front.image, box)))
        return is_same or way in self._ways(now, sight)

    def _click(self, way: Way, screen: Screen) -> Problem | None:
        assert self.interval
        x, y = screen.front.from_screen.inverse().point(way.at)
        hold = limits.BUTTON_HOLDS[: self.interval.tries[way.what] + 1][-1]
        announce = partial(self._feed.emit, Press(what=way.what, why=way.rule.value))
        pixel = Point(math.floor(x), math.floor(y))
        if not self._hands.click_at_once(pixel, screen.front.window, hold, announce):
            return TARGET_COVERED
        if (board := self._watcher.board) and (park := board.player.surface.park):
            self._hands.perform(park, board)
        return None

    def _type(self, way: Way, screen: Screen) -> Problem | None:
        assert self.interval and self._watcher.board
        keys, window = self.keys, screen.window
        if self.interval.tries[way.what] % 2 and RELOAD in keys:
            # A second reload would only bring the opening dialog back.
            keys = keys[keys.index(RELOAD) + 1 :] or keys
        if not self._hands.ask_for_keyboard(self._watcher.board):
            return UNFOCUSED
        for index, key in enumerate(keys):
            self._user.wait(limits.BETWEEN_KEYS_SECONDS * bool(index))
            if game_picture.title_of(self._desktop, window.window) != window.title:
                break
            announce = partial(self._feed.emit, Press(what=key, why=way.rule.value))
            if not self._hands.type(key, window.window, announce):
                return UNFOCUSED
        return None

    def _await_answer(self, way: Way, before: Sight[Any]) -> Sight[Any]:
        watcher, board, lag = self._watcher, self._watcher.board, self._hands.lag
        if board is None:
            self._user.wait(limits.SEARCH_SECONDS)
            return watcher.last
        begins, pauses = board.player.new_game_seconds
        if way.rule is Rule.KEYS and RELOAD in self.keys:
            begins = pauses = limits.RELOAD_SECONDS

        def has_answered(sight: Sight[Any]) -> bool:
            """True for a new game, or once a dialog covers the board: it may need another press."""
            is_hidden = before.board_in_view and not sight.board_in_view
            return self.is_new(sight) or (
                is_hidden and share_changed(before.image, sight.image) > limits.VEIL_SHARE
            )

        limit, animation = limits.DEAL_SECONDS, Animation(way.what)
        answer = Wait(has_answered, begins, max(begins, pauses), limit, animation=animation)
        sight = watcher.watch(answer, lag)
        if sight.at_rest or self.is_new(sight):
            return sight
        deal = Wait(self.is_new, limits.REST_SECONDS, pauses, limit, animation=Animation("deal"))
        return watcher.watch(deal, lag)

    def is_new(self, sight: Sight[Any]) -> bool:
        """Whether a sight shows a game that has just been dealt."""
        board, position = self._watcher.board, sight.position
        is_playable = board and self._score.is_playable(board, position)
        return bool(board and is_playable and board.player.is_fresh(position))

    def _note_own_start(self, board: FoundBoard, way: Way, screen: Screen) -> None:
        skin, window, tally = board.reader.skin, screen.window, self._feed.tally
        if way.rule is Rule.NEW_GAME and NEW_GAME not in skin.pictures and way.evidence:
            with suppress(CalibrationFailed):
                if window.may_store(way.evidence):
                    placement = window.placed(board.placement)
                    board.reader.adopt(with_button(skin, window.image, placement, way.at))
        # Only a win shows whether the game has a win screen. Without cheats most deals are given
        # up, and then the game may ask first.
        self._outcomes_passed.add(tally.last_outcome)
        ahead = {Outcome.WON} if tally.goal - tally.wins > 1 else set()
        ahead |= {Outcome.ABANDONED} if tally.no_cheat else set()
        if tally.last_outcome and ahead <= self._outcomes_passed and not tally.is_safe_to_leave:
            self._feed.emit(Note(message=SAFE_TO_LEAVE, safe_to_leave=True))
