"""The MOLEK-SYNTEZ table: one click picks cards up and another puts them down."""

from collections.abc import Iterator, Mapping
from functools import partial

import pygame

from bot.practice.cards import GLIDE_SECONDS, Hand, PracticeTable
from bot.practice.drawing import Pixel, Sprite
from bot.practice.game import Report, Setup, report_nothing
from bot.practice.molek import art, rules
from bot.practice.molek.art import DARK
from bot.practice.molek.rules import Card, Column

LEFT, TOP = 240, 145
COLUMN_PITCH, ROW_PITCH = 82, 16
WIN_COUNT = pygame.Rect(215, 504, 170, 26)
NEW_GAME = pygame.Rect(397, 504, 170, 26)
INSTRUCTIONS = pygame.Rect(579, 504, 170, 26)
DROP_ZONES = {
    column: pygame.Rect(LEFT + COLUMN_PITCH * column, TOP, art.CARD[0], NEW_GAME.top - TOP)
    for column in range(rules.COLUMNS)
}
COLLAPSE_SECONDS = 0.3


class Table(PracticeTable[Card, int]):
    title = "Charlatan practice: MOLEK-SYNTEZ solitaire"
    size = (960, 540)
    draws_pointer = True
    card_size = art.CARD
    deck_at = (445, 400)

    def __init__(self, setup: Setup, report: Report = report_nothing) -> None:
        super().__init__(setup, report)
        self._columns = (
            rules.deal(self._shuffler) if setup.board is None else rules.parse(setup.board)
        )
        # A collapsing column is first squared up, and then turned face down.
        self._squared = {i for i, column in enumerate(self._columns) if rules.is_collapsed(column)}
        self._face_down = set(self._squared)
        self._won = rules.is_won(self._columns)

    @property
    def board(self) -> str:
        return rules.notation(self._columns)

    def _shuffle(self) -> None:
        self._columns = rules.deal(self._shuffler)
        self._squared.clear()
        self._face_down.clear()

    def _pressed(self, now: float) -> None:
        if self._is_busy(now):
            return
        if self._hand:
            self._put_down(self._hand, now)
        elif NEW_GAME.collidepoint(self._pointer):
            self._new_game(now)
        elif INSTRUCTIONS.collidepoint(self._pointer):
            self._showing_instructions = not self._showing_instructions
        elif grab := self._under_pointer():
            column, count = grab
            if rules.can_lift(self._columns[column], count):
                self._pick_up(column, count)
            else:
                self._refuse("those cards cannot be lifted")

    def _put_down(self, hand: Hand[Card, int], now: float) -> None:
        target = self._aimed_at(hand, DROP_ZONES)
        self._let_go(hand, now)
        if target == hand.source:
            return
        if reason := rules.objection(hand.cards, self._columns[target]):
            self._refuse(reason)
            return
        rules.move(self._columns[hand.source], len(hand.cards), self._columns[target])
        self._count_move(cheat=hand.cards[0].cheated)
        # Lifting a cheated card off a finished run completes the column that it leaves.
        for column in (hand.source, target):
            if rules.is_collapsed(self._columns[column]):
                self._schedule(now + GLIDE_SECONDS, partial(self._square_up, column))

    def _square_up(self, column: int, now: float) -> None:
        for depth in range(len(self._columns[column])):
            self._lift_off(column, depth, now, COLLAPSE_SECONDS)
        self._squared.add(column)
        self._schedule(now + COLLAPSE_SECONDS, partial(self._turn_down, column))

    def _turn_down(self, column: int, now: float) -> None:
        self._face_down.add(column)
        if len(self._face_down) == rules.SUITS:
            self._win(now)

    def _piles(self) -> Mapping[int, Column]:
        return dict(enumerate(self._columns))

    def _home(self, place: int, depth: int) -> Pixel:
        return DROP_ZONES[place].left, TOP + (0 if place in self._squared else ROW_PITCH * depth)

    def _face(self, card: Card, place: int, resting: bool) -> pygame.Surface:
        if place in self._face_down:
            return art.collapsed_pile()
        return art.card(card.rank, card.suit, card.cheated)

    def _scene(self, now: float) -> Iterator[Sprite]:
        if self._showing_instructions:
            yield Sprite.centred(art.instructions(), (480, 70))
        else:
            yield Sprite.centred(art.heading(), (480, 70))
        verb = "Hide" if self._showing_instructions else "Show"
        yield Sprite(art.button(f"Win count: {self.wins}", WIN_COUNT.size, DARK), WIN_COUNT.topleft)
        yield Sprite(art.button("New game", NEW_GAME.size), NEW_GAME.topleft)
        yield Sprite(art.button(f"{verb} instructions", INSTRUCTIONS.size), INSTRUCTIONS.topleft)
        for zone in DROP_ZONES.values():
            yield Sprite(art.empty_slot(), zone.topleft)
        yield from self._card_sprites(now)
        if self._hand and self.setup.habits.held == "stays":
            run = self._held_positions(self._hand)
            x, y = run[self._hand.cards[0]]
            size = art.CARD[0] + 4, art.CARD[1] + 4 + ROW_PITCH * (len(run) - 1)
            yield Sprite(art.frame(size), (x - 2, y - 2))
        if self._won:
            yield Sprite.centred(art.victory_banner(), (479, 270))
        yield Sprite(art.pointer(), self._pointer)
