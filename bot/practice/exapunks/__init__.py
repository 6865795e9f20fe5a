"""The EXAPUNKS table: cards are dragged, and nothing moves by itself."""

from collections.abc import Iterator, Mapping

import pygame

from bot.practice.cards import DragTable, Hand
from bot.practice.drawing import Pixel, Sprite
from bot.practice.exapunks import art, rules
from bot.practice.exapunks.rules import CELL, Card
from bot.practice.game import Report, Setup, report_nothing

ROW_PITCH, LOCKED_PITCH = 30, -2
DROP_ZONES = {
    place: slot if place == CELL else slot.union(slot.move(0, 7 * ROW_PITCH))
    for place, slot in enumerate(art.SLOTS)
}


class Table(DragTable[Card, int]):
    title = "Charlatan practice: EXAPUNKS solitaire"
    size, card_size, deck_at = art.SIZE, art.CARD, art.SLOTS[CELL].topleft
    cloth, drop_zones = art.CLOTH, DROP_ZONES

    def __init__(self, setup: Setup, report: Report = report_nothing) -> None:
        super().__init__(setup, report)
        self._cards = self._dealt() if setup.board is None else rules.parse(setup.board)
        self._won = rules.is_won(self._cards)

    @property
    def board(self) -> str:
        return rules.notation(self._cards)

    def _dealt(self) -> list[list[Card]]:
        deck = [*map(Card, self._shuffler.sample(rules.DECK, len(rules.DECK)))]
        return [*(deck[first::CELL] for first in range(CELL)), []]

    def _shuffle(self) -> None:
        self._cards = self._dealt()

    def _can_lift(self, place: int, count: int) -> bool:
        pile = self._cards[place]
        return not (self._won or rules.is_locked(pile)) and rules.is_run(pile[-count:])

    def _drop(self, hand: Hand[Card, int], target: int, now: float) -> None:
        pile = self._cards[target]
        if target == CELL and len(pile) + len(hand.cards) > 1:
            self._refuse("the cell holds one card")
        elif pile and not pile[-1].takes(hand.cards[0]):
            self._refuse(f"{hand.cards[0].name} does not go on column {target + 1}")
        else:
            pile += hand.cards
            del self._cards[hand.source][-len(hand.cards) :]
            self._count_move()
            if rules.is_won(self._cards):
                self._win(now)

    def _push_button(self, now: float) -> None:
        if art.NEW_GAME.collidepoint(self._pointer):
            self._new_game(now)

    def _piles(self) -> Mapping[int, list[Card]]:
        return dict(enumerate(self._cards))

    def _home(self, place: int, depth: int) -> Pixel:
        pitch = LOCKED_PITCH if rules.is_locked(self._cards[place]) else ROW_PITCH
        return art.SLOTS[place].move(0, pitch * depth).topleft

    def _face(self, card: Card, place: int, resting: bool) -> pygame.Surface:
        return art.card("#" if resting and rules.is_locked(self._cards[place]) else card.name)

    def _scene(self, now: float) -> Iterator[Sprite]:
        yield Sprite(art.background(self.wins), (0, 0))
        yield from self._card_sprites(now)
        if self._won:
            yield Sprite(art.victory(), (0, 0))
