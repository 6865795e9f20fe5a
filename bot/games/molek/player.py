"""Plays MOLEK-SYNTEZ solitaire: one click to pick up, one to put down."""

from collections import Counter
from collections.abc import Callable
from functools import partial

import numpy as np

from bot.games.molek import layout
from bot.games.molek.reader import MolekReader
from bot.games.playing import Action, Click, Gesture, Hopeless, Hover, Sight, Step
from bot.games.solitaire.player import SolitairePlayer
from calibration.geometry import Box, Point
from solver.molek import RANKS, Move, Position
from solver.molek.rules import CHEATED, COLLAPSED, COPIES, cards_of, fits
from solver.search import Solution

GRIP = Point(50, 8)
"""Where to take hold of a card: on its visible strip, with the pointer clear of every glyph."""
BESIDE_THE_COLUMNS = Point(140, 200)
BETWEEN_TWO_COLUMNS = Point(layout.card(0, 0).right + 5.5, layout.TOP + 8)
"""Bare table that no pop-up can cover without covering cards too."""
COLLAPSE_SECONDS = 1.5
POINTER_TIP = 5
"""So much of the pointer lies on one card's strip, which nothing else in a move touches."""
POINTER_SECONDS = 0.25
"""How long to look for the game's own pointer before doing without."""


def grip(column: int, row: int) -> Point:
    card = layout.card(column, row)
    return Point(card.left + GRIP.x, card.top + GRIP.y)


def pick_up(position: Position, move: Move) -> Point:
    return grip(move.source, len(cards_of(position.columns[move.source])) - move.cards)


def put_down(column: int, cards: str) -> Point:
    """Exactly where the card will rest, so that it has nowhere to glide."""
    return grip(column, len(cards_of(cards)))


def step_aside(after: Position, move: Move, following: Move) -> Point:
    """The next card to take or, if that has just been moved, a column that the move left alone."""
    if following.source != move.target or following.cards > move.cards:
        return pick_up(after, following)
    open_columns = {index for index, column in enumerate(after.columns) if column != COLLAPSED}
    return grip(min(open_columns - {move.source, move.target}), 0)


class MolekPlayer(SolitairePlayer[Position, Move]):
    area = layout.AREA
    new_game_button = layout.NEW_GAME
    reach = (Box.around([layout.card(0, 0), layout.card(5, layout.DEPTH - 1)]), layout.NEW_GAME)
    park = (Hover(BESIDE_THE_COLUMNS),)
    focus = (Click(BETWEEN_TWO_COLUMNS),)

    def __init__(self, reader: MolekReader, solve: Callable[[Position], Solution[Move]]) -> None:
        super().__init__(solve)
        self._reader = reader
        self._lately: tuple[Position, ...] = ()
        """The positions before and after the last move."""
        self._collapsing: set[int] = set()
        self._plays_during_collapse = True

    def next_step(self, position: Position, sight: Sight[Position]) -> Step[Position] | Hopeless:
        move = self._move_from(position)
        if isinstance(move, Hopeless):
            return move
        if move is None:
            wait = Action((), partial(self._shows, position.settled()), COLLAPSE_SECONDS)
            return Step("wait for a column to collapse", wait, is_move=False)
        after = position.play(move)
        self._lately = position, after
        collapses = {
            index
            for index, column in enumerate(after.columns)
            if column == COLLAPSED != position.columns[index]
        }
        self._collapsing |= collapses
        gestures: tuple[Gesture, ...] = (
            Click(pick_up(position, move)),
            Click(put_down(move.target, position.columns[move.target])),
        )
        result = partial(self._shows, after)
        # A card still in hand looks like one put down, until the pointer leaves it.
        if isinstance(following := self._move_from(after), Move):
            away = step_aside(after, move, following)
            gestures += (Hover(away),)
            result = partial(self._shows_from, away, after)
        animation = COLLAPSE_SECONDS if collapses else Action.animation
        return Step(position.describe(move), Action(gestures, result, animation))

    def failed(self, step: Step[Position], position: Position) -> None:
        if self._collapsing:  # perhaps this game takes no clicks until a collapse is over
            self._plays_during_collapse = False
        self._collapsing = set()

    def rescue(self, sight: Sight[Position], attempt: int) -> tuple[Gesture, ...]:
        """Put down a card in hand: all six columns are in plain view, yet the deck is short."""
        assert sight.placement
        seen = self._reader.columns_at(sight.image, sight.placement)
        columns = [column for column in seen if column is not None]
        if len(columns) < layout.COLUMNS or not (run := _missing_run(columns)):
            return ()
        places = self._places_for(run, columns)
        return Click(places[attempt // 2 % len(places)]), *self.park

    def _places_for(self, run: str, columns: list[str]) -> list[Point]:
        """Its own column if we know that, then bare table, then wherever the rules allow."""
        own = [
            index
            for known in self._lately
            for index, column in enumerate(columns)
            if cards_of(known.columns[index]) == column + run
        ]
        legal = [
            index
            for index, column in enumerate(columns)
            if not column or (column[-1] not in CHEATED + COLLAPSED and fits(run[0], column[-1]))
        ]
        places = [put_down(index, columns[index]) for index in own[:1] + legal]
        places.insert(len(own[:1]), BETWEEN_TWO_COLUMNS)
        return places

    def _shows(
        self, expected: Position, _: Sight[Position], now: Sight[Position]
    ) -> Position | None:
        if now.position == expected:
            self._collapsing = set()
            return expected
        # A win must be seen whole. Before that, five columns can be checked while one collapses.
        if expected.is_won or not (self._collapsing and self._plays_during_collapse):
            return None
        if not (now.board_in_view and now.placement):
            return None
        seen = self._reader.columns_at(now.image, now.placement)
        agree = all(
            column == due or (column is None and index in self._collapsing)
            for index, (column, due) in enumerate(zip(seen, expected.columns, strict=True))
        )
        return expected if agree else None

    def _shows_from(
        self, pointer: Point, expected: Position, before: Sight[Position], now: Sight[Position]
    ) -> Position | None:
        """As `_shows`, in a frame that the game drew after our pointer reached this place."""
        if not (before.placement and now.placement):
            return None
        tip = Box(*pointer, POINTER_TIP, POINTER_TIP)
        arrived = not np.array_equal(before.crop(tip), now.crop(tip))
        if arrived or now.time - before.time > POINTER_SECONDS:
            return self._shows(expected, before, now)
        return None


def _missing_run(columns: list[str]) -> str:
    """The cards that the deck lacks, highest first, if one hand could be holding them."""
    seen = Counter("".join(columns).replace(COLLAPSED, RANKS))
    run = "".join(rank * (COPIES - seen[rank]) for rank in reversed(RANKS))
    return run if run in RANKS[::-1] else ""
