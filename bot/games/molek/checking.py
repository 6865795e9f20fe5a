"""Sees that a move has been made, at the first frame that can prove it."""

import math
from functools import partial

from bot.games.molek.mending import STALL_SECONDS, last_card
from bot.games.molek.reader import columns_of
from bot.games.molek.turn import Turn, collapsed
from bot.games.playing import Look, Script, Sight
from bot.games.solitaire.early_presses import After
from bot.games.solitaire.edition import Edition
from bot.games.solitaire.manner import Held
from bot.games.solitaire.watching import differ, first_to_change, until_shown
from calibration.geometry import Box
from calibration.table import FACE_DOWN
from solver.molek import Position
from solver.molek.rules import COLLAPSED
from templates.pixels import Pixels


class Checker:
    def __init__(self, edition: Edition[Position]) -> None:
        self._edition = edition
        self._collapse: Sight[Position] | None = None
        """The last sight of the table, while a column may be on its way down."""

    def await_pointer(
        self, turn: Turn, tip: Box, before: dict[Box, Pixels]
    ) -> Script[Sight[Position] | None]:
        """A card still in hand looks like one put down, until the pointer is seen to leave it.

        If the card shows at home first, the table is read meanwhile. That sight is returned if it
        shows the move, and the card then stays behind.
        """
        edition, manner = self._edition, self._edition.manner
        seconds = STALL_SECONDS if manner.pointer_shows else manner.latency
        if (yield from first_to_change(before, seconds)) in (tip, None):
            return None
        sight = None if turn.collapses else (yield from self._look_once(turn))
        yield from first_to_change({tip: before[tip]}, seconds)
        if sight is None:
            return None
        card = last_card(edition, turn.after, turn.move.target)
        return None if differ(sight.crop(card), (yield Look(only=card)).image) else sight

    def await_result(self, turn: Turn, start: Sight[Position]) -> Script[Sight[Position] | None]:
        manner, won = self._edition.manner, turn.after.is_won
        if turn.collapses and not won and not self._plays_during_collapse():
            return None
        if not won and (sight := (yield from self._look_once(turn))):
            return sight
        quiet = manner.quiet if won or manner.held == Held.STAYS else manner.still
        shows = partial(self._shows, turn, start)
        shown, sight = yield from until_shown(self._edition, shows, quiet)
        return sight if shown else None

    def accept(self, turn: Turn, sight: Sight[Position]) -> None:
        """Learn from a sight that has shown the move."""
        if self._is_in_collapse(turn):
            self._follow_collapse(turn, sight)
        elif turn.after.is_won:
            self.forget_collapse()
        else:
            self._edition.agrees(sight, turn.after)

    def forget_collapse(self) -> None:
        self._collapse = None

    def _look_once(self, turn: Turn) -> Script[Sight[Position] | None]:
        """A sight that shows the move. Columns in motion are slow to read, so they are not."""
        if self._is_in_collapse(turn):
            sight = yield Look(only=self._edition.layout.area)
            return sight if self._others_show(turn, sight) else None
        sight = yield Look()
        return sight if sight.position == turn.after else None

    def _is_in_collapse(self, turn: Turn) -> bool:
        return bool(turn.collapses or self._collapse) and not turn.after.is_won

    def _follow_collapse(self, turn: Turn, now: Sight[Position]) -> None:
        """It is over once its columns read as they should, which is tried when they are still."""
        earlier, layout = self._collapse, self._edition.layout
        slots = [layout.card(column, 0) for column in collapsed(turn.after)]
        is_still = earlier and not any(differ(earlier.crop(s), now.crop(s)) for s in slots)
        if is_still and self._edition.columns(now) == columns_of(turn.after):
            self._collapse = None
        else:
            self._collapse, self._edition.animation = now, (After.COLLAPSE, math.inf)

    def _plays_during_collapse(self) -> bool:
        """Not until the reader has seen how a collapse ends, nor if the game would ignore us."""
        deaf = any(map(self._edition.early_presses.are_ignored, (After.MOVE, After.COLLAPSE)))
        return FACE_DOWN in self._edition.reader.skin.pictures and not deaf

    def _shows(self, turn: Turn, start: Sight[Position], now: Sight[Position]) -> bool:
        if now.position == turn.after:
            return True
        if turn.after.is_won:
            return self._edition.counts_a_win(start, now)
        return self._is_in_collapse(turn) and now.board_in_view and self._others_show(turn, now)

    def _others_show(self, turn: Turn, now: Sight[Position]) -> bool:
        """While a column collapses, the others can be checked and played."""
        seen = self._edition.columns(now, leave_out=collapsed(turn.before))
        piles = zip(seen, columns_of(turn.before), columns_of(turn.after), strict=True)
        return all(pile == new or (new == (COLLAPSED,) and pile != old) for pile, old, new in piles)
