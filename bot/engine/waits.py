"""The two waits for the screen: until an action shows, and until the picture is at rest."""

import math
from dataclasses import replace
from typing import Any

from bot.desktop.protocol import Desktop
from bot.engine.binding import Binding
from bot.engine.eyes import Eyes
from bot.engine.hands import Hands
from bot.engine.user import User
from bot.games.playing import Action, Sight

ACTION_SECONDS = 15.0
STEADY_SECONDS = 0.15
"""A reading that lasts this long is no frame of an animation."""
RESTLESS_SECONDS = 3.0
"""A picture that flickers for this long is not going to come to rest."""
SEARCH_SECONDS = 1.0
"""How long a board must have been unreadable before each search, which is costly."""
LEAST_LOOKS = 4
"""A wait needs looks as well as time to expire, so that a stalled machine is not misjudged."""
POLL_SECONDS = 0.002
IDLE_POLL_SECONDS = 0.03
STALE_SECONDS = 0.08
MOVED = "the game's window is on the move; leave it in one place"
COVERED = "another window covers the board; move it away, or bring the game to the front"


class Waits:
    def __init__(
        self, desktop: Desktop, user: User, binding: Binding, eyes: Eyes, hands: Hands
    ) -> None:
        self._desktop, self._user, self._binding = desktop, user, binding
        self._eyes, self._hands = eyes, hands
        self._search_at = math.inf

    def until_shown(self, action: Action[Any], before: Sight[Any]) -> Sight[Any] | None:
        """The sight that confirms an action, or None once the screen has settled on another."""
        sight = first = since = self._eyes.look()
        before, looks = replace(before, time=first.time), 0
        while (position := action.result(before, sight)) is None:
            if sight.position != since.position:
                since, looks = sight, 0
            looks += 1
            patience = action.animation if sight.position is None else action.response
            expired = sight.time - since.time > patience + self._hands.pace.lag
            if (expired and looks > LEAST_LOOKS) or sight.time - first.time > ACTION_SECONDS:
                return None
            self._user.wait(POLL_SECONDS)
            sight = self._eyes.look()
        if action.tail:
            self._user.wait(action.tail)
        return replace(sight, position=position)

    def still_shows(self, sight: Sight[Any]) -> bool:
        """Whether a sight holds now. A pop-up may have opened while the solver thought."""
        fresh = self._desktop.now() - sight.time < STALE_SECONDS
        return fresh or self._eyes.look().position == sight.position

    def until_at_rest(self, *, park: bool) -> Sight[Any]:
        """A sight at rest, readable or not. One of another window has no placement."""
        self._binding.follow_window()
        if not self._binding.board or self._desktop.now() > self._search_at:
            self._search()
        sight, board = self._eyes.look(), self._binding.board
        if park and board and sight.board_in_view:
            self._hands.perform(board.player.park, board)
        sight = self._steady(sight)
        self._binding.follow_window()
        if self._binding.board is not board:  # What was seen is the wrong part of the window.
            return Sight(sight.time, sight.image, problem=MOVED)
        if sight.placement and self._eyes.covered():
            sight = Sight(sight.time, sight.image, problem=COVERED)
        if sight.position is None:
            self._search_at = min(self._search_at, sight.time + SEARCH_SECONDS)
        else:
            self._search_at, self._binding.firm = math.inf, True
        return sight

    def _search(self) -> None:
        self._eyes.search()
        self._search_at = math.inf
        if not self._binding.board:
            self._user.wait(SEARCH_SECONDS / 2)

    def _steady(self, sight: Sight[Any]) -> Sight[Any]:
        began = changed = self._desktop.now()
        while True:
            self._user.wait(IDLE_POLL_SECONDS)
            earlier, sight = sight, self._eyes.look()
            unread_motion = sight.position is None and sight.image is not earlier.image
            if sight.position != earlier.position or unread_motion:
                changed = sight.time
            if sight.time - changed > STEADY_SECONDS + self._hands.pace.lag:
                return sight
            if sight.time - began > RESTLESS_SECONDS and changed == sight.time:
                problem = sight.problem or "the board never stands still"
                return replace(sight, position=None, problem=problem)
