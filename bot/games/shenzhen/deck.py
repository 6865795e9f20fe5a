"""From the matches of the cards in sight to a position, with the deck as the check."""

from collections import Counter
from collections.abc import Mapping, Sequence

from bot.games.shenzhen.piles import Piles
from bot.games.solitaire.deck import Standard, settle
from bot.vision.reading import Unreadable
from calibration.geometry import Box
from solver.errors import ImpossiblePosition
from solver.shenzhen import Position
from solver.shenzhen.cards import DECK, DRAGON, FLOWER, SUITS, rank
from solver.shenzhen.rules import COLLECTED
from templates.matching import Match

STANDARD = Standard(sure_score=0.75, sure_lead=0.08, least_score=0.6, most_regret=0.12)


def name_cards(piles: Piles, matches: Mapping[Box, Match]) -> dict[Box, str]:
    """Name every face-up card so that the whole deck is accounted for, or raise `Unreadable`."""
    deck = cards_in_sight(piles, matches)
    boxes = piles.face_up
    return dict(zip(boxes, settle([matches[box] for box in boxes], deck, STANDARD), strict=True))


def cards_in_sight(piles: Piles, matches: Mapping[Box, Match]) -> Counter[str]:
    """The deck, less what lies under the foundations' top cards and in the face-down piles.

    This trusts the best matches. If one is wrong, the cards in sight will not make up the result.
    """
    deck = Counter(DECK)
    for box in filter(None, piles.foundations):
        top = matches[box].label
        for below in range(1, rank(top)):
            del deck[f"{top[0]}{below}"]
    seen = Counter(matches[box].label for box in piles.in_play)
    rarest_first = sorted((suit + DRAGON for suit in SUITS), key=seen.__getitem__)
    for dragon in rarest_first[: len(piles.face_down)]:
        del deck[dragon]
    return deck


def position_of(piles: Piles, names: Mapping[Box, str]) -> Position:
    def tops(boxes: Sequence[Box | None]) -> list[str]:
        return [names[box] if box else "" for box in boxes]

    if piles.flower and names[piles.flower] != FLOWER:
        raise Unreadable("a card is passing over the flower's slot; wait until it is put down")
    cells = (
        COLLECTED if index in piles.face_down else card
        for index, card in enumerate(tops(piles.cells))
    )
    try:
        return Position(
            tuple(tuple(tops(column)) for column in piles.columns),
            tuple(cells),
            tuple(tops(piles.foundations)),
        )
    except ImpossiblePosition as error:
        raise Unreadable(f"{error}; wait until no card is held or moving") from error
