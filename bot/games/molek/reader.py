"""How the piles on a table make a MOLEK-SYNTEZ position."""

import re
from collections import Counter
from collections.abc import Mapping

from bot.games.molek.table import MOLEK_TABLE, ORIGINAL
from bot.vision.cards.backs import backs_in_part
from bot.vision.cards.piles import BACK, Names, Pile
from bot.vision.cards.reader import CardReader
from bot.vision.cards.view import View
from bot.vision.reading import hidden
from solver.molek import RANKS, Position, parse
from solver.molek.rules import COLLAPSED, COPIES


class MolekReader(CardReader[Position]):
    table = MOLEK_TABLE
    editions = (ORIGINAL,)

    def parse(self, text: str) -> Position:
        return parse(text)

    def deck_in_sight(self, piles: Mapping[str, Names]) -> Counter[str]:
        copies = COPIES - list(piles.values()).count(BACK)
        if copies <= 0:  # and `ending` has not vouched for them
            raise hidden("the collapsed piles do not look alike", "uncover the table")
        return Counter(RANKS * copies)

    def position(self, piles: Mapping[str, Names]) -> Position:
        return Position(tuple(map("".join, piles.values())))

    def piles_of(self, position: Position) -> dict[str, Names]:
        columns = (tuple(re.findall(".!?", column)) for column in position.columns)
        return dict(zip(self.layout.column_names, columns, strict=True))

    def ending(self, view: View, piles: Mapping[str, Pile]) -> Position | None:
        """Four piles hold the whole deck, so it does not matter what else a banner covers."""
        backs = backs_in_part(view, piles)
        if backs is None or len(backs) != COPIES:
            return None
        return Position(tuple(COLLAPSED * (name in backs) for name in piles))
