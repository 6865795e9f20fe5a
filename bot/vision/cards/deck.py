"""The deck as a check on the glyphs that were read."""

from collections import Counter
from collections.abc import Mapping, Sequence

from bot.errors import Kind, Problem
from bot.vision.reading import Unreadable, hidden
from templates.matching import Certainty, Match, assign

SURE_SCORE, SURE_LEAD = 0.75, 0.04
"""A glyph with this score and this lead stands by itself; the deck cannot overrule it."""
LEAST_SCORE = 0.6
"""Below this a glyph is hidden rather than doubtful, and the deck may not name it."""
LEAST_LONE_SCORE = 0.45
"""But one such glyph may stand, if by itself it is most like the card that the deck lacks."""
MOST_REGRET = 0.1
"""The deck may choose only a name that scores within this of the glyph's best."""


is_sure = Certainty(SURE_SCORE, SURE_LEAD).is_met_by


def is_legible(found: Match) -> bool:
    return found.score >= LEAST_SCORE


def could_be(found: Match, name: str) -> bool:
    return found.score_of(name) >= max(LEAST_SCORE, found.score - MOST_REGRET)


def settle(matches: Sequence[Match], deck: Mapping[str, int]) -> list[str]:
    """Name each glyph so that together they make up `deck`, or raise `Unreadable`.

    Doubtful glyphs share the cards that the sure ones leave over. Each must look like the card
    it gets, and no other way of sharing them may come near.
    """
    expected = sum(deck.values())
    if len(matches) != expected:
        kind = Kind.CARDS_MISSING if len(matches) < expected else Kind.HIDDEN
        cause = f"{len(matches)} cards are in sight where there should be {expected}"
        raise Unreadable(Problem(kind, cause, "wait until no card is held, moving or covered"))
    names = [found.label for found in matches]
    doubtful = [index for index, found in enumerate(matches) if not is_sure(found)]
    left_over = Counter(deck)
    left_over.subtract(found.label for found in matches if is_sure(found))
    if surplus := sorted(name for name, count in left_over.items() if count < 0):
        raise hidden(
            f"the cards do not make a deck (too many of {', '.join(surplus)})",
            "if the board is at rest, calibrate",
        )
    shared = assign([matches[index] for index in doubtful], left_over)
    lone = sum(not is_legible(found) for found in matches) == 1
    for index, name in zip(doubtful, shared.labels, strict=True):
        found = matches[index]
        stands = lone and found.label == name and found.score >= LEAST_LONE_SCORE
        if shared.lead < SURE_LEAD or not (stands or could_be(found, name)):
            raise hidden(
                "a card's corner cannot be made out", "move the pointer off the cards, or calibrate"
            )
        names[index] = name
    return names
