"""What calibration and the card reader need to know of a card game, whatever its art."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from calibration.layout import DEEPEST_COLUMN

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
    blank: str | None = None
    """The card that an edition may leave unprinted."""
    turns_down: frozenset[str] = frozenset()
    """The piles that may end face down."""
    marks_cheats: bool = False
    mirrored: frozenset[str] = frozenset()
    """The glyphs that may be mirrored or upside down on a marked card."""
    deepest: int = DEEPEST_COLUMN
    """The most cards that a column can hold."""
