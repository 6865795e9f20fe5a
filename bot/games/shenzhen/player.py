"""Plays SHENZHEN I/O solitaire: cards are dragged, and buttons need a held press."""

from collections.abc import Callable
from functools import partial

from bot.games.gestures import Gesture, Hover, LetGo
from bot.games.playing import Action, Hopeless, Obstructed, Outcome, Script, Sight, Step
from bot.games.shenzhen.moving import ShenzhenMover, Turn
from bot.games.solitaire import dealing
from bot.games.solitaire.edition import Edition
from bot.games.solitaire.player import BUDGET, SolitairePlayer
from bot.vision.cards.reader import CardReader
from solver import shenzhen
from solver.search import Solution
from solver.shenzhen import Automatic, Move, Position


class ShenzhenPlayer(SolitairePlayer[Position, Move]):
    _mover: ShenzhenMover

    def __init__(self, reader: CardReader[Position], progress: Callable[[int], None]) -> None:
        super().__init__(ShenzhenMover(Edition(reader, draws_pointer=False)))
        self._progress = progress
        self._planned_by = self._rule

    @property
    def _rule(self) -> Automatic:
        return self._mover.rules.likeliest

    def next_step(self, position: Position, sight: Sight[Position]) -> Step[Position] | Hopeless:
        mover = self._mover
        if position != mover.at_rest and mover.rules.outcomes(position) != [position]:
            wait = Action((), partial(self._follows, position), script=self._settle(sight))
            return Step("wait for the automatic cards", wait, is_move=False)
        if self._planned_by is not self._rule:
            self._plan, self._planned_by = {}, self._rule
        # A card that should have gone up by itself, and lies there still, is carried up.
        move = position.next_automatic(self._rule) or self._move_from(position)
        if isinstance(move, Hopeless):
            return move
        turn = Turn(position, move)
        script = mover.make(turn, sight)
        action = Action(mover.gestures(turn), partial(self._follows, turn.moved), script=script)
        return Step(position.describe(move, Automatic.NEVER), action)

    def ending(self, last: str, sight: Sight[Position], move: str | None = None) -> Outcome | None:
        """A bare table reads as won, but is our win only if one move could have cleared it."""
        if sight.position is None or not sight.position.is_won:
            return None
        before = shenzhen.parse(last)
        reached = [
            before,
            *(before.play(m, Automatic.NEVER) for m in before.moves(Automatic.NEVER)),
        ]
        return Outcome.WON if any(p.settled(self._rule).is_won for p in reached) else None

    def rescue(self, sight: Sight[Position], attempt: int) -> tuple[Gesture, ...]:
        """The pointer may hold a card, which falls back if it is let go over no pile."""
        let_go = (Hover(self._edition.beside_columns), LetGo(), *self.park)
        return let_go if sight.board_in_view and attempt == 0 else ()

    def _solve(self, position: Position) -> Solution[Move]:
        return shenzhen.solve(
            position, automatic=self._rule, quick=True, budget=BUDGET, progress=self._progress
        )

    def _settled(self, position: Position) -> Position:
        return position.settled(self._rule)

    def _play(self, position: Position, move: Move) -> Position:
        return position.play(move, self._rule)

    def _describe(self, position: Position, move: Move) -> str:
        return position.describe(move, self._rule)

    def _deal(self, end: Sight[Position]) -> Script[Position | Obstructed | None]:
        self._mover.rules.forgive()
        dealt = yield from dealing.deal(self._edition, end)
        return (yield from self._settle(dealt)) if isinstance(dealt, Sight) else dealt

    def _settle(self, sight: Sight[Position]) -> Script[Position | None]:
        assert sight.position
        return (yield from self._mover.settle(sight.position, sight)).position

    def _follows(
        self, moved: Position, _: Sight[Position], now: Sight[Position]
    ) -> Position | None:
        return self._mover.position_in(now, moved)
