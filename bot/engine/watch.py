"""The two waits: for a settled board, and for an action to show. Each has a deadline."""

from collections.abc import Callable
from dataclasses import replace
from typing import Generic

from bot.engine.eyes import Eyes
from bot.engine.hands import Hands
from bot.errors import CouldNot
from bot.games.playing import Action, Player, Sight
from bot.vision.reading import PositionT

FIRST_SIGHT_SECONDS = 30.0
HIDDEN_SECONDS = 40.0
ACTION_SECONDS = 15.0
STEADY_SECONDS = 0.15
"""A reading that lasts this long is no frame of an animation."""
RESTLESS_SECONDS = 3.0
"""A picture that flickers for this long is not going to come to rest."""
WORRY_SECONDS = 2.5
SEARCH_SECONDS = 1.0
LEAST_LOOKS = 4
"""A wait needs looks as well as time to expire, so that a stalled machine is not misjudged."""
POLL_SECONDS = 0.002
IDLE_POLL_SECONDS = 0.03
RESCUES = 8
STALE_SECONDS = 0.08


class Watch(Generic[PositionT]):
    def __init__(
        self,
        eyes: Eyes[PositionT],
        hands: Hands,
        player: Player[PositionT],
        on_hidden: Callable[[Sight[PositionT]], None],
    ) -> None:
        self._eyes, self._hands, self._player = eyes, hands, player
        self._on_hidden = on_hidden
        self._has_seen_board = False
        self.last: Sight[PositionT] | None = None

    def outcome(
        self, action: Action[PositionT], before: Sight[PositionT]
    ) -> Sight[PositionT] | None:
        """The sight that confirms an action, or None once the screen has settled on another."""
        sight = first = since = self.look()
        before, looks = replace(before, time=first.time), 0
        while (position := action.result(before, sight)) is None:
            if sight.position != since.position:
                since, looks = sight, 0
            looks += 1
            patience = action.animation if sight.position is None else action.response
            expired = sight.time - since.time > patience + self._hands.pace.lag
            if (expired and looks > LEAST_LOOKS) or sight.time - first.time > ACTION_SECONDS:
                return None
            self._hands.wait(POLL_SECONDS)
            sight = self.look()
        self._hands.wait(action.tail)
        return replace(sight, position=position)

    def still_shows(self, sight: Sight[PositionT]) -> bool:
        """Whether a sight holds now. A pop-up may have opened while the solver thought."""
        fresh = self._hands.device.now() - sight.time < STALE_SECONDS
        return fresh or self.look().position == sight.position

    def settled_board(self, *, touch: bool = True) -> Sight[PositionT]:
        """Wait for a steady reading, finding a moved window and freeing a held card on the way."""
        deadline = HIDDEN_SECONDS if self._has_seen_board else FIRST_SIGHT_SECONDS
        sight = first = searched = same_reading = same_picture = self.look()
        parked, worried, rescues = not touch, False, 0
        while True:
            steady = STEADY_SECONDS + self._hands.pace.lag
            gestures = self._player.park if sight.board_in_view and not parked else ()
            if sight.position is None:
                at_rest = (
                    sight.time - same_picture.time > steady
                    or sight.time - same_reading.time > RESTLESS_SECONDS
                )
                if touch and at_rest and sight.placement and not gestures and rescues < RESCUES:
                    gestures = self._player.rescue(sight, rescues)
                    rescues += bool(gestures)
                # Until a board has been glimpsed, the user is still bringing the game up.
                if not worried and self._eyes.board and sight.time - first.time > WORRY_SECONDS:
                    worried = True
                    self._on_hidden(sight)
            elif not gestures and sight.time - same_reading.time > steady:
                self._has_seen_board = True
                return sight
            if sight.time - first.time > deadline:
                problem = sight.problem or "it never stood still"
                raise CouldNot(f"no board to play for {deadline:.0f} seconds: {problem}")

            if gestures and self._eyes.board:
                parked = parked or sight.board_in_view
                self._hands.perform(gestures, self._eyes.board)
            self._hands.wait(IDLE_POLL_SECONDS)
            if sight.position is None and sight.time - searched.time > SEARCH_SECONDS:
                sight = searched = self.look(everywhere=True)
            else:
                sight = self.look()
            if gestures or sight.position != same_reading.position:
                same_reading = sight
            if gestures or sight.image is not same_picture.image:
                same_picture = sight

    def look(self, *, everywhere: bool = False) -> Sight[PositionT]:
        self.last = self._eyes.search() if everywhere else self._eyes.look()
        return self.last
