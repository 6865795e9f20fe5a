"""The edition being played: where to point, what its piles show, and what has been learnt of it."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Generic

from bot.games.gestures import Hover
from bot.games.playing import Sight
from bot.games.solitaire.early_presses import After, EarlyPresses
from bot.games.solitaire.game import TableT
from bot.games.solitaire.manner import Manner
from bot.vision.cards.piles import Names
from bot.vision.cards.reader import CardReader
from calibration.geometry import Box, Point
from calibration.layout import Layout
from calibration.skin import Trait


class Edition(Generic[TableT]):
    def __init__(self, reader: CardReader[TableT], *, draws_pointer: bool) -> None:
        self.reader = reader
        self.park = Hover(self.beside_columns if draws_pointer else self.bare_table)
        """A pointer that shows in captures is wider than the gap between two columns."""
        self.manner = Manner.of(reader.skin.manner)
        self.early_presses = EarlyPresses(after for after in After if getattr(self.manner, after))
        self.animation = After.DEAL, -math.inf
        """What the game last set going, and when it ends: never, if only a look can tell."""

    @property
    def layout(self) -> Layout:
        return self.reader.layout

    @property
    def gap(self) -> Box:
        """Bare table, between the first two columns."""
        first, second = self.layout.card(0, 0), self.layout.card(1, 0)
        return Box(first.right, first.top, second.left - first.right, first.height)

    @property
    def bare_table(self) -> Point:
        """Where a click does nothing, and no pop-up can lie without covering cards too."""
        return Point(self.gap.centre.x, self.grip(self.gap).y)

    @property
    def beside_columns(self) -> Point:
        """Where a card in hand hides no other. Nothing is known to be safe to click there."""
        return self.grip(self.layout.card(0, 2).moved(-self.layout.column_pitch, 0))

    def grip(self, card: Box) -> Point:
        """The middle of a card's strip, where the pointer hides no glyph."""
        return Point(card.centre.x, card.top + self.layout.row_pitch / 2)

    def columns(self, sight: Sight[TableT], leave_out: Iterable[int] = ()) -> list[Names | None]:
        """Each column on its own; None for one that is covered, moving or left out."""
        names = self.layout.column_names
        unread = [names[index] for index in leave_out]
        piles = sight.placement and self.reader.piles_at(sight.image, sight.placement, unread)
        return [(piles or {}).get(name) for name in names]

    def agrees(self, sight: Sight[TableT], expected: TableT) -> bool:
        """Whether a sight at rest shows this position, but for looks that the reader now learns."""
        if sight.placement is None:
            return False
        studied = self.reader.study(sight.image, sight.placement, expected)
        return studied or sight.position == expected

    def win_count(self, sight: Sight[TableT]) -> int | None:
        return self.reader.win_count(sight.image, sight.placement) if sight.placement else None

    def counts_a_win(self, start: Sight[TableT], now: Sight[TableT]) -> bool:
        """The counter shows a win long before the cards have stopped celebrating it."""
        count = self.win_count(start)
        return count is not None and self.win_count(now) == count + 1

    def note_press(self, after: After | None, *, missed: bool) -> None:
        self.early_presses.note(after, missed=missed)
        if after:
            self.learn(**{after.value: self.early_presses.are_ignored(after)})

    def learn(self, **traits: Trait) -> None:
        """Act on these fields of `Manner` from now on, and have them kept in the profile."""
        skin = self.reader.skin
        kept = {name: round(v, 3) if isinstance(v, float) else v for name, v in traits.items()}
        if not kept.items() <= skin.manner.items():
            self.reader.adopt(replace(skin, manner={**skin.manner, **kept}))
            self.manner = Manner.of(self.reader.skin.manner)
