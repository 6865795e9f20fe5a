"""A card table, whatever its art: what it holds, and where its piles lie."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from templates.geometry import Box

# Where a card table's piles lie, as its skin records it.


COLUMN = "column"
STRIP = "strip"
"""What shows of the first column's first card when another lies on it."""
GLYPH = "glyph"
"""The part of that strip which names the card, with some bare paper round it."""
SIGN = "sign"
"""Where a card with nothing in the glyph's place shows what it is, in editions that have such."""
COUNTER = "counter"
"""The game's own count of wins."""
LANDMARKS = ("landmark1", "landmark2")
"""Two framed patches of the table's colour, far apart. They place a table under a banner."""

DEEPEST_COLUMN = 15
"""Cards in a column, unless a game's table says otherwise."""


def card_places(
    first: Box, columns: int, column_pitch: float, row_pitch: float, glyph: Box
) -> dict[str, Box]:
    """The places of evenly spaced columns. `glyph` is measured from a card's corner.

    >>> Layout(card_places(Box(0, 0, 70, 90), 6, 80, 16, Box(2, 2, 14, 12))).card(1, 2)
    Box(left=80, top=32, width=70, height=90)
    """
    places = {f"{COLUMN}{n + 1}": first.moved(n * column_pitch, 0) for n in range(columns)}
    strip = first._replace(height=row_pitch)
    return places | {STRIP: strip, GLYPH: glyph.moved(first.left, first.top)}


@dataclass(frozen=True, eq=False)
class Layout:
    """A skin's places, in board units. Columns and rows count from 0."""

    places: Mapping[str, Box]
    deepest: int = DEEPEST_COLUMN

    @cached_property
    def column_names(self) -> tuple[str, ...]:
        count = sum(name.startswith(COLUMN) for name in self.places)
        return tuple(f"{COLUMN}{n + 1}" for n in range(count))

    @property
    def columns(self) -> int:
        return len(self.column_names)

    @property
    def row_pitch(self) -> float:
        return self.places[STRIP].height

    @property
    def column_pitch(self) -> float:
        return self.card(1, 0).left - self.card(0, 0).left

    @property
    def card_size(self) -> tuple[float, float]:
        return self.card(0, 0)[2:]

    @cached_property
    def area(self) -> Box:
        """All that must be captured: every place, and the glyphs of the deepest column."""
        deepest = self.card(0, self.deepest - 1)._replace(height=2 * self.row_pitch)
        return Box.around([*self.places.values(), deepest]).grown(self.row_pitch / 2)

    def card(self, column: int, row: int) -> Box:
        """The whole card, of which the next row hides all but the strip."""
        return self.places[self.column_names[column]].moved(0, row * self.row_pitch)

    def glyph(self, card: Box, place: str = GLYPH) -> Box:
        strip = self.places[STRIP]
        return self.places[place].moved(card.left - strip.left, card.top - strip.top)

    def slot(self, name: str) -> Box:
        return self.places[name]

    def get(self, name: str) -> Box | None:
        return self.places.get(name)


# What calibration and the card reader need to know of a card game, whatever its art.


PAPER, TABLE, INK = "paper", "table", "ink"
"""Keys of `Skin.colours`, beside each suit's own."""
GRAIN = "grain"
"""Another: the specks in the cloth that are least like the rest of it."""
HATCHING = "hatching"
"""Another: the darkest that an empty slot looks from afar, in editions that hatch it."""
BLANK = "blank"
"""Another: the paper of a card with nothing printed on it, in editions that have one."""
EMPTY, FACE_DOWN, MARKED = "empty", "face-down", "marked"
"""Keys of `Skin.pictures`. The last is one pixel of a cheated card's paper."""
NO_CARD, CARD_BACK, CHEATED = "-", "#", "!"
"""How the notation writes an empty place and a face-down pile, and what follows a cheated card."""


@dataclass(frozen=True)
class Face:
    """One kind of card."""

    copies: int
    glyph: str
    suit: str | None = None
    """The ink that tells it from others with the same glyph."""


@dataclass(frozen=True, eq=False)
class CardTable:
    game: str
    columns: int
    deck: Mapping[str, Face]
    spellings: Mapping[str, Sequence[str]]
    """For each glyph, the characters that editions print for it."""
    suits: Mapping[str, tuple[int, int, int]] = field(default_factory=dict)
    """Roughly each suit's colour. A grey stands for whichever ink is like none of the others."""
    slots: Mapping[str, float] = field(default_factory=dict)
    """The places for one pile each above the columns, and over which column each usually is."""
    buttons: Mapping[str, str] = field(default_factory=dict)
    """The buttons among the slots, and the suit of each one's sign."""
    optional: frozenset[str] = frozenset()
    """The slots that an edition may do without, by taking their card off the table."""
    lookalikes: Mapping[str, str] = field(default_factory=dict)
    """Pairs of slots that look the same while empty, and that an edition may have changed over."""
    blank: str | None = None
    """The card that an edition may leave unprinted."""
    turns_down: frozenset[str] = frozenset()
    """The piles that may end face down."""
    marks_cheats: bool = False
    mirrored: frozenset[str] = frozenset()
    """The glyphs that may be mirrored or upside down on a marked card."""
    deepest: int = DEEPEST_COLUMN
    """The most cards that a column can hold."""
