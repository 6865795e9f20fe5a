"""How the piles on a table make a SHENZHEN I/O position."""

from collections import Counter
from collections.abc import Mapping

from bot.games.shenzhen.table import CELLS, DESKTOP, FLOWER_SLOT, FOUNDATIONS, SHENZHEN_TABLE
from bot.vision.cards.piles import BACK, Kind, Names, Pile
from bot.vision.cards.reader import CardReader
from bot.vision.cards.view import View
from bot.vision.reading import hidden
from solver.shenzhen import Position, parse
from solver.shenzhen.cards import DECK, DRAGON, FLOWER, SUITS, TOP_RANK, rank

WON = "- - - - - - - - / # # # / r9 g9 b9"


class ShenzhenReader(CardReader[Position]):
    table = SHENZHEN_TABLE
    editions = (DESKTOP,)

    def parse(self, text: str) -> Position:
        return parse(text)

    def deck_in_sight(self, piles: Mapping[str, Names]) -> Counter[str]:
        """The deck, less what lies under the foundations' top cards and in face-down piles.

        This trusts first sight. If that is wrong, the cards will not make up the result.
        """
        deck, seen = Counter(DECK), Counter(card for pile in piles.values() for card in pile)
        for name, top in zip(FOUNDATIONS, _foundations(piles), strict=True):
            for number in range(1, rank(top) + (piles[name] == BACK)):
                del deck[f"{top[0]}{number}"]
        rarest_first = sorted((suit + DRAGON for suit in SUITS), key=seen.__getitem__)
        for dragon in rarest_first[: [piles[cell] for cell in CELLS].count(BACK)]:
            del deck[dragon]
        for cell in _collected_face_up(piles):
            deck[piles[cell][0]] = 1
        # An edition with no place for the flower takes it off the table.
        has_left = FLOWER_SLOT not in piles and seen.total() - seen[BACK[0]] < deck.total()
        if has_left or piles.get(FLOWER_SLOT) == BACK:
            del deck[FLOWER]
        return deck

    def position(self, piles: Mapping[str, Names]) -> Position:
        if piles.get(FLOWER_SLOT, ()) not in ((), BACK, (FLOWER,)):
            raise hidden("a card is passing over the flower's place", "wait until it is put down")
        columns = tuple(piles[name] for name in self.layout.column_names)
        collected = _collected_face_up(piles)
        cells = tuple("".join(BACK if cell in collected else piles[cell]) for cell in CELLS)
        return Position(columns, cells, _foundations(piles))

    def piles_of(self, position: Position) -> dict[str, Names]:
        in_play = FLOWER in position.cells or any(FLOWER in pile for pile in position.columns)
        tops = (*position.cells, *position.foundations, "" if in_play else FLOWER)
        singles = zip((*CELLS, *FOUNDATIONS, FLOWER_SLOT), tops, strict=True)
        columns = zip(self.layout.column_names, position.columns, strict=True)
        return {**dict(columns), **{name: (top,) if top else () for name, top in singles}}

    def ending(self, view: View, piles: Mapping[str, Pile]) -> Position | None:
        """After a win the cards leave, and the three buttons stand on a bare table."""
        cleared = all(pile.kind is Kind.EMPTY for pile in piles.values())
        buttons = (self.layout.slot(name) for name in self.table.buttons)
        return parse(WON) if cleared and all(map(view.holds_button, buttons)) else None


def _collected_face_up(piles: Mapping[str, Names]) -> list[str]:
    """Some editions leave collected dragons face up: a cell then shows the only one of its kind."""
    seen = Counter(card for pile in piles.values() for card in pile)
    lone = [(dragon,) for suit in SUITS if seen[dragon := suit + DRAGON] == 1]
    return [cell for cell in CELLS if piles[cell] in lone]


def _foundations(piles: Mapping[str, Names]) -> tuple[str, ...]:
    """The top cards. Some editions turn a finished suit face down: one of those not in sight."""
    in_sight = {card[0] for pile in piles.values() for card in pile if rank(card)}
    finished = (f"{suit}{TOP_RANK}" for suit in SUITS if suit not in in_sight)
    return tuple(
        next(finished, "") if piles[name] == BACK else "".join(piles[name]) for name in FOUNDATIONS
    )
