"""What makes a position impossible: the wrong number of places, or the wrong cards."""

from collections import Counter
from collections.abc import Sequence, Sized

from solver.cards import check_deck
from solver.errors import ImpossiblePosition
from solver.shenzhen.cards import DECK, DRAGON, DRAGONS_OF_A_KIND, FLOWER, SUITS, rank
from solver.wording import counted

_COPIES = Counter(DECK)


def check_places(noun: str, places: Sized, due: int) -> None:
    if len(places) != due:
        raise ImpossiblePosition(f"{counted(len(places), noun)}; a board has {due}")


def check_cards(in_play: Sequence[str], foundations: Sequence[str], piles: int) -> None:
    """The cards in play and on the foundations, with the `piles` of dragons, make up the deck."""
    for card in filter(None, foundations):
        if card not in _COPIES or not rank(card):
            raise ImpossiblePosition(f"{card!r} is on a foundation, which takes only numbers")
    for card in in_play:
        if card not in _COPIES:
            raise ImpossiblePosition(f"{card!r} is not a card; # stands only in a cell")
    cards = [*in_play]
    cards += [f"{top[0]}{n + 1}" for top in foundations for n in range(rank(top))]
    # A face-down pile does not show its kind: it is one that is nowhere else.
    unseen = [suit + DRAGON for suit in SUITS if suit + DRAGON not in cards]
    cards += unseen[:piles] * DRAGONS_OF_A_KIND
    if FLOWER not in cards:
        cards.append(FLOWER)
    check_deck(
        cards,
        _COPIES,
        "with the foundations and # cells, there is one of each number and four of each dragon",
    )
    if piles > len(unseen):
        raise ImpossiblePosition(
            f"wrong deck: {counted(piles, 'cell')} marked #, but "
            f"{counted(len(unseen), 'kind')} of dragon gone from the table; "
            "# stands for four collected dragons"
        )
