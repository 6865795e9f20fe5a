"""Plays SHENZHEN I/O solitaire, in which buttons collect dragons and cards go up by themselves."""

from collections.abc import Callable, Sequence

from bot.games.playing import Outcome, Script, Sight, Wait
from bot.games.shenzhen.automatic import RuleFinder, alike, cards_in_play, follows
from bot.games.solitaire import limits
from bot.games.solitaire.mover import Transfer
from bot.games.solitaire.planner import Press, Result
from bot.games.solitaire.player import SolitairePlayer
from bot.vision.cards.piles import BACK
from bot.vision.cards.reader import CardReader
from solver import shenzhen
from solver.search import Solution
from solver.shenzhen import Automatic, Collect, Move, Place, Position


class ShenzhenPlayer(SolitairePlayer[Position, Move]):
    _own_move_seconds = limits.ANSWER_SECONDS

    def __init__(self, reader: CardReader[Position], progress: Callable[[int], None]) -> None:
        super().__init__(reader, progress)
        self._rules = RuleFinder(str(self._edition.habit("automatic")))
        self._seen_at_rest: Position | None = None

    def note_new_game(self) -> None:
        super().note_new_game()
        self._rules.forgive()

    def ending(self, last: str, sight: Sight[Position], guess: str | None = None) -> Outcome | None:
        """A bare table reads as won, but is our win only if one move could have cleared it."""
        if sight.position is None or not sight.position.is_won:
            return None
        before = shenzhen.parse(last)
        reached = [before, *(self._moved(before, move) for move in self._legal_moves(before))]
        return Outcome.WON if any(self._settled(each).is_won for each in reached) else None

    def _solve(self, position: Position, *, quick: bool = True) -> Solution[Move]:
        rule, budget = self._rules.likeliest, limits.BUDGET if quick else None
        return shenzhen.solve(
            position, automatic=rule, quick=quick, budget=budget, progress=self._progress
        )

    def _action(self, move: Move) -> Transfer | Press:
        if isinstance(move, Collect):
            return Press(f"dragon-{move.suit}")
        return Transfer(_pile(move.source), _pile(move.target), move.cards)

    def _overdue_move(self, position: Position) -> Move | None:
        """A card that should have gone up by itself, and lies there still, is carried up."""
        return position.next_automatic(self._rules.likeliest)

    def _settled(self, position: Position) -> Position:
        return position.settled(self._rules.likeliest)

    def _is_at_rest(self, position: Position) -> bool:
        return position == self._seen_at_rest or self._rules.outcomes(position) == [position]

    def _moved(self, position: Position, move: Move) -> Position:
        return position.play(move, Automatic.NEVER)

    def _legal_moves(self, position: Position) -> Sequence[Move]:
        return position.moves(Automatic.NEVER)

    def _describe(self, position: Position, move: Move) -> str:
        return position.describe(move, Automatic.NEVER)

    def _own_moves(self, moved: Position) -> str:
        return moved.describe_automatic(self._rules.likeliest)

    def _note_rest(self, moved: Position | None, position: Position) -> None:
        """A card that a person holds or carries up misleads, so no rule is refuted for good."""
        self._learn_rule(moved if moved and follows(moved, position) else position, position)
        self._rules.forgive()

    def _learn_rule(self, moved: Position, at_rest: Position) -> None:
        rule, self._seen_at_rest = self._rules.likeliest, at_rest
        self._rules.note(moved, at_rest)
        self._edition.remember(automatic=self._rules.likeliest.value)
        if self._rules.likeliest is not rule:
            self._plan, self._tipped = {}, {}

    def _triggers_nothing(self, before: Position, moved: Position) -> bool:
        return self._settled(moved) == moved

    def _result(
        self, start: Sight[Position], moved: Position, *, may_overlap: bool
    ) -> Result[Position]:
        """The move has shown once no rule would send up more, or the table is at rest after it."""
        edition, outcomes = self._edition, self._rules.outcomes(moved)
        furthest = min(outcomes, key=lambda outcome: len(cards_in_play(outcome)))
        assert start.position
        collected = moved.cells.count(BACK[0])
        is_collection = collected > start.position.cells.count(BACK[0]) and not furthest.is_won

        def is_finished(sight: Sight[Position], seen: Position) -> bool:
            """Collected dragons that lie face up may be about to turn down."""
            return alike(seen, furthest) and not (
                is_collection and [*edition.piles(sight).values()].count(BACK) < collected
            )

        def result(sight: Sight[Position]) -> Position | None:
            seen = sight.position
            if seen and (is_finished(sight, seen) or (sight.at_rest and follows(moved, seen))):
                edition.shows(sight, seen)
                return seen
            if furthest.is_won and self._counts_a_win(start, sight):
                return furthest
            return next(
                (each for each in outcomes if sight.at_rest and edition.shows(sight, each)), None
            )

        return result

    def _with_learning(self, moved: Position, script: Script[Position]) -> Script[Position]:
        sight = yield from script
        if isinstance(sight, Sight) and sight.position and follows(moved, sight.position):
            self._learn_rule(moved, sight.position)
            if sight.position != moved and not sight.at_rest:
                seconds, slot = limits.LANDING_SECONDS, self._edition.layout.slot("cell1")
                yield Wait(quiet=seconds, limit=seconds, box=slot)
        return sight


def _pile(place: Place) -> str:
    return "flower" if place.kind == "flower" else f"{place.kind}{place.index + 1}"
