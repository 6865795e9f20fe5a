"""Rank every glyph against a patch: a label, its score, and its lead over the runner-up."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
Glyphs = Mapping[str, Sequence[Pixels]]
"""Grey pictures, ink bright on dark, by label. A label may have several looks."""


@dataclass(frozen=True)
class Match:
    """The score of every label, best first. A score is a correlation: 1 is a perfect likeness."""

    ranking: tuple[tuple[str, float], ...]

    @property
    def label(self) -> str:
        return self.ranking[0][0]

    @property
    def score(self) -> float:
        return self.ranking[0][1]

    @property
    def lead(self) -> float:
        return self.score - (self.ranking[1][1] if len(self.ranking) > 1 else 0.0)


def likeness(patch: Pixels, template: Pixels) -> float:
    """The best correlation of a template anywhere inside a patch at least as large."""
    # OpenCV scores a flat template 1.0 everywhere.
    if template.min() == template.max():
        return 0.0
    return float(cv2.matchTemplate(patch, template, cv2.TM_CCOEFF_NORMED).max())


def match(patch: Pixels, glyphs: Glyphs, labels: Iterable[str] | None = None) -> Match:
    """Rank the labels (all of them, unless told) by the likeness of their best look."""
    scores = {
        label: max(likeness(patch, look) for look in glyphs[label])
        for label in (glyphs if labels is None else labels)
    }
    return Match(tuple(sorted(scores.items(), key=lambda entry: -entry[1])))
