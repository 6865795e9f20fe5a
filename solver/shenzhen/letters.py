"""Cards as single letters, so that the search can hold a whole pile in one short string."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from solver.shenzhen.automatic import Automatic
from solver.shenzhen.cards import DECK, DRAGON, FLOWER, SUITS, TOP_RANK, fits, rank

State = tuple[str, ...]
"""The foundations, the cells not yet blocked, and then the columns, all in letters.

Each group is sorted, since its order makes no difference to the game.
"""

FREE = " "
"""An empty place. It sorts before every card."""

CARDS = {chr(ord("A") + index): card for index, card in enumerate(dict.fromkeys(DECK))}
LETTERS = {card: letter for letter, card in CARDS.items()} | {"": FREE}


def spelt(cards: Iterable[str]) -> str:
    return "".join(LETTERS[card] for card in cards)


def cards_in(letters: str) -> tuple[str, ...]:
    return tuple(CARDS[letter] for letter in letters if letter != FREE)


def in_order(letters: str) -> str:
    return "".join(sorted(letters))


DRAGONS = spelt(suit + DRAGON for suit in SUITS)
PARENTS = {
    letter: spelt(onto for onto in CARDS.values() if fits(card, onto))
    for letter, card in CARDS.items()
}
"""The cards that each card may lie on."""


@cache
def swapped(letters: str, old: str, new: str) -> str:
    return in_order(letters.replace(old, new, 1))


@cache
def raised(up: str, letter: str) -> str:
    """The foundations once a card has gone up."""
    card = CARDS[letter]
    if card == FLOWER:
        return up
    return swapped(up, LETTERS.get(f"{card[0]}{rank(card) - 1}", FREE), letter)


class NextUp(NamedTuple):
    """The cards that the foundations would take, and those that the game sends up by itself."""

    ready: frozenset[str]
    unasked: frozenset[str]


@cache
def next_up(up: str, automatic: Automatic) -> NextUp:
    heights = dict.fromkeys(SUITS, 0) | {top[0]: rank(top) for top in cards_in(up)}
    ready = [f"{suit}{height + 1}" for suit, height in heights.items() if height < TOP_RANK]
    unasked = [card for card in ready if automatic.sends_up(card, min(heights.values()))]
    return NextUp(frozenset(spelt(ready)), frozenset(spelt([FLOWER, *unasked])))
