"""What the card tables share: the deal, cards in the hand, and cards gliding home."""

import math
from abc import abstractmethod
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, Generic, NamedTuple, TypeVar

import pygame

from bot.practice.drawing import Pixel, Sprite
from bot.practice.game import PracticeGame, Report, Setup, report_nothing

DEAL_SECONDS = 1.5
DEALT_CARD_SECONDS = 0.25
GLIDE_SECONDS = 0.1

Card = TypeVar("Card", bound=Hashable)
Place = TypeVar("Place", bound=Hashable)


def check_deck(found: Iterable[str], deck: Iterable[str]) -> None:
    """Raise ValueError, naming the miscounted cards, unless `found` is exactly `deck`."""
    have, need = Counter(found), Counter(deck)
    faults = [
        f"{have[card]} of {card} instead of {need[card]}"
        for card in need | have
        if have[card] != need[card]
    ]
    if faults:
        raise ValueError(f"that is not a full deck: {', '.join(faults)}")


class Glide(NamedTuple):
    origin: Pixel
    start: float
    end: float

    def position(self, home: Pixel, now: float) -> Pixel:
        left = min(1, (self.end - now) / (self.end - self.start)) ** 2
        x, y = pygame.Vector2(home).lerp(self.origin, left)
        return round(x), round(y)


@dataclass(frozen=True)
class Hand(Generic[Card, Place]):
    """Cards picked up. For the rules they stay at `source` until they are put down."""

    source: Place
    cards: Sequence[Card]
    grabbed_at: Pixel


class PracticeTable(PracticeGame, Generic[Card, Place]):
    """The rules say where each card belongs; the table shows it on its way there."""

    card_size: ClassVar[Pixel]
    deck_at: ClassVar[Pixel]

    def __init__(self, setup: Setup, report: Report = report_nothing) -> None:
        super().__init__(setup, report)
        self._hand: Hand[Card, Place] | None = None
        self._glides: dict[Card, Glide] = {}
        self._busy_until = float("-inf")
        self._won = False
        self._moves = 0
        self._showing_instructions = False

    @property
    @abstractmethod
    def board(self) -> str:
        """The position, for tests to compare with what was read from the picture."""

    @abstractmethod
    def _shuffle(self) -> None:
        """Replace the position with a fresh deal."""

    @abstractmethod
    def _piles(self) -> Mapping[Place, Sequence[Card]]:
        """Every pile, from its buried card to its exposed one."""

    @abstractmethod
    def _home(self, place: Place, depth: int) -> Pixel:
        """The corner of a card that has `depth` others under it."""

    @abstractmethod
    def _face(self, card: Card, place: Place, resting: bool) -> pygame.Surface: ...

    def _begin(self, now: float) -> None:
        self.report("deal", board=self.board)
        if self.setup.board is None:
            self._deal_out(now)

    def _new_game(self, now: float) -> None:
        if not self._won:
            self.report("loss", board=self.board)
        self._won = False
        self._moves = 0
        self._glides.clear()
        self._agenda.clear()
        self._shuffle()
        self.report("deal", board=self.board)
        self._deal_out(now)

    def _deal_out(self, now: float) -> None:
        """Fly the cards in from the deck, row by row."""
        columns = filter(None, self._piles().values())
        cards = [card for row in zip(*columns, strict=True) for card in row]
        interval = (DEAL_SECONDS - DEALT_CARD_SECONDS) / (len(cards) - 1)
        for turn, card in enumerate(cards):
            start = now + turn * interval
            self._glides[card] = Glide(self.deck_at, start, start + DEALT_CARD_SECONDS)
        self._busy_until = now + DEAL_SECONDS

    def _count_move(self, **fields: object) -> None:
        self._moves += 1
        self.report("move", **fields, board=self.board)

    def _refuse(self, reason: str) -> None:
        self.report("illegal", reason=reason, board=self.board)

    def _is_busy(self, now: float) -> bool:
        gliding = self.setup.habits.busy and any(now < glide.end for glide in self._glides.values())
        return gliding or now < self._busy_until

    def _win(self, now: float) -> None:
        self._won = True
        self._busy_until = now + self.setup.habits.celebration
        self._count_win(moves=self._moves)

    def _under_pointer(self) -> tuple[Place, int] | None:
        """The pile pointed at, and how many cards a grab there would lift."""
        for place, pile in self._piles().items():
            for depth in reversed(range(len(pile))):
                if pygame.Rect(self._home(place, depth), self.card_size).collidepoint(
                    self._pointer
                ):
                    return place, len(pile) - depth
        return None

    def _pick_up(self, place: Place, count: int) -> None:
        pile, grip = self._piles()[place], self._pointer
        if self.setup.habits.held == "centred":
            grip = pygame.Rect(self._home(place, len(pile) - count), self.card_size).center
        self._hand = Hand(place, pile[-count:], grip)

    def _aimed_at(self, hand: Hand[Card, Place], zones: Mapping[Place, pygame.Rect]) -> Place:
        """The zone under the pointer, else the one most under the held card, else its source."""
        card = pygame.Rect(self._held_positions(hand)[hand.cards[0]], self.card_size)

        def claim(place: Place) -> tuple[bool, int]:
            overlap = zones[place].clip(card)
            return zones[place].collidepoint(self._pointer), overlap.width * overlap.height

        best = max(zones, key=claim)
        return best if any(claim(best)) else hand.source

    def _let_go(self, hand: Hand[Card, Place], now: float) -> None:
        """Send the held cards home. Call it before the rules move them."""
        for card, position in self._held_positions(hand).items():
            self._glides[card] = Glide(position, now, now + GLIDE_SECONDS)
        self._hand = None

    def _lift_off(self, place: Place, depth: int, now: float, seconds: float) -> None:
        """Start a card gliding from where it lies. Call it before its home changes."""
        card = self._piles()[place][depth]
        self._glides[card] = Glide(self._home(place, depth), now, now + seconds)

    def _held_positions(self, hand: Hand[Card, Place]) -> dict[Card, Pixel]:
        dx, dy = self._pointer[0] - hand.grabbed_at[0], self._pointer[1] - hand.grabbed_at[1]
        if self.setup.habits.held == "stays":
            dx = dy = 0
        pile = self._piles()[hand.source]
        homes = {card: self._home(hand.source, pile.index(card)) for card in hand.cards}
        return {card: (x + dx, y + dy) for card, (x, y) in homes.items()}

    def _card_sprites(self, now: float) -> Iterator[Sprite]:
        """Resting cards, then gliding ones, then the hand."""
        held = self._held_positions(self._hand) if self._hand else {}
        gliding, in_hand = [], []
        for place, pile in self._piles().items():
            for depth, card in enumerate(pile):
                home, glide = self._home(place, depth), self._glides.get(card)
                if card in held:
                    in_hand.append(Sprite(self._face(card, place, resting=False), held[card]))
                elif glide is None or now >= glide.end:
                    yield Sprite(self._face(card, place, resting=True), home)
                elif now >= glide.start:
                    face = self._face(card, place, resting=False)
                    gliding.append(Sprite(face, glide.position(home, now)))
        yield from gliding
        yield from in_hand


# A card table on which cards are dragged, and buttons must be held for a moment.


HOLD_SECONDS = 0.03
"""How long a button must stay down: two frames."""
SLIP_DISTANCE = 60
"""How far a drag gets before it is lost, if it is to be."""


class DragTable(PracticeTable[Card, Place]):
    cloth: pygame.Rect
    """Where cards can be picked up."""
    drop_zones: Mapping[Place, pygame.Rect]

    _button_down_since: float | None = None
    _may_slip = False

    @abstractmethod
    def _can_lift(self, place: Place, count: int) -> bool: ...

    @abstractmethod
    def _drop(self, hand: Hand[Card, Place], target: Place, now: float) -> None:
        """Move the cards to another pile, or refuse them."""

    @abstractmethod
    def _push_button(self, now: float) -> None:
        """Act on the button under the pointer, if there is one."""

    def _pressed(self, now: float) -> None:
        if self._is_busy(now) or self._hand:
            return
        grab = self._under_pointer()
        # A very long column reaches over the buttons, which must still work.
        if grab is None or not self.cloth.collidepoint(self._pointer):
            self._button_down_since = now
            self._schedule(now + HOLD_SECONDS, partial(self._push_if_held, now))
        elif self._can_lift(*grab):
            self._pick_up(*grab)
            self._may_slip = True
        else:
            self._refuse("those cards cannot be lifted")

    def _pointed(self, now: float) -> None:
        hand = self._hand
        if hand and self._may_slip and math.dist(hand.grabbed_at, self._pointer) > SLIP_DISTANCE:
            self._may_slip = False
            if self._loses("drag"):
                self._let_go(hand, now)

    def _released(self, now: float) -> None:
        self._button_down_since = None
        if hand := self._hand:
            target = self._aimed_at(hand, self.drop_zones)
            self._let_go(hand, now)
            if target != hand.source:
                self._drop(hand, target, now)

    def _push_if_held(self, since: float, now: float) -> None:
        if self._button_down_since == since:
            self._push_button(now)
