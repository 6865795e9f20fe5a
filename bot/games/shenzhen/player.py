"""Plays SHENZHEN I/O solitaire: cards are dragged, and buttons need a held press."""

from collections.abc import Callable, Iterator
from functools import partial

from bot.games.playing import Action, Click, Drag, Gesture, Hopeless, Hover, LetGo, Sight, Step
from bot.games.shenzhen import layout
from bot.games.solitaire.player import SolitairePlayer
from calibration.geometry import Box, Point
from solver.search import Solution
from solver.shenzhen import Collect, Move, Place, Position
from solver.shenzhen.cards import FLOWER, name, rank

GRIP = Point(60, 15)
"""Where to take hold of a card: on its visible strip, clear of the glyph."""
BARE_FELT = Point(layout.FLOWER.right + 36, layout.FLOWER.centre.y)
BUTTON_HOLD = 0.12
SECONDS_A_CARD = 0.6
"""More than the game is known to take over each card that it moves by itself."""
LANDING_SECONDS = 0.04


def grip(card: Box) -> Point:
    return Point(card.left + GRIP.x, card.top + GRIP.y)


def card_at(position: Position, place: Place, from_end: int) -> Box:
    """The card so many from a column's exposed end, where 0 is the next card to land there."""
    if place.kind == "column":
        return layout.card(place.index, len(position.columns[place.index]) - from_end)
    return layout.cell(place.index) if place.kind == "cell" else layout.foundation(place.index)


def gesture(position: Position, move: Move) -> Gesture:
    if isinstance(move, Collect):
        return Click(layout.button(move.suit).centre, BUTTON_HOLD)
    start, end = card_at(position, move.source, move.cards), card_at(position, move.target, 0)
    return Drag(grip(start), grip(end))


class ShenzhenPlayer(SolitairePlayer[Position, Move]):
    area = layout.AREA
    new_game_button = layout.NEW_GAME
    reach = (
        Box.around([layout.cell(0), layout.card(layout.COLUMNS - 1, 9)]),
        Box(*layout.NEW_GAME.centre, 0, 0).grown(4),
    )

    def __init__(self, solve: Callable[[Position], Solution[Move]]) -> None:
        super().__init__(solve)
        self._waited_at: Position | None = None

    def next_step(self, position: Position, sight: Sight[Position]) -> Step[Position] | Hopeless:
        move = self._move_from(position)
        if isinstance(move, Hopeless):
            return move
        if move is None:
            return self._send_up(position)
        action = _expecting((gesture(position, move),), position, position.play(move))
        return Step(position.describe(move), action)

    def failed(self, step: Step[Position], position: Position) -> None:
        self._waited_at = position

    def rescue(self, sight: Sight[Position], attempt: int) -> tuple[Gesture, ...]:
        """The pointer may hide a glyph, or hold a card, which falls back if let go on the felt."""
        return (Hover(BARE_FELT), LetGo()) if sight.board_in_view and attempt == 0 else ()

    def _send_up(self, position: Position) -> Step[Position]:
        """Wait for the automatic cards. If this game leaves one lying, carry it up."""
        settled = position.settled()
        if position != self._waited_at:
            wait = _expecting((), position, settled)
            return Step("wait for the automatic cards", wait, is_move=False)
        source, card, slot = next(_due(position, settled))

        def gone(_: Sight[Position], now: Sight[Position]) -> Position | None:
            return now.position if now.position and card not in _in_play(now.position) else None

        drag = Drag(grip(card_at(position, source, 1)), grip(slot))
        return Step(f"Send up the {name(card)}", Action((drag,), gone, 2.0))


def _expecting(
    gestures: tuple[Gesture, ...], before: Position, after: Position
) -> Action[Position]:
    flights = len(_in_play(before)) - len(_in_play(after))
    return Action(
        gestures,
        partial(_shows, after),
        animation=(1 + flights) * SECONDS_A_CARD,
        response=0.7,
        tail=LANDING_SECONDS if flights else 0.0,
    )


def _shows(expected: Position, _: Sight[Position], now: Sight[Position]) -> Position | None:
    """Which slot a suit takes, and which cell its dragons, is the screen's to say."""
    seen = now.position
    agree = (
        seen
        and seen.columns == expected.columns
        and sorted(seen.cells) == sorted(expected.cells)
        and sorted(seen.foundations) == sorted(expected.foundations)
    )
    return seen if agree else None


def _in_play(position: Position) -> list[str]:
    return [card for pile in (*position.columns, position.cells) for card in pile if len(card) > 1]


def _due(position: Position, settled: Position) -> Iterator[tuple[Place, str, Box]]:
    """The exposed cards that ought to have gone up by themselves, and where each belongs."""
    tops = {Place("column", i): pile[-1] for i, pile in enumerate(position.columns) if pile}
    tops |= {Place("cell", i): card for i, card in enumerate(position.cells)}
    leaving = set(_in_play(position)) - set(_in_play(settled))
    for place, card in tops.items():
        if card == FLOWER:
            yield place, card, layout.FLOWER
        elif card in leaving:
            below = f"{card[0]}{rank(card) - 1}" if rank(card) > 1 else ""
            if below in position.foundations:
                yield place, card, layout.foundation(position.foundations.index(below))
