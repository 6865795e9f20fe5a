"""How the piles on a table make an EXAPUNKS position."""

from collections import Counter
from collections.abc import Mapping

from bot.games.exapunks.table import CELL, EXAPUNKS_TABLE, ORIGINAL, PILES
from bot.vision.cards.deck import is_sure
from bot.vision.cards.piles import BACK, Kind, Names, Pile
from bot.vision.cards.reader import CardReader
from bot.vision.cards.view import View
from solver.exapunks import Position, parse
from solver.exapunks.rules import DECK, locked_suits

RUNS = {"r10": ("r10", "b9", "r8", "b7", "r6"), "b10": ("b10", "r9", "b8", "r7", "b6")}


class ExapunksReader(CardReader[Position]):
    table = EXAPUNKS_TABLE
    editions = (ORIGINAL,)

    def parse(self, text: str) -> Position:
        return parse(text)

    def deck_in_sight(self, piles: Mapping[str, Names]) -> Counter[str]:
        """The deck, less a suit for each locked set."""
        seen = [card for pile in piles.values() for card in pile]
        locked = locked_suits(seen, seen.count(BACK[0]))
        return Counter(card for card in DECK if card not in locked)

    def position(self, piles: Mapping[str, Names]) -> Position:
        return Position(tuple(piles[name] for name in PILES))

    def piles_of(self, position: Position) -> dict[str, Names]:
        return dict(zip(PILES, position.piles, strict=True))

    def ending(self, view: View, piles: Mapping[str, Pile]) -> Position | None:
        """After a win the cards fade, and a banner leaves only the top of each column in sight."""
        tops: dict[str, Names] = {CELL: ()}
        for name in self.layout.column_names:
            pile = piles[name]
            if pile.cards and is_sure(pile.cards[0].match):
                run = RUNS.get(pile.names[0])
                if not (run and self.is_faded(pile.cards[0])):
                    return None
                tops[name] = run
            else:
                tops[name] = () if view.is_empty(pile.slot.part(0, 0, 1, 0.28)) else BACK
        due = Counter([*RUNS.values(), BACK, BACK, ()] * 2)
        is_won = piles[CELL].kind is Kind.EMPTY and Counter(tops.values()) == due
        return self.position(tops) if is_won else None
