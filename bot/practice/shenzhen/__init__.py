"""The SHENZHEN I/O table: cards are dragged, buttons are held, and safe cards go up unasked."""

import math
from collections.abc import Iterator, Mapping

import pygame

from bot.practice.cards import GLIDE_SECONDS, DragTable, Hand
from bot.practice.drawing import Pixel, Sprite
from bot.practice.game import Report, Setup, report_nothing
from bot.practice.shenzhen import art, rules
from bot.practice.shenzhen.rules import FLOWER_SLOT, PLACES, Card, Place

AUTOMATIC_SECONDS = 0.15
COLLECT_SECONDS = 0.25
LINGER_SECONDS = 0.1
FALL_SPEED, FALL_GAP = 1500, 0.05
"""After a win the cards leave the table: pixels a second, and seconds from one to the next."""
DROP_ZONES = {place: art.drop_zone(place) for place in PLACES}


class Table(DragTable[Card, Place]):
    title = "Charlatan practice: SHENZHEN I/O solitaire"
    size = art.SIZE
    card_size = art.CARD
    deck_at = art.slot(FLOWER_SLOT).topleft
    cloth = art.FELT
    drop_zones = DROP_ZONES

    def __init__(self, setup: Setup, report: Report = report_nothing) -> None:
        super().__init__(setup, report)
        board = rules.deal(self._shuffler) if setup.board is None else setup.board
        self._position = rules.parse(board)
        self._won = self._position.is_won()
        self._falling_since = math.inf

    @property
    def board(self) -> str:
        return rules.write(self._position)

    def _shuffle(self) -> None:
        self._falling_since = math.inf
        self._position = rules.parse(rules.deal(self._shuffler))

    def _begin(self, now: float) -> None:
        super()._begin(now)
        self._settle_at(max(now, self._busy_until))

    def _new_game(self, now: float) -> None:
        super()._new_game(now)
        self._settle_at(self._busy_until)

    def _can_lift(self, place: Place, count: int) -> bool:
        return self._position.can_lift(place, count)

    def _drop(self, hand: Hand[Card, Place], target: Place, now: float) -> None:
        if not self._position.accepts(target, hand.cards):
            self._refuse(f"{hand.cards[0].name} does not go on {target.kind} {target.slot + 1}")
            return
        self._position.move(hand.source, len(hand.cards), target)
        self._count_move()
        self._settle_at(now + GLIDE_SECONDS)

    def _push_button(self, now: float) -> None:
        if art.NEW_GAME.collidepoint(self._pointer):
            self._new_game(now)
        elif art.INSTRUCTIONS.collidepoint(self._pointer):
            self._showing_instructions = not self._showing_instructions
        elif suit := art.dragon_button_at(self._pointer):
            self._collect_dragons(suit, now)

    def _collect_dragons(self, suit: str, now: float) -> None:
        if not (move := self._position.dragon_move(suit)):
            self._refuse("those dragons cannot be collected")
            return
        sources, cell = move
        for source in sources:
            self._lift_off(source, len(self._piles()[source]) - 1, now, COLLECT_SECONDS)
        for source in sources:
            self._position.move(source, 1, cell)
        self._count_move(dragons=suit)
        self._busy_until = now + COLLECT_SECONDS
        self._settle_at(self._busy_until)

    def _automatic_move(self) -> tuple[Place, Place] | None:
        return self._position.automatic_move(self.setup.habits.automatic)

    def _settle_at(self, when: float) -> None:
        """If the table has something of its own to do, ignore input until it does so."""
        if not self._won and (self._automatic_move() or self._position.is_won()):
            self._busy_until = when
            self._schedule(when, self._settle)

    def _settle(self, now: float) -> None:
        if not (move := self._automatic_move()):
            self._win(now)
            self._falling_since = now + LINGER_SECONDS
            return
        source, target = move
        self._lift_off(source, len(self._piles()[source]) - 1, now, AUTOMATIC_SECONDS)
        self._position.move(source, 1, target)
        self._busy_until = now + AUTOMATIC_SECONDS
        self._settle_at(self._busy_until)

    def _piles(self) -> Mapping[Place, list[Card]]:
        return self._position.piles

    def _home(self, place: Place, depth: int) -> Pixel:
        return art.home(place, depth)

    def _face(self, card: Card, place: Place, resting: bool) -> pygame.Surface:
        face_down = resting and self._position.is_blocked(place)
        return art.back() if face_down else art.face(card.name)

    def _button_state(self, suit: str, now: float) -> art.ButtonState:
        if self._position.is_collected(suit):
            return "used"
        ready = now >= self._busy_until and self._position.dragon_move(suit)
        return "ready" if ready else "waiting"

    def _falling_sprites(self, now: float) -> Iterator[Sprite]:
        for place, pile in self._piles().items():
            for depth, card in enumerate(pile):
                x, y = self._home(place, depth)
                seconds = now - self._falling_since - FALL_GAP * (len(pile) - 1 - depth)
                y += round(FALL_SPEED * max(seconds, 0))
                if y < self.size[1]:
                    yield Sprite(self._face(card, place, resting=True), (x, y))

    def _scene(self, now: float) -> Iterator[Sprite]:
        yield Sprite(art.background(), (0, 0))
        yield Sprite(art.win_count(self.wins), art.WIN_COUNT.topleft)
        for suit, centre in art.DRAGON_BUTTONS.items():
            yield Sprite.centred(art.dragon_button(suit, self._button_state(suit, now)), centre)
        falling = now > self._falling_since
        yield from self._falling_sprites(now) if falling else self._card_sprites(now)
        if self._showing_instructions:
            yield Sprite.centred(art.instructions(), art.NOTICE)
