"""Cards as single letters, so that the search can hold a whole pile in one short string."""

from collections.abc import Iterable

from solver.shenzhen.cards import DECK

FREE = " "
"""An empty place. It sorts before every card."""

CARDS = {chr(ord("A") + index): card for index, card in enumerate(dict.fromkeys(DECK))}
LETTERS = {card: letter for letter, card in CARDS.items()} | {"": FREE}


def spelt(cards: Iterable[str]) -> str:
    return "".join(LETTERS[card] for card in cards)


def cards_in(letters: str) -> tuple[str, ...]:
    return tuple(CARDS[letter] for letter in letters if letter != FREE)
