"""Which cards an edition sends up by itself."""

from enum import StrEnum

from solver.shenzhen.cards import FLOWER, TOP_RANK, rank


class Automatic(StrEnum):
    """From the rule that sends up least to the one that sends up most."""

    NEVER = "never"
    FLOWER = "flower"
    """Only the flower."""
    SHY = "shy"
    """The flower and the 1s."""
    CAUTIOUS = "cautious"
    """The flower, and an n once every suit has reached n - 1."""
    USUAL = "usual"
    """Those, and any 2. No such card could have been of use on the table."""
    EAGER = "eager"
    """The flower, and an n once every suit has reached n - 2."""
    ALWAYS = "always"
    """Every card that can go."""

    def sends_up(self, card: str, lowest: int) -> bool:
        """Whether a card that can go up does so, when the lowest foundation has this rank.

        >>> [rule.value for rule in Automatic if rule.sends_up("r4", lowest=2)]
        ['eager', 'always']
        """
        if card == FLOWER:
            return self is not Automatic.NEVER
        highest = {
            Automatic.SHY: 1,
            Automatic.CAUTIOUS: lowest + 1,
            Automatic.USUAL: max(2, lowest + 1),
            Automatic.EAGER: lowest + 2,
            Automatic.ALWAYS: TOP_RANK,
        }
        return rank(card) <= highest.get(self, 0)
