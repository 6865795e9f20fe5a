"""The looks that a rank can have, and how near a match must come to one."""

import cv2
import numpy as np

from bot.games.cards import Standard
from templates import molek
from templates.matching import Glyphs, Pixels

FACES = "VDKT"
STANDARD = Standard(sure_score=0.75, sure_lead=0.03, least_score=0.65, most_regret=0.05)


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
