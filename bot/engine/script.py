"""Carries out a player's script: its gestures, its looks, and its reports of lost input."""

import math
from collections.abc import Callable
from typing import Any

from bot.desktop.protocol import Desktop
from bot.engine.eyes import Eyes
from bot.engine.finder import Board
from bot.engine.hands import Hands
from bot.engine.user import User
from bot.games.gestures import Click, Drag
from bot.games.playing import Missed, Script

SILENCE = 0.25
"""Seconds. A press so long after the last is a second try, which a frozen game must not get."""


class ScriptRunner:
    def __init__(self, desktop: Desktop, user: User, eyes: Eyes, hands: Hands) -> None:
        self._desktop, self._user, self._eyes, self._hands = desktop, user, eyes, hands

    def run(self, script: Script[Any], board: Board, on_miss: Callable[[Missed], None]) -> Any:
        """Returns what the script does, or the obstacle that cut it short."""
        sight: Any = None
        pressed_at = math.inf
        while True:
            try:
                request = script.send(sight)
            except StopIteration as end:
                return end.value
            if isinstance(request, Missed):
                on_miss(request)
                continue
            if any(isinstance(gesture, Click | Drag) for gesture in request.gestures):
                if self._desktop.now() - pressed_at > SILENCE and self._is_frozen(board):
                    return None
                pressed_at = self._desktop.now()
            self._hands.pace.frame = board.player.frame_seconds
            if obstacle := self._hands.perform(request.gestures, board):
                return obstacle
            if (early := request.at - self._desktop.now()) > 0:
                self._user.wait(early)
            sight = self._eyes.peek(request.only) if request.only else self._eyes.look()

    def _is_frozen(self, board: Board) -> bool:
        return board.window is not None and not self._desktop.responds(board.window)
