"""The edition being played: where to point, what its piles show, and what has been learnt of it."""

from dataclasses import replace
from typing import Generic

import numpy as np

from bot.games.playing import Hover, Sight
from bot.games.solitaire.game import CardsT
from bot.vision.cards.piles import BACK, Names, first_sight
from bot.vision.cards.reader import CardReader
from calibration.skin import Trait
from calibration.table import Layout
from templates.geometry import Box, Point
from templates.pixels import differ


class Edition(Generic[CardsT]):
    def __init__(self, reader: CardReader[CardsT]) -> None:
        self.reader = reader
        self._last_shown: Sight[CardsT] | None = None
        self._buttons = {name: name for name in reader.table.buttons}
        """For each button, the place that has lately done its job, by the skin's name for that."""

    @property
    def layout(self) -> Layout:
        return self.reader.layout

    @property
    def gap(self) -> Box:
        """Bare table, between the first cards of the first two columns."""
        first, second = self.layout.card(0, 0), self.layout.card(1, 0)
        return Box(first.right, first.top, second.left - first.right, first.height)

    @property
    def bare_table(self) -> Point:
        """Where a click does nothing, and no pop-up can lie without covering cards too."""
        return self.grip(self.gap)

    @property
    def park(self) -> Hover:
        """Beside the columns, where a card in hand hides no other. It is not safe to click."""
        return Hover(self.grip(self.layout.card(0, 2).moved(-self.layout.column_pitch, 0)))

    def grip(self, card: Box) -> Point:
        """The middle of a card's strip, where the pointer hides no glyph."""
        return Point(card.centre.x, card.top + self.layout.row_pitch / 2)

    def card(self, sight: Sight[CardsT], pile: str, from_end: int) -> Box:
        """A card's box. `from_end` is 1 for the exposed card, and 0 for the next to land."""
        assert sight.position and sight.placement
        if pile not in self.layout.column_names:
            return self.layout.slot(pile)
        row = max(len(self.reader.piles_of(sight.position)[pile]) - from_end, 0)
        seen = self.reader.cut(sight.image, sight.placement)[1][pile].cards
        gaps = np.diff([card.box.top for card in seen])
        pitch = float(gaps.mean()) if gaps.size else self.layout.row_pitch
        return self.layout.slot(pile).moved(0, row * pitch)

    def piles(self, sight: Sight[CardsT]) -> dict[str, Names | None]:
        """Each pile on its own; None for one that is covered or moving."""
        return self.reader.piles_at(sight.image, sight.placement) if sight.placement else {}

    def shows(self, sight: Sight[CardsT], expected: CardsT) -> bool:
        """Whether a sight shows this position. The reader may learn new art from it."""
        is_read = sight.position == expected
        if not (sight.placement and (is_read or sight.at_rest)):
            return is_read
        # A pile that is still turning down may read as a back, and must not be learnt as one.
        earlier, self._last_shown = self._last_shown, sight
        moving = []
        if not sight.at_rest:
            if earlier is None or earlier.position == expected:
                return True
            for pile, names in self.reader.piles_of(expected).items():
                slot = self.layout.get(pile)
                if slot and names == BACK and differ(earlier.crop(slot), sight.crop(slot)):
                    moving.append(pile)
        shown = self.reader.learn_appearances(sight.image, sight.placement, expected, moving)
        return shown or is_read

    def counts_a_win(self, start: Sight[CardsT], now: Sight[CardsT]) -> bool:
        """The counter shows a win long before the cards have stopped celebrating it."""
        count = self.reader.win_count
        old, new = (each.placement and count(each.image, each.placement) for each in (start, now))
        return isinstance(old, int) and new == old + 1

    def button(self, name: str, failures: int) -> str:
        """The place to press for a button. If its own does nothing twice, the others take turns."""
        own = self._buttons[name]
        turns = [own, own, *(place for place in self._buttons if place != own)]
        return turns[failures % len(turns)]

    def note_button(self, name: str, place: str) -> None:
        """A place has done this button's job. That is kept once the new order has worked again."""
        skin, buttons = self.reader.skin, self._buttons
        if buttons[name] != place:
            other = next(each for each in buttons if buttons[each] == place)
            buttons[name], buttons[other] = place, buttons[name]
        elif place != name or name in skin.guesses:
            places = {**skin.places, **{each: skin.places[at] for each, at in buttons.items()}}
            self.reader.adopt(replace(skin, places=places, guesses=skin.guesses - {name}))
            self._buttons = {each: each for each in buttons}

    def check_slots(self, sight: Sight[CardsT], is_cell_dead: bool) -> bool:
        """Confirm or correct a guess at which slots are the cells. Returns whether it was wrong."""
        reader, pairs = self.reader, self.reader.table.lookalikes
        if not (sight.placement and (old := reader.skin).guesses & pairs.keys()):
            return False
        piles = reader.cut(sight.image, sight.placement)[1]
        is_clear = all(piles[name].is_certain for pair in pairs.items() for name in pair)
        skin = reader.with_slots_checked(old, first_sight(piles)) if is_clear else old
        skin = old.with_exchanged(pairs) if is_cell_dead and skin is old else skin
        if skin is not old:
            reader.adopt(skin)
        return skin.places != old.places

    def habit(self, name: str) -> Trait | None:
        """As the profile has it, or else the shipped edition."""
        return {**self.reader.editions[0].habits, **self.reader.skin.habits}.get(name)

    def remember(self, **habits: Trait) -> None:
        """Have these kept in the profile."""
        skin = self.reader.skin
        if not habits.items() <= skin.habits.items():
            self.reader.adopt(replace(skin, habits={**skin.habits, **habits}))
