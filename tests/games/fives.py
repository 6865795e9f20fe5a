"""A card game that we do not ship, added by the steps in docs/architecture.md.

There are four columns, and four each of 1 to 5. A click takes a column's last card, and another
puts it on any column. The game is won when all four columns end in the same number.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import permutations
from typing import NamedTuple

import pygame

from bot.games.solitaire.game import Solitaire
from bot.games.solitaire.mover import Transfer
from bot.games.solitaire.player import SolitairePlayer
from bot.practice.canvas import Sprite, blank, stamp
from bot.practice.cards import PracticeTable
from bot.practice.pen import lettering
from bot.vision.cards.reader import CardReader
from calibration.geometry import Box
from calibration.layout import card_places
from calibration.skin import NEW_GAME, Skin
from calibration.table import INK, PAPER, TABLE, CardTable, Face
from solver import drawing
from solver.search import ONE_MOVE, Effort, Rules, Solution, Status, search
from templates.cards import glyphs_for

DECK = "12345" * 4
FIRST_CARD, BUTTON = Box(160, 50, 100, 140), Box(600, 540, 160, 36)
CLOTH, WHITE = (30, 60, 110), (245, 240, 225)

# Step 1: the solver


class Move(NamedTuple):
    source: int
    target: int

    def as_json(self):
        return {"from": self.source + 1, "to": self.target + 1}


@dataclass(frozen=True)
class Position:
    columns: tuple[str, ...]

    def __str__(self):
        return " ".join(column or "-" for column in self.columns)

    @property
    def is_won(self):
        return distance(self) == 0

    def settled(self):
        return self

    def moves(self):
        return [Move(*pair) for pair in permutations(range(4), 2) if self.columns[pair[0]]]

    def play(self, move):
        columns = list(self.columns)
        columns[move.target] += columns[move.source][-1]
        columns[move.source] = columns[move.source][:-1]
        return Position(tuple(columns))

    def describe(self, move):
        return f"Move from column {move.source + 1} to column {move.target + 1}"

    def draw(self, before=None):
        return drawing.draw(self.columns, before and before.columns, 4)


def distance(position):
    return ONE_MOVE * (4 - max(Counter(filter(None, (c[-1:] for c in position.columns))).values()))


def parse(text):
    return Position(tuple(column.strip("-") for column in text.split()))


def deal(rng):
    cards = "".join(rng.sample(DECK, len(DECK)))
    return Position(tuple(cards[column::4] for column in range(4)))


def solve(position):
    def successors(state, ceiling):
        return ((distance(after), after) for after in map(state.play, state.moves()))

    if position.is_won:
        return Solution(Status.SOLVED)
    rules = Rules(lambda each: each, successors, lambda each, _: each.moves(), Position.play)
    return search(position, rules, Effort(width=50, polish=50, memory=10**5, budget=10**5))


# Step 2: the table, the reader, the player and the game

FIVES = CardTable("fives", 4, {n: Face(4, n) for n in DECK}, spellings={n: n for n in DECK})


class FivesReader(CardReader):
    table = FIVES
    editions = (
        Skin(
            "fives",
            glyphs_for(FIVES.spellings),
            {TABLE: [CLOTH], PAPER: [WHITE], INK: [(0, 0, 0)]},
            places={**card_places(FIRST_CARD, 4, 140, 34, Box(4, 3, 28, 28)), NEW_GAME: BUTTON},
        ),
    )
    parse = staticmethod(parse)

    def deck_in_sight(self, piles):
        return Counter(DECK)

    def position(self, piles):
        return Position(tuple(map("".join, piles.values())))

    def piles_of(self, position):
        return dict(zip(self.layout.column_names, map(tuple, position.columns), strict=True))


class FivesPlayer(SolitairePlayer):
    _solve = staticmethod(solve)

    def _action(self, move):
        return Transfer(f"column{move.source + 1}", f"column{move.target + 1}")


class Fives(Solitaire):
    name, title = "fives", "Fives"
    parse, deal, solve = map(staticmethod, (parse, deal, solve))

    def split(self, text, left_out=None):
        return enumerate(text.splitlines(), 1)

    def reader(self, profile):
        return FivesReader(profile)

    def player(self, reader):
        return FivesPlayer(reader)

    def practice(self, setup, report):
        return FivesTable(setup, report)


# Step 3: the practice game


@cache
def panel(size, colour, text="", ink="black", at=None):
    image = blank(size)
    image.fill(colour)
    pygame.draw.rect(image, "grey40", image.get_rect(), 1)
    if text:
        stamp(image, lettering(text, 30, ink), at or image.get_rect().center)
    return image


class FivesTable(PracticeTable):
    """A card is its number, and its place in the deck."""

    title, size, card_size, deck_at = "Fives", (800, 600), FIRST_CARD[2:], (350, 600)

    def __init__(self, setup, report):
        super().__init__(setup, report)
        self._shuffle()

    @property
    def board(self):
        return " ".join("".join(n for n, _ in column) or "-" for column in self._columns)

    def _shuffle(self):
        cards = self._shuffler.sample([*zip(DECK, range(20), strict=True)], 20)
        self._columns = [cards[column::4] for column in range(4)]

    def _piles(self):
        return dict(enumerate(self._columns))

    def _home(self, place, depth):
        return FIRST_CARD.left + 140 * place, FIRST_CARD.top + 34 * depth

    def _face(self, card, place, resting):
        return panel(self.card_size, WHITE, card[0], at=(18, 18))

    def _pressed(self, now):
        if hand := self._hand:
            self._let_go(hand, now)
            target = (self._pointer[0] - FIRST_CARD.left) // 140
            self._columns[target].append(self._columns[hand.source].pop())
            if all(self._columns) and len({column[-1][0] for column in self._columns}) == 1:
                self._win(now)
        elif pygame.Rect(BUTTON).collidepoint(self._pointer):
            self._new_game(now)
        elif grab := self._under_pointer():
            self._pick_up(grab[0], 1)

    def _scene(self, now):
        yield Sprite(panel(self.size, CLOTH), (0, 0))
        yield Sprite(panel(BUTTON[2:], "black", "New game", "white"), BUTTON[:2])
        yield from self._card_sprites(now)
