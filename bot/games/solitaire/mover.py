"""Carries cards from pile to pile in any card game: by two clicks or by a drag, as the table wants.

The danger is a card that is still in hand, over its new place, and so looks put down. A careful
move rules that out by letting go beside the place, and waiting for the card to glide there. A quick
move needs other proof that the hand is empty. A drag's release is proof, and so is a pointer that
is seen to leave while the card stays. Where captures show no pointer, the card is let go a few
pixels off its place, over the bare table, and the proof is that the table shows there again.
"""

from collections import deque
from collections.abc import Generator
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from bot.errors import Kind, Problem
from bot.games.playing import (
    Click,
    Drag,
    Gesture,
    Hover,
    LetGo,
    Script,
    Sight,
    Step,
    Wait,
    act_and_wait,
    capture,
)
from bot.games.solitaire import limits
from bot.games.solitaire.card_game import Transfer
from bot.games.solitaire.edition import Edition
from bot.games.solitaire.game import CardsT
from templates.geometry import Box, Placement, Point
from templates.pixels import Pixels, differ

CLICK, DRAG = "click", "drag"
"""The values of the habit `moves`."""
FINDING_WAY = Problem(Kind.TRIAL, "finding out whether this table takes clicks or drags")


ResultT = TypeVar("ResultT")
_Watching = Generator[Gesture | Wait[CardsT], Sight[CardsT], ResultT]


@dataclass
class _Unfinished(Generic[CardsT]):
    """A transfer that may have left cards in hand."""

    start: Sight[CardsT]
    transfer: Transfer
    shown: Wait[CardsT]
    hand_shows: bool = False
    """Whether held cards made the board unreadable. If so, a readable board means none held."""
    clicks_left: int = limits.PUT_DOWN_CLICKS


class Mover(Generic[CardsT]):
    def __init__(self, edition: Edition[CardsT]) -> None:
        self._edition = edition
        self._way = CLICK if edition.habit("moves") == CLICK else DRAG
        self._is_proven = False
        """Whether that way has made a move in this run. A profile may be of another table."""
        self.has_moved = self._has_seen_hand = False
        self._unfinished: _Unfinished[CardsT] | None = None
        self._empty_parking: Pixels | None = None
        """The parking place without the pointer; None unless captures show the pointer."""
        self._has_sought_pointer = self._centres_cards = False
        self._overhang_shows: bool | None = None
        """Whether a card in hand hides the table beside its place, and a landed one does not."""
        self._moves = self._overhang_from = 0
        """Moves made, and the first of them that may be proven by the overhang."""
        self._placement: Placement | None = None
        self._answers = deque([limits.ANSWER_SECONDS], limits.ANSWERS_TIMED)
        """How long the latest drags took to show."""

    def is_quick(self, start: Sight[CardsT], failures: int) -> bool:
        """Whether the move from a sight will be a quick one, after so many failures there."""
        has_proof = self._empty_parking is not None or (
            bool(self._overhang_shows) and self._moves >= self._overhang_from
        )
        is_trusted = self._is_proven and failures < limits.DOUBT_AFTER
        return is_trusted and (
            self._way == DRAG or (has_proof and start.placement == self._placement)
        )

    @property
    def drags(self) -> bool:
        return self._way == DRAG

    def explain(self, failures: int) -> Problem | None:
        return None if self._is_proven or failures else FINDING_WAY

    def carry(
        self, transfer: Transfer, start: Sight[CardsT], shown: Wait[CardsT], failures: int
    ) -> Script[CardsT]:
        """Until a way is proven, the two take turns. On the other kind of table each is harmless:
        two clicks put two cards back where they were, and a drag leaves its card in hand."""
        if start.placement != self._placement:
            self._placement = start.placement
            self._has_sought_pointer, self._empty_parking, self._overhang_shows = False, None, None
        if failures and 0 < self._moves - self._overhang_from < limits.OVERHANG_TRIAL_MOVES:
            # The table may take no input until a card has landed, which a careful move waits for.
            self._overhang_from = self._moves + limits.CAREFUL_MOVES
        self._moves += not failures
        is_quick = self.is_quick(start, failures)
        self._is_proven &= failures < limits.DOUBT_AFTER
        way = self._way
        if failures % 2 and not (self._is_proven or self._has_seen_hand):
            way = DRAG if way == CLICK else CLICK
        if failures == limits.UNSEEN_HAND_AFTER and not self._is_proven:
            yield from self._put_back_unseen_cards(start)
        # A drag's release empties the hand, on a table that is known to take drags.
        is_safe = way == DRAG and self._is_proven
        self._unfinished = None if is_safe else _Unfinished(start, transfer, shown)
        make = self._click if way == CLICK else self._drag
        sight = yield from make(transfer, start, shown, is_quick)
        if isinstance(sight, Sight) and shown.until(sight):
            self._way, self._is_proven, self._unfinished = way, True, None
            self.has_moved, self._has_seen_hand = True, False
            self._edition.remember(moves=way)
        return sight

    def _drag(
        self, transfer: Transfer, start: Sight[CardsT], shown: Wait[CardsT], is_quick: bool
    ) -> Script[CardsT]:
        edition = self._edition
        taken = edition.card(start, transfer.source, transfer.cards)
        home = edition.card(start, transfer.target, 0)
        yield Drag(edition.grip(taken), edition.grip(home) if is_quick else self._beside(home))
        yield edition.park
        if is_quick and transfer.is_safe_to_repeat:
            # Nothing proves a drag lost. But if it was only late, another does no harm.
            began = (yield capture(self._pointer_box)).time
            usual = limits.LEAST_ANSWER_SECONDS + limits.ANSWER_MARGIN * max(self._answers)
            sight = yield _move_from(start, min(usual, limits.ANSWER_SECONDS))
            if sight.at_rest:
                return sight
            self._answers.append(sight.time - began)
            if shown.until(sight):
                return sight
        return (yield shown)

    def _click(
        self, transfer: Transfer, start: Sight[CardsT], shown: Wait[CardsT], is_quick: bool
    ) -> Script[CardsT]:
        edition, home = self._edition, self._edition.card(start, transfer.target, 0)
        if is_first := not self._has_sought_pointer:
            yield from self._seek_pointer()
        yield Click(edition.grip(edition.card(start, transfer.source, transfer.cards)))
        if is_first and self._empty_parking is not None:
            # Some tables centre a card on the pointer, and then its middle is the place to aim at.
            lined_up = Wait(shown.until, limits.POINTER_SECONDS, limit=limits.MOVE_SECONDS)
            for aim in (edition.grip(home), home.centre):
                yield Hover(aim)
                if not (yield lined_up).at_rest:
                    self._centres_cards = aim == home.centre
                    break
        if (empty := self._empty_parking) is None:
            return (yield from self._put_down_unseen(home, start, shown, is_quick))
        exact = home.centre if self._centres_cards else edition.grip(home)
        yield Click(exact if is_quick else self._beside(home))
        yield edition.park
        if not is_quick:
            return (yield from self._await(start, shown))
        # The pointer is not on this side of the pile, and any card that moves shows there.
        side = Box.around([edition.layout.slot(transfer.target), home]).part(0, 0, 0.3, 1)
        return (yield from self._see_pointer_leave(side, start, shown, empty))

    def _put_down_unseen(
        self, home: Box, start: Sight[CardsT], shown: Wait[CardsT], is_quick: bool
    ) -> Script[CardsT]:
        """The second click, where captures show no pointer. A careful one tests the overhang."""
        edition = self._edition
        reach = min(limits.OVERHANG * home.width, limits.OVERHANG_OF_GAP * edition.gap.width)
        strip = Box(home.right, home.top, reach, edition.layout.row_pitch).part(*limits.STRIP)

        def is_hidden(sight: Sight[CardsT]) -> bool:
            return not sight.placement or differ(sight.crop(strip), start.crop(strip))

        if is_quick:
            landed = replace(shown, until=lambda now: not is_hidden(now) and shown.until(now))
            aim = edition.grip(home.moved(reach, 0))
            sight = yield from act_and_wait((Click(aim), edition.park), landed)
            if isinstance(sight, Sight) and sight.position and is_hidden(sight):
                self._overhang_shows = None if shown.until(sight) else self._overhang_shows
            return sight
        hides_it = False
        if is_test := self._overhang_shows is None:
            yield Hover(edition.grip(home.moved(limits.TESTED_OVERHANG * reach, 0)))
            hides_it = is_hidden((yield Wait(quiet=limits.POINTER_SECONDS, limit=1)))
        sight = yield from act_and_wait((Click(self._beside(home)), edition.park), shown)
        if is_test and isinstance(sight, Sight) and shown.until(sight):
            landed_at = yield Wait(lambda now: not is_hidden(now), limits.HELD_SECONDS, limit=1)
            self._overhang_shows = hides_it and not is_hidden(landed_at)
        return sight

    def _see_pointer_leave(
        self, side: Box, start: Sight[CardsT], shown: Wait[CardsT], empty: Pixels
    ) -> Script[CardsT]:
        """A frame that shows the pointer parked also shows every click that came before it."""
        # The picture may lag so far that the pointer is still parked from the last move.
        may_be_stale = differ((yield capture(self._pointer_box)).image, empty)
        if may_be_stale:
            early = yield from self._await(start, shown)
            if early.at_rest:
                return early
        else:
            # The table is read while the pointer is on its way. Then only one pile needs checking.
            early = yield capture()
        if not differ((yield _change_in(self._pointer_box, empty)).image, empty):
            self._has_sought_pointer, self._empty_parking = False, None
            return None
        if not differ((yield capture(side)).image, early.crop(side)) and shown.until(early):
            return early
        return (yield from self._await(start, shown))

    def _await(self, start: Sight[CardsT], shown: Wait[CardsT]) -> _Watching[CardsT, Sight[CardsT]]:
        """Wait for a move made by clicks. Once the game has surely drawn all our input, a table
        that lies as it did has lost the move, and there is no need to allow for a slow game."""
        begins = _move_from(start, limits.BEGINS_SECONDS)
        ends = replace(shown, until=lambda now: shown.until(now) or not begins.until(now))
        # A card that was picked up in error goes back where it was, so this may take two turns.
        for _ in range(2):
            if (yield begins).at_rest:
                if not (yield from self._see_pointer_answer()):
                    break
                if (sight := (yield begins)).at_rest:
                    return sight
            if begins.until(sight := (yield ends)):
                return sight
        return (yield shown)

    def _see_pointer_answer(self) -> _Watching[CardsT, bool]:
        """Whether the pointer was seen to reach a place where it has not been of late."""
        if self._empty_parking is None:
            return False
        box = self._pointer_box.moved(0, -2 * self._edition.layout.row_pitch)
        before = yield capture(box)
        yield Hover(Point(box.left, box.top))
        after = yield _change_in(box, before.image)
        yield self._edition.park
        return not after.at_rest

    def _beside(self, home: Box) -> Point:
        return self._edition.grip(home.moved(limits.OFF_PLACE * home.width, 0))

    @property
    def _pointer_box(self) -> Box:
        side = self._edition.layout.row_pitch / 4
        return Box(*self._edition.park.at, side, side)

    def _seek_pointer(self) -> _Watching[CardsT, None]:
        """Captures show the pointer if its parking place changes when it comes, and only then."""
        away, box = Hover(self._edition.bare_table), self._pointer_box
        rest = Wait[CardsT](quiet=limits.POINTER_SECONDS, limit=1, box=box)
        yield away
        empty = (yield rest).image
        yield self._edition.park
        has_come = differ((yield replace(rest, until=_change_in(box, empty).until)).image, empty)
        yield away
        last = yield replace(rest, until=lambda sight: not differ(sight.image, empty))
        shows = has_come and not differ(last.image, empty)
        self._has_sought_pointer, self._empty_parking = True, empty if shows else None

    # Emptying the hand

    def put_down(self, sight: Sight[CardsT]) -> Step[CardsT] | None:
        """A lost first click leaves the second to pick up the target's last card, and a lost
        second leaves our own cards in hand. Another click on the target puts either right."""
        if self._unfinished and sight.position not in (None, self._unfinished.start.position):
            self._unfinished = None
        if not ((last := self._unfinished) and last.clicks_left and sight.board_in_view):
            return None
        edition, start = self._edition, last.start
        ours = last.transfer.source, last.transfer.target
        aim = self._beside(edition.card(start, last.transfer.target, 0))
        if sight.position is None:
            # The first column may lie under the parked cards. Any other doubt is somebody else's.
            doubtful = {pile for pile, names in edition.piles(sight).items() if names is None}
            holds = doubtful <= {*ours, edition.layout.column_names[0]}
            last.hand_shows |= holds
            read = Wait[CardsT](lambda now: now.position, limits.HELD_SECONDS)
            script = act_and_wait((Click(aim), edition.park), read)
        else:
            # Some tables leave a card in hand where it lay, and only draw a frame round it.
            feet = [self._foot(start, pile) for pile in ours]

            def is_framed(now: Sight[CardsT]) -> bool:
                return any(differ(now.crop(foot), start.crop(foot)) for foot in feet)

            def is_down(now: Sight[CardsT]) -> object:
                is_back = now.position == start.position and not is_framed(now)
                return is_back or last.shown.until(now)

            holds = is_framed(sight) and not last.hand_shows
            script = self._click_down(aim, start, replace(last.shown, until=is_down))
        if not holds:
            return None
        last.clicks_left -= 1
        if not self._is_proven:
            self._way, self._has_seen_hand = CLICK, True
        return Step("put the cards down", script, None)

    def drop_unknown_cards(self, sight: Sight[CardsT], tries: int) -> Step[CardsT] | None:
        """Cards that we did not pick up go back if they are let go over no pile. A table that keeps
        them in hand wants a column, and the shortest is the likeliest to be their own."""
        edition, piles = self._edition, self._edition.piles(sight)
        columns = sorted(edition.layout.column_names, key=lambda name: len(piles[name] or ()))
        places = [edition.bare_table, *(edition.layout.slot(name).centre for name in columns)]
        if tries >= 2 * len(places):
            return None
        script = self._click_and_see(places[tries // 2], edition.layout.area)
        return Step("put the cards down", script if tries else self._let_go(), None)

    def _foot(self, start: Sight[CardsT], pile: str) -> Box:
        """The bottom of a pile's last card, clear of glyphs, grown to include any highlight."""
        card = self._edition.card(start, pile, 1)
        return card.part(0, 0.6, 1, 1).grown(self._edition.gap.width / 3)

    def _click_down(self, at: Point, start: Sight[CardsT], down: Wait[CardsT]) -> Script[CardsT]:
        yield Click(at)
        yield self._edition.park
        sight = yield replace(down, quiet=limits.BEGINS_SECONDS, animation=None)
        return (yield from self._await(start, down)) if sight.at_rest else sight

    def _click_and_see(self, at: Point, box: Box) -> Script[CardsT]:
        before = yield capture(box)
        yield Click(at)
        yield self._edition.park
        yield _change_in(box, before.image)
        return None

    def _let_go(self) -> Script[CardsT]:
        yield self._edition.park
        yield LetGo()
        return None

    def _put_back_unseen_cards(self, start: Sight[CardsT]) -> Script[CardsT]:
        """Where refused cards stay in hand and look unmoved, only their own column takes them."""
        for column in self._edition.layout.column_names:
            foot = self._foot(start, column)
            before = yield capture(foot)
            yield from self._click_and_see(foot.centre, foot)
            after = yield Wait(quiet=limits.POINTER_SECONDS, limit=1, box=foot)
            if differ(before.image, after.image):
                break
        return None


def _move_from(start: Sight[CardsT], quiet: float) -> Wait[CardsT]:
    return Wait(lambda now: now.position != start.position, quiet)


def _change_in(box: Box, picture: Pixels) -> Wait[Any]:
    return Wait(lambda sight: differ(sight.image, picture), limits.ANSWER_SECONDS, box=box)
