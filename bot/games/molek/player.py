"""Plays MOLEK-SYNTEZ solitaire: one click to pick up, one to put down."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from bot.games.gestures import Click, Gesture
from bot.games.molek.moving import MolekMover
from bot.games.molek.turn import Turn
from bot.games.playing import Action, Hopeless, Sight, Step
from bot.games.solitaire.edition import Edition
from bot.games.solitaire.player import BUDGET, SolitairePlayer
from bot.vision.cards.reader import CardReader
from calibration.geometry import Point
from solver import molek
from solver.molek import RANKS, Move, Position
from solver.molek.rules import CHEATED, COLLAPSED, COPIES, cards_of, fits
from solver.search import Solution

COLLAPSE_SECONDS = 3.0


class MolekPlayer(SolitairePlayer[Position, Move]):
    def __init__(
        self, reader: CardReader[Position], progress: Callable[[int], None], *, cheats: bool
    ) -> None:
        super().__init__(MolekMover(Edition(reader, draws_pointer=True)))
        self._progress, self._cheats = progress, cheats
        self._lately: tuple[Position, ...] = ()
        """The positions before and after the last move."""
        if not cheats:
            self.unsolvable = "this deal cannot be won without cheating"

    def next_step(self, position: Position, sight: Sight[Position]) -> Step[Position] | Hopeless:
        if position != position.settled():
            wait = Action((), partial(self._shows, position.settled()), response=COLLAPSE_SECONDS)
            return Step("wait for a column to collapse", wait, is_move=False)
        move = self._move_from(position)
        if isinstance(move, Hopeless):
            return move
        turn = Turn.of(self._edition, position, move, self._plan.get(position.play(move)))
        self._lately = position, turn.after
        clicks = tuple(Click(self._edition.grip(card)) for card in (turn.taken, turn.home))
        script = self._mover.make(turn, sight)
        action = Action(clicks, partial(self._shows, turn.after), script=script)
        return Step(position.describe(move), action)

    def rescue(self, sight: Sight[Position], attempt: int) -> tuple[Gesture, ...]:
        """Put down a card in hand: all six columns are in plain view, yet the deck is short."""
        seen = self._edition.columns(sight)
        columns = ["".join(column) for column in seen if column is not None]
        if len(columns) < len(seen):
            # A card in hand may be what hides a column.
            return self.park if attempt == 0 else ()
        if not (run := _missing_run(columns)):
            return ()
        places = self._places_for(run, columns)
        return Click(places[attempt // 2 % len(places)]), *self.park

    def _solve(self, position: Position) -> Solution[Move]:
        return molek.solve(
            position, cheats=self._cheats, quick=True, budget=BUDGET, progress=self._progress
        )

    def _shows(
        self, expected: Position, _: Sight[Position], now: Sight[Position]
    ) -> Position | None:
        return expected if now.position == expected else None

    def _places_for(self, run: str, columns: list[str]) -> list[Point]:
        """Its own column if we know that, then bare table, then wherever the rules allow."""
        edition = self._edition
        own = [
            index
            for known in self._lately
            for index, column in enumerate(columns)
            if cards_of(known.columns[index]) == column + run
        ]
        legal = [
            index
            for index, column in enumerate(columns)
            if not column or (column[-1] not in CHEATED + COLLAPSED and fits(run[0], column[-1]))
        ]
        # A game that keeps a refused card in hand leaves only its own column, whichever that is.
        rest = [index for index, column in enumerate(columns) if column != COLLAPSED]
        places = [
            edition.grip(edition.layout.card(index, len(cards_of(columns[index]))))
            for index in dict.fromkeys(own[:1] + legal + rest)
        ]
        places.insert(len(own[:1]), edition.bare_table)
        return places


def _missing_run(columns: list[str]) -> str:
    """The cards that the deck lacks, highest first, if one hand could be holding them."""
    seen = Counter("".join(columns).replace(COLLAPSED, RANKS))
    run = "".join(rank * (COPIES - seen[rank]) for rank in reversed(RANKS))
    return run if run in RANKS[::-1] else ""
