"""A slow move that shows how the game draws the pointer and a card in hand, and how fast it is."""

from itertools import cycle

from bot.games.gestures import Click, Hover
from bot.games.molek.reader import columns_of
from bot.games.molek.turn import Turn, drop_point
from bot.games.playing import Look, Script
from bot.games.solitaire.edition import Edition
from bot.games.solitaire.manner import Held
from bot.games.solitaire.moving import OFF_PLACE, landing_of, time_landing
from bot.games.solitaire.watching import frame_of, time_changes, until_at_rest
from calibration.geometry import Point
from calibration.skin import Trait
from solver.molek import Position
from solver.molek.rules import cards_of

LONGEST_LATENCY = 0.7
SURE_HOLD = 0.12
"""Outlasts a frame at ten a second."""
SWEEP_STEPS = 40


def measure(
    edition: Edition[Position], turn: Turn, pointer_shows: bool
) -> Script[dict[str, Trait]]:
    """Make the move. Returns the traits that are true only if no click was lost."""
    edition.learn(pointer_shows=pointer_shows)
    pick_up = Click(edition.grip(turn.taken), 0 if pointer_shows else SURE_HOLD)
    yield Look((pick_up,), only=edition.gap)
    timed = pointer_shows or (yield from sweep(edition))
    held = (yield from _held(edition, turn)) if timed else Held.STAYS

    off_place = turn.home.moved(OFF_PLACE * turn.home.width, 0)
    yield Look((Click(drop_point(edition, off_place, held)),), only=edition.gap)
    first_within = LONGEST_LATENCY if held is Held.STAYS else edition.manner.quiet
    changes = yield from time_landing(edition, turn.home, first_within)
    if not timed:
        _learn_speed(edition, changes)
    manner = edition.manner
    return {"held": held.value, "landing": landing_of(changes, manner.frame, manner.latency)}


def sweep(edition: Edition[Position]) -> Script[bool]:
    """Run the pointer along the gap between two columns. Says whether anything followed it."""
    box = edition.gap.part(0, 0.5, 1, 1)
    ys = [box.top + box.height * step / SWEEP_STEPS for step in range(SWEEP_STEPS)]
    path = cycle(Point(box.centre.x, y) for y in ys + ys[::-1])
    changes = yield from time_changes(box, LONGEST_LATENCY, LONGEST_LATENCY, most=7, path=path)
    _learn_speed(edition, changes)
    return len(changes) > 2


def _learn_speed(edition: Edition[Position], changes: list[float]) -> None:
    if frame := frame_of(changes):
        # The first change came after anything from none to all of a frame's wait.
        edition.learn(frame=frame, latency=changes[0] + frame)


def _held(edition: Edition[Position], turn: Turn) -> Script[Held]:
    """Hold the cards over their new home, in each way that might line them up with it."""
    source, target = turn.move.source, turn.move.target
    run = cards_of(turn.before.columns[source])[-turn.move.cards :]
    lined_up = turn.before.columns[target] + run
    for held in (Held.FOLLOWS, Held.CENTRED):
        yield Look((Hover(drop_point(edition, turn.home, held)),), only=edition.gap)
        columns = edition.columns((yield from until_at_rest(edition, edition.manner.quiet)))
        if columns[source] == columns_of(turn.before)[source]:
            break
        if cards_of("".join(columns[target] or ())) == lined_up:
            return held
    return Held.STAYS
