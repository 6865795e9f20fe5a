"""The looks that a rank can have, and how far a match with one is to be trusted."""

from collections.abc import Sequence

import cv2
import numpy as np

from bot.games.solitaire.deck import Standard
from templates import molek
from templates.matching import Glyphs, Match, Pixels, match_all

FACES = "VDKT"
STANDARD = Standard(sure_score=0.75, sure_lead=0.03, least_score=0.65, most_regret=0.05)

SMUDGE = 80
"""A glyph has bare card round it. The pointer cannot reach the glyph without leaving this there."""
SMUDGE_DOUBT = 0.12
"""The most by which the pointer is known to favour a wrong rank, with some to spare."""
UNTOUCHED = 0.95
"""A glyph that scores this has been passed by, not covered."""
CORNERS_REMEMBERED = 1000


class CornerReader:
    """Matches cards' corners, and remembers them: in play the same few come up again and again."""

    def __init__(self, looks: Glyphs) -> None:
        self._looks = looks
        self._known: dict[bytes, Match] = {}

    def read(self, patches: Sequence[Pixels]) -> list[Match]:
        if len(self._known) > CORNERS_REMEMBERED:
            self._known.clear()
        new = {key: patch for patch in patches if (key := patch.tobytes()) not in self._known}
        matches = match_all(list(new.values()), self._looks)
        for (key, patch), found in zip(new.items(), matches, strict=True):
            # The pointer can turn an 8 into a fair 9.
            suspect = found.score < UNTOUCHED and _is_smudged(patch)
            self._known[key] = _doubted(found) if suspect else found
        return [self._known[patch.tobytes()] for patch in patches]


def _is_smudged(patch: Pixels) -> bool:
    """Whether ink crosses the patch's rim, leaving out the right side, where portraits begin."""
    return bool(max(patch[[0, -1], :-2].max(), patch[:, 0].max()) > SMUDGE)


def _doubted(found: Match) -> Match:
    """Let the ranks near the best one tie, so that only the deck can choose among them."""
    ceiling = found.score - SMUDGE_DOUBT
    return Match(tuple((rank, min(score, ceiling)) for rank, score in found.ranking))


def upright_looks(learnt: Glyphs) -> Glyphs:
    """The shipped looks of every rank, after any learnt ones that are of use."""
    return {
        rank: [*filter(_fits, learnt.get(rank, ())), *shipped]
        for rank, shipped in molek.GLYPHS.items()
    }


def cheated_looks(upright: Glyphs) -> Glyphs:
    """A cheated face card may show its glyph mirrored, upside down, or both."""
    return {
        rank: [way for look in looks for way in (_flips(look) if rank in FACES else [look])]
        for rank, looks in upright.items()
    }


def _fits(look: Pixels) -> bool:
    return look.shape == molek.SHAPE and look.min() < look.max()


def _flips(look: Pixels) -> list[Pixels]:
    """The look each way round, with its ink staying in the same box."""
    ink = look > (int(look.min()) + int(look.max())) // 2
    left, top, width, height = cv2.boundingRect(ink.view(np.uint8))
    mirrored = np.roll(look[:, ::-1], 2 * left + width - look.shape[1], axis=1)
    drop = 2 * top + height - look.shape[0]
    ways = [look, mirrored, *(np.roll(way[::-1], drop, axis=0) for way in (look, mirrored))]
    return list({way.tobytes(): way for way in ways}.values())
