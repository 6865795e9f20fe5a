"""Rank every glyph against a patch: a label, its score, and its lead over the runner-up."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from templates.pixels import Pixels

Glyphs = Mapping[str, Sequence[Pixels]]
"""Grey pictures, ink bright on dark, by label. A label may have several templates."""

RULED_OUT = -100.0
"""The score of a label that was not ranked: worse than any sum of correlations can make up for."""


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

    def score_of(self, label: str) -> float:
        return dict(self.ranking).get(label, RULED_OUT)


@dataclass(frozen=True)
class Certainty:
    """When a glyph is sure: it must score well, and lead every other label.

    >>> Certainty(0.8, 0.03).is_met_by(ranked({"7": 0.9, "1": 0.88}))
    False
    """

    least_score: float
    least_lead: float
    lead_per_flaw: float = 0.0
    """The less a glyph is like its template, the further it must lead: a blurred Q is like O."""

    def is_met_by(self, found: Match, noise: float = 0.0) -> bool:
        """`noise` is a lead that could be an accident in this picture."""
        needed = max(self.least_lead, self.lead_per_flaw * (1 - found.score), noise)
        return found.score >= self.least_score and found.lead >= needed


@dataclass(frozen=True)
class Assignment:
    """A label for each patch, and how far their total score beats any other way to share them."""

    labels: tuple[str, ...]
    leads: Mapping[str, float]
    """For each label, the least score lost by giving it to another patch."""

    @property
    def lead(self) -> float:
        return min(self.leads.values(), default=np.inf)


def likeness(patch: Pixels, template: Pixels) -> float:
    """The best correlation of a template anywhere inside a patch at least as large."""
    # OpenCV scores a flat template 1.0 everywhere.
    if template.min() == template.max():
        return 0.0
    return float(cv2.matchTemplate(patch, template, cv2.TM_CCOEFF_NORMED).max())


def match(patch: Pixels, glyphs: Glyphs, labels: Iterable[str] | None = None) -> Match:
    """Rank the labels (all of them, unless told) by the likeness of their best template."""
    scores = {
        label: max(likeness(patch, template) for template in glyphs[label])
        for label in (glyphs if labels is None else labels)
    }
    return ranked(scores)


class Matcher:
    """Looks of one size, ready to be scored as `match` would score them, but in one product."""

    def __init__(self, glyphs: Glyphs) -> None:
        templates = np.array([template for each in glyphs.values() for template in each])
        self._size, self._templates = templates.shape[1:], _unit_rows(templates)
        self._labels = list(glyphs)
        self._firsts = np.cumsum([0, *map(len, glyphs.values())])[:-1]

    def scores(self, patch: Pixels) -> dict[str, float]:
        """The likeness of each label's best template, anywhere inside a patch."""
        windows = _unit_rows(sliding_window_view(patch, self._size))
        by_window = cv2.gemm(windows, self._templates, 1, windows[:0], 0, flags=cv2.GEMM_2_T)
        best = np.maximum.reduceat(by_window.max(axis=0), self._firsts)
        return dict(zip(self._labels, best.tolist(), strict=True))


def _unit_rows(pictures: Pixels) -> NDArray[np.float32]:
    rows = pictures.reshape(-1, pictures.shape[-2] * pictures.shape[-1]).astype(np.float32)
    rows -= rows.mean(axis=1, keepdims=True)
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-6))


def ranked(scores: Mapping[str, float]) -> Match:
    return Match(tuple(sorted(scores.items(), key=lambda entry: -entry[1])))


def assign(matches: Sequence[Match], counts: Mapping[str, int]) -> Assignment:
    """Share out the labels, each as often as `counts` says, for the highest total score."""
    names = [label for label, count in counts.items() if count > 0]
    seats = np.repeat(np.arange(len(names)), [counts[name] for name in names])
    if len(seats) != len(matches):
        raise ValueError(f"{len(seats)} labels cannot be shared among {len(matches)} patches")
    if not matches:
        return Assignment((), {})
    scores = np.array([[found.score_of(name) for name in names] for found in matches])
    chosen = seats[_cheapest_pairing(-scores[:, seats])]
    leads = dict(zip(names, _cheapest_swaps(scores, chosen).tolist(), strict=True))
    return Assignment(tuple(names[index] for index in chosen), leads)


def _cheapest_pairing(costs: NDArray[np.float64]) -> NDArray[np.intp]:
    """The column for each row of a square table, at the least total cost (Hungarian method).

    SciPy has this, but would take the Windows download far past its limit.
    """
    size = len(costs)
    row_at = np.full(size + 1, -1)  # The extra column is where each new row starts its search.
    row_price, column_price = np.zeros(size), np.zeros(size)
    for row in range(size):
        column, row_at[size] = size, row
        distance, came_from = np.full(size, np.inf), np.full(size, size)
        visited = np.zeros(size + 1, bool)
        while row_at[column] >= 0:
            visited[column] = True
            unvisited = ~visited[:size]
            reduced = costs[row_at[column]] - row_price[row_at[column]] - column_price
            nearer = unvisited & (reduced < distance)
            distance[nearer], came_from[nearer] = reduced[nearer], column
            column = int(np.where(unvisited, distance, np.inf).argmin())
            step = distance[column]
            row_price[row_at[visited]] += step
            column_price[~unvisited] -= step
            distance[unvisited] -= step
        while column != size:
            row_at[column] = row_at[came_from[column]]
            column = came_from[column]
    return np.argsort(row_at[:size])


def _cheapest_swaps(scores: NDArray[np.float64], chosen: NDArray[np.intp]) -> NDArray[np.float64]:
    """The least score lost by passing each label round a ring of patches (Floyd-Warshall)."""
    regret = scores[np.arange(len(chosen)), chosen][:, None] - scores
    loss = np.array([regret[chosen == label].min(axis=0) for label in range(scores.shape[1])])
    np.fill_diagonal(loss, np.inf)
    for via in range(len(loss)):
        loss = np.minimum(loss, loss[:, [via]] + loss[[via], :])
    return np.asarray(loss.diagonal())
