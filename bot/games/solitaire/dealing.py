"""Starts a new game: checks the button, presses it when the game listens, and awaits the deal."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bot.games.gestures import Click
from bot.games.playing import Look, Missed, Obstructed, Script, Sight
from bot.games.solitaire.early_presses import After
from bot.games.solitaire.edition import Edition
from bot.games.solitaire.game import TableT
from bot.games.solitaire.manner import LONGEST_SECONDS, Manner
from bot.games.solitaire.watching import frame_of, time_changes, until_shown
from bot.vision.buttons import shows_button
from bot.vision.cards.piles import BACK
from calibration.buttons import with_button
from calibration.geometry import Box
from calibration.skin import NEW_GAME, CalibrationFailed

BUTTON_HOLD = 0.06
BUTTON_SECONDS = 3.0
ANSWER_SECONDS = 0.25
"""A deal begins within this time. A second press would only begin it again."""
DEAL_PAUSE = 1.0
"""No deal stands still for longer between two cards."""
DEAL_MARGIN = 0.1
"""A deal that was timed is watched closely from this much sooner, since the timing is late."""
CELEBRATION_LIMIT = 20.0
SETTLING_SECONDS = 1.0
"""Other bots wait about this long after the last card lands, so a game may need it."""
NO_BUTTON = Obstructed(
    "the NEW GAME button is covered, or does not look as it did; uncover it, or calibrate again"
)


def is_dealt(old: TableT | None, sight: Sight[TableT]) -> bool:
    new = sight.position
    return new is not None and new != old and not new.settled().is_won


def deal(edition: Edition[TableT], end: Sight[TableT]) -> Script[Sight[TableT] | Obstructed | None]:
    """From the sight that ended a game to the first sight of the next."""
    old = end.position
    won = old is None or old.is_won
    early = won and not edition.early_presses.are_ignored(After.WIN)
    press_at = end.time + (edition.manner.celebration if won and not early else 0)
    misses = 0
    while press_at - end.time < (CELEBRATION_LIMIT if won else 1):
        if not (ready := (yield from _await_button(edition, press_at))):
            return NO_BUTTON
        dealt, sight = yield from _press(edition, partial(is_dealt, old))
        if dealt:
            _learn(edition, ready, ready.time - end.time if won else None, early, misses)
            edition.animation = After.DEAL, sight.time + SETTLING_SECONDS
            return sight
        # A banner may keep the finished table from being read, but no deal has a pile face down.
        over = BACK in edition.columns(sight) or (old is not None and edition.agrees(sight, old))
        if sight.position is None and not over:
            return None
        edition.note_press(After.WIN if early else None, missed=True)
        if not misses:
            yield Missed(on_trial=early and edition.early_presses.seem_ignored(After.WIN))
        misses += 1
        press_at = max(sight.time, end.time + edition.manner.celebration * won)
    return None


def _await_button(edition: Edition[TableT], not_before: float) -> Script[Sight[TableT] | None]:
    """A sight of the button as it should look. Cards that leave the table may pass over it."""
    box = edition.layout.slot(NEW_GAME).grown(edition.layout.row_pitch)
    sight = first = yield Look(at=not_before, only=box)
    while not (sight.placement and shows_button(edition.reader.skin, sight.image, sight.placement)):
        if sight.time - first.time > BUTTON_SECONDS:
            return None
        sight = yield Look(at=sight.time + BUTTON_HOLD, only=box)
    return sight


def _press(
    edition: Edition[TableT], dealt: Callable[[Sight[TableT]], bool]
) -> Script[tuple[bool, Sight[TableT]]]:
    layout, manner = edition.layout, edition.manner
    click = Click(layout.slot(NEW_GAME).centre, BUTTON_HOLD)
    start = now = yield Look((click, edition.park), only=edition.gap)
    if manner.frame > 1.1 * Manner.frame:
        # A machine that was busy for a moment must not slow every press from then on.
        top_row = Box.around([layout.slot(name) for name in layout.column_names])
        changes = yield from time_changes(top_row, manner.quiet, manner.quiet, most=7)
        edition.learn(frame=min(frame_of(changes) or manner.frame, manner.frame))
        now = yield Look(only=edition.gap)
    shown, sight = yield from until_shown(
        edition,
        dealt,
        manner.quiet + ANSWER_SECONDS,
        unread_quiet=DEAL_PAUSE,
        due=start.time + manner.deal - now.time - DEAL_MARGIN,
        limit=LONGEST_SECONDS,
    )
    seconds = sight.time - start.time
    # Cards that go up by themselves can hide the end of a deal, so the shortest is the truest.
    if shown and not manner.deal - manner.frame < seconds < 1.5 * manner.deal:
        edition.learn(deal=seconds)
    return shown, sight


def _learn(
    edition: Edition[TableT], ready: Sight[TableT], waited: float | None, early: bool, misses: int
) -> None:
    """From a press that dealt, made at this sight, `waited` seconds after a win."""
    if early and not misses:
        edition.note_press(After.WIN, missed=False)
        edition.learn(celebration=0.0)
    elif waited is not None and misses > (not early):
        edition.learn(celebration=waited)
    skin, placement = edition.reader.skin, ready.placement
    if placement and NEW_GAME not in skin.pictures:
        pixel = placement.point(skin.places[NEW_GAME].centre)
        with suppress(CalibrationFailed):
            edition.reader.adopt(with_button(skin, ready.image, placement, pixel))
