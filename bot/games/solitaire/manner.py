"""How an edition behaves: what a player finds out, and keeps in `Skin.manner`."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from enum import StrEnum

from calibration.skin import Trait

LONGEST_SECONDS = 30.0
SLOWEST_FRAME = 0.25


class Held(StrEnum):
    """Where a card in hand is drawn."""

    FOLLOWS = "follows"
    """At the point by which it was taken."""
    CENTRED = "centred"
    STAYS = "stays"
    """Where it lay, or anywhere else that the pointer cannot line up with a column."""


@dataclass(frozen=True)
class Manner:
    """Times are in seconds. The defaults are only where learning starts."""

    held: str = Held.STAYS
    pointer_shows: bool = False
    frame: float = 1 / 60
    latency: float = 0.05
    """The longest that input takes to show."""
    landing: float = 0.15
    """From letting go of a card until it is at rest."""
    flight: float = 0.0
    """Of each card that goes up by itself."""
    deal: float = 0.0
    celebration: float = 0.0
    """From a win until NEW GAME works."""
    deaf_after_deal: bool = False
    deaf_after_move: bool = False
    deaf_after_collapse: bool = False
    deaf_after_win: bool = False
    automatic: str = "usual"
    """Which cards go up by themselves."""

    @classmethod
    def of(cls, traits: Mapping[str, Trait]) -> "Manner":
        """From a profile, leaving out whatever makes no sense.

        >>> manner = Manner.of({"deal": 4, "landing": -1.0, "pointer_shows": "perhaps"})
        >>> manner.deal, manner.landing, manner.pointer_shows
        (4, 0.15, False)
        """
        known = {
            name: traits[name]
            for name, default in asdict(cls()).items()
            if name in traits and _is_like(traits[name], default, name)
        }
        return cls(**known)  # type: ignore[arg-type]

    @property
    def still(self) -> float:
        """A picture that stays the same for this long is at rest."""
        return max(2 * self.frame, 0.05)

    @property
    def quiet(self) -> float:
        """One that stays so for this long also shows all our input."""
        return self.latency + 2 * self.frame


def _is_like(value: Trait, default: Trait, name: str) -> bool:
    if isinstance(default, float):
        longest = SLOWEST_FRAME if name == "frame" else LONGEST_SECONDS
        return not isinstance(value, str) and 0 <= value <= longest
    return isinstance(default, type(value))
