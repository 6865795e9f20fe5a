"""The deck as a check on the glyphs that were read."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.vision.reading import Unreadable
from templates.matching import Match, assign


@dataclass(frozen=True)
class Standard:
    """How good a match must be, which depends on a game's glyphs."""

    sure_score: float
    sure_lead: float
    """A glyph with this score and this lead stands by itself; the deck cannot overrule it."""
    least_score: float
    """Below this a glyph is hidden rather than doubtful, and the deck may not name it."""
    most_regret: float
    """The deck may choose only a label that scores within this of the glyph's best."""

    def is_sure(self, found: Match) -> bool:
        return found.score >= self.sure_score and found.lead >= self.sure_lead

    def allows(self, found: Match, label: str) -> bool:
        return found.score_of(label) >= max(self.least_score, found.score - self.most_regret)


def settle(matches: Sequence[Match], deck: Mapping[str, int], standard: Standard) -> list[str]:
    """Label each glyph so that together they make up `deck`, or raise `Unreadable`.

    Doubtful glyphs share the cards that the sure ones leave over. Each must look like the card
    it gets, and no other way of sharing them may come near. The refusal has no placement.
    """
    expected = sum(deck.values())
    if len(matches) != expected:
        raise Unreadable(
            f"{len(matches)} cards are in sight where there should be {expected}; "
            "wait until no card is held, moving or covered"
        )
    labels = [found.label for found in matches]
    doubtful = [index for index, found in enumerate(matches) if not standard.is_sure(found)]
    left_over = Counter(deck)
    left_over.subtract(found.label for found in matches if standard.is_sure(found))
    if surplus := sorted(label for label, count in left_over.items() if count < 0):
        raise Unreadable(
            f"the cards do not make a deck (too many of {', '.join(surplus)}); "
            "if the board is at rest, calibrate"
        )
    shared = assign([matches[index] for index in doubtful], left_over)
    for index, label in zip(doubtful, shared.labels, strict=True):
        if shared.lead < standard.sure_lead or not standard.allows(matches[index], label):
            raise Unreadable(
                "a card's corner cannot be made out; move the pointer off the cards, or calibrate"
            )
        labels[index] = label
    return labels
