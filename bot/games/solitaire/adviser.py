"""Tells the plan to a person who makes the moves, and keeps up when they leave it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Generic, NamedTuple

from bot.games.playing import Sight, Tip
from bot.games.solitaire import limits
from bot.games.solitaire.card_game import AutomaticMoves, ButtonMove, CardGame, Transfer
from bot.games.solitaire.edition import Edition
from bot.games.solitaire.game import CardsT
from bot.games.solitaire.planner import Planner
from solver.search import Solution, Status
from solver.wording import in_digits
from templates.geometry import Box


class _Advised(NamedTuple, Generic[CardsT]):
    start: Sight[CardsT]
    moved: CardsT
    action: Transfer | ButtonMove


class Adviser(Generic[CardsT]):
    def __init__(
        self,
        game: CardGame[CardsT],
        edition: Edition[CardsT],
        automatic: AutomaticMoves[CardsT],
        planner: Planner[CardsT],
    ) -> None:
        self._game, self._edition, self._automatic, self._planner = (
            game,
            edition,
            automatic,
            planner,
        )
        self._awaited: _Advised[CardsT] | None = None
        """The move of the last tip."""

    def tips(self, sight: Sight[CardsT]) -> Iterator[Tip]:
        """Where a quick search gives up, a thorough one follows."""
        yield (tip := self._tip(sight, quick=True))
        if tip.facts["status"] == Status.GAVE_UP:
            yield self._tip(sight, quick=False)

    def _tip(self, sight: Sight[CardsT], *, quick: bool) -> Tip:
        position, awaited, self._awaited = sight.position, self._awaited, None
        assert position
        if quick and not (awaited and awaited.start.position == position):
            self._automatic.note_rest(awaited and awaited.moved, position)
        settled = self._automatic.settled(position)
        solution = self._planner.way_to_win(settled, quick=quick)
        if solution.status is Status.SOLVED and (overdue := self._automatic.overdue_move(position)):
            return self._tip_for(
                sight, position, replace(solution, moves=(overdue, *solution.moves))
            )
        return self._tip_for(sight, settled, solution)

    def infer(self, sight: Sight[CardsT]) -> CardsT | None:
        """The position after the advised move, when the table does not read.

        It takes a button's move or a rise in WIN COUNT, since held cards can mimic any other move.
        """
        if not self._awaited:
            return None
        start, moved, action = self._awaited
        if isinstance(action, ButtonMove):
            return self._automatic.proof(start, moved, may_overlap=False)(sight)
        has_won = self._automatic.leads_to_win(moved) and self._edition.counts_a_win(start, sight)
        return self._automatic.settled(moved) if has_won else None

    def seconds_to_rest(self, position: CardsT) -> float:
        return 0.0 if self._automatic.is_at_rest(position) else self._automatic.seconds_to_begin

    def walk_through(self, sight: Sight[CardsT]) -> Iterator[tuple[Tip, list[tuple[str, Box]]]]:
        """A tip for each position on the way to the end, with each card and where it then lies."""
        position = sight.position
        while position:
            sight = replace(sight, position=self._automatic.settled(position))
            yield self._tip(sight, quick=False), self._cards(sight)
            position = self._awaited.moved if self._awaited else None

    def places_of_doubt(self, sight: Sight[CardsT], *, looks_dealt: bool) -> list[Box]:
        """Cards that are held over a pile read as if they lay on it, or as a finished pile."""
        position, known = sight.position, self._planner.solutions
        last = next(reversed(known), None)
        if position is None or last is None or position in known:
            return []
        old, new = map(self._edition.reader.piles_of, (last, position))
        changed = [pile for pile in old if old[pile] != new[pile]]
        if looks_dealt and len(changed) > limits.PILES_IN_TWO_MOVES:
            return []
        reached = self._after_a_move(last)
        if 2 < len(changed) <= limits.PILES_IN_TWO_MOVES:  # the user may be quicker than we look
            settled = [*map(self._automatic.settled, reached)]
            reached += [moved for each in settled for moved in self._after_a_move(each)]
        if any(self._automatic.may_lead_to(moved, position) for moved in (last, *reached)):
            return []
        edition = self._edition
        return [
            Box.around([slot, edition.card(sight, pile, 0)]).grown(edition.gap.width)
            for pile in changed
            if (slot := edition.layout.get(pile))
        ]

    def _after_a_move(self, position: CardsT) -> list[CardsT]:
        automatic = self._automatic
        return [automatic.moved(position, move) for move in automatic.legal_moves(position)]

    def _tip_for(self, sight: Sight[CardsT], position: CardsT, solution: Solution[Any]) -> Tip:
        count, is_solved = len(solution.moves), solution.status is Status.SOLVED
        how = self._planner.how
        verdict = {
            Status.SOLVED: f"It can be won{how} in {in_digits(count, 'move')}."
            if count
            else "Won.",
            Status.UNSOLVABLE: f"Lost: this position cannot be won{how}. That is proven.",
            Status.GAVE_UP: "No win has been found yet, but there may be one.",
        }[solution.status]
        facts = {"status": solution.status.value, "moves_left": count if is_solved else None}
        if not solution.moves:
            return Tip(str(sight.position), verdict, facts, is_over=is_solved)
        move = solution.moves[0]
        moved, action = self._automatic.moved(position, move), self._game.action(move)
        self._awaited = _Advised(sight, moved, action)
        facts |= {"move": move.as_json(), "then": self._automatic.in_words(moved) or None}
        take, put = self._boxes(replace(sight, position=position), action)
        return Tip(
            str(sight.position), verdict, facts, self._automatic.describe(position, move), take, put
        )

    def _boxes(self, sight: Sight[CardsT], action: Transfer | ButtonMove) -> tuple[Box | None, ...]:
        """What to take or press, and where to put it. A skin may lack a place."""
        card, place = self._edition.card, self._edition.layout.get
        if isinstance(action, ButtonMove):
            return place(action.button), None
        run = Box.around([card(sight, action.source, from_end) for from_end in (action.cards, 1)])
        return run, place(action.target) and card(sight, action.target, 1)

    def _cards(self, sight: Sight[CardsT]) -> list[tuple[str, Box]]:
        assert sight.position
        return [
            (card, self._edition.card(sight, pile, len(cards) - row))
            for pile, cards in self._edition.reader.piles_of(sight.position).items()
            if self._edition.layout.get(pile)
            for row, card in enumerate(cards)
        ]
