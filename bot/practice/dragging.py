"""A card table on which cards are dragged, and buttons must be held for a moment."""

import math
from abc import abstractmethod
from collections.abc import Mapping
from functools import partial

import pygame

from bot.practice.cards import Card, Hand, Place, PracticeTable

HOLD_SECONDS = 0.03
"""How long a button must stay down: two frames."""
SLIP_DISTANCE = 60
"""How far a drag gets before it is lost, if it is to be."""


class DragTable(PracticeTable[Card, Place]):
    cloth: pygame.Rect
    """Where cards can be picked up."""
    drop_zones: Mapping[Place, pygame.Rect]

    _button_down_since: float | None = None
    _may_slip = False

    @abstractmethod
    def _can_lift(self, place: Place, count: int) -> bool: ...

    @abstractmethod
    def _drop(self, hand: Hand[Card, Place], target: Place, now: float) -> None:
        """Move the cards to another pile, or refuse them."""

    @abstractmethod
    def _push_button(self, now: float) -> None:
        """Act on the button under the pointer, if there is one."""

    def _pressed(self, now: float) -> None:
        if self._is_busy(now) or self._hand:
            return
        grab = self._under_pointer()
        # A very long column reaches over the buttons, which must still work.
        if grab is None or not self.cloth.collidepoint(self._pointer):
            self._button_down_since = now
            self._schedule(now + HOLD_SECONDS, partial(self._push_if_held, now))
        elif self._can_lift(*grab):
            self._pick_up(*grab)
            self._may_slip = True
        else:
            self._refuse("those cards cannot be lifted")

    def _pointed(self, now: float) -> None:
        hand = self._hand
        if hand and self._may_slip and math.dist(hand.grabbed_at, self._pointer) > SLIP_DISTANCE:
            self._may_slip = False
            if self._loses("drag"):
                self._let_go(hand, now)

    def _released(self, now: float) -> None:
        self._button_down_since = None
        if hand := self._hand:
            target = self._aimed_at(hand, self.drop_zones)
            self._let_go(hand, now)
            if target != hand.source:
                self._drop(hand, target, now)

    def _push_if_held(self, since: float, now: float) -> None:
        if self._button_down_since == since:
            self._push_button(now)
