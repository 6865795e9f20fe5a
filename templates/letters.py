"""The capitals and the digits in many typefaces, and the naming of one in an unseen typeface.

Letters are matched by the directions of their edges rather than by their ink. Weight and serifs
then count for little, and the corners of a D or the tail of a Q for much.
"""

import math
from functools import cache, cached_property
from string import ascii_letters, ascii_lowercase, digits

import cv2
import numpy as np
from numpy.typing import NDArray

from templates.matching import Glyphs, Match, match
from templates.pixels import Pixels, shipped_sheet

OTHER_LETTERS = "çşąęøłđþбджзийлпфцчшщыьэюяδθλψωħŧŋẞɓɗƙƴʋʊơưọľįуғұє"
"""These would pass for one of A to Z. An accent that stands apart shows by the letter's height."""
OTHER = "?"
"""The label for any of them."""
SHEETS = {
    ascii_lowercase: "letters.png",
    digits: "digits.png",
    OTHER_LETTERS: "other_letters.png",
    ascii_letters: "both_cases.png",
}
"""One typeface a row, one label a column. All but the last hold capitals, labelled in lower case.

Made by scripts/make_letter_templates.py.
"""
SIZE = 28
"""The side of a template, in pixels."""

_BODY = 22  # The side of the square inside a template that its letter is stretched to fill.
_NARROW = 0.62  # Width over height below which a letter stays narrow, or I would be a square.
_FINE = 66  # The height at which a letter is trimmed, so that small ones are cut between pixels.
_INK = 100
_SOFTNESS = 0.8
_DIRECTIONS = 8
_ZONES = 7  # Each way across a template.
_ZONE_SPREAD = 2.3
_SHORTLIST = 3


def to_template(ink: Pixels, stretch: float = 1.0) -> Pixels:
    """Bring a letter, bright on black, to the templates' size, whatever its own proportions.

    `stretch` is how much wider than tall the pixels of `ink` are.
    """
    zoom = _FINE / ink.shape[0]
    fine = cv2.resize(ink, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC)
    fine = cv2.normalize(fine, fine, 0, 255, cv2.NORM_MINMAX)
    left, top, width, height = cv2.boundingRect((fine > _INK).astype(np.uint8))
    template = np.zeros((SIZE, SIZE), np.uint8)
    if height:
        half = max(1, round(_BODY / 2 * min(1.0, stretch * width / height / _NARROW)))
        margin = (SIZE - _BODY) // 2
        template[margin:-margin, SIZE // 2 - half : SIZE // 2 + half] = cv2.resize(
            fine[top : top + height, left : left + width],
            (2 * half, _BODY),
            interpolation=cv2.INTER_AREA,
        )
    return np.asarray(cv2.GaussianBlur(template, (0, 0), _SOFTNESS), np.uint8)


@cache
def shipped(labels: str = ascii_lowercase) -> Glyphs:
    """The templates of each label of one sheet."""
    columns = np.hsplit(shipped_sheet(SHEETS[labels]), len(labels))
    return {
        letter: list(column.reshape(-1, SIZE, SIZE))
        for letter, column in zip(labels, columns, strict=True)
    }


class Alphabet:
    """The shipped templates, and any that were learnt."""

    def __init__(self, learnt: Glyphs | None = None, labels: str = ascii_lowercase) -> None:
        self._learnt, self._labels = learnt or {}, labels

    @cached_property
    def _templates(self) -> list[tuple[str, Pixels]]:
        others = _shipped_templates(OTHER_LETTERS) if self._labels == ascii_lowercase else []
        return [
            *_shipped_templates(self._labels),
            *_templates(self._learnt, self._labels),
            *((OTHER, edges) for _, edges in others),
        ]

    @cached_property
    def _vectors(self) -> NDArray[np.float32]:
        return _unit_vectors(np.stack([edges for _, edges in self._templates]))

    def name(self, template: Pixels) -> Match:
        """Rank the letters most like a template. `OTHER` is ranked only if it comes first."""
        edges = _edge_maps(template[None])
        # Matching every template would take 40 ms a letter; one product finds those worth it.
        closeness = np.einsum("ij,j->i", self._vectors, _unit_vectors(edges)[0])
        shortlist: dict[str, list[Pixels]] = {}
        for index in np.argsort(-closeness):
            letter, template = self._templates[index]
            if letter != OTHER or not shortlist:
                shortlist.setdefault(letter, [template])
            if len(shortlist) == _SHORTLIST:
                break
        return match(edges[0], shortlist)


@cache
def _shipped_templates(labels: str) -> list[tuple[str, Pixels]]:
    return _templates(shipped(labels), labels)


def _templates(glyphs: Glyphs, labels: str) -> list[tuple[str, Pixels]]:
    """Each letter with the edge maps of its templates. Anything else in a profile is ignored."""
    return [
        (letter, edges)
        for letter in labels
        if (
            templates := [
                template for template in glyphs.get(letter, ()) if template.shape == (SIZE, SIZE)
            ]
        )
        for edges in _edge_maps(np.stack(templates))
    ]


def _edge_maps(templates: Pixels) -> Pixels:
    """For each template, a strip of small pictures: where its edges face in each direction."""
    down, across = np.gradient(templates[:, None].astype(np.float32), axis=(2, 3))
    turn = 2 * math.pi / _DIRECTIONS
    angles = turn * np.arange(_DIRECTIONS, dtype=np.float32)[:, None, None]
    facing = across * np.cos(angles) + down * np.sin(angles)
    edges = np.maximum(facing - math.cos(turn) * np.hypot(across, down), 0)

    offsets = np.arange(SIZE) + 0.5 - (np.arange(_ZONES)[:, None] + 0.5) * SIZE / _ZONES
    pooling = np.exp(-((offsets / _ZONE_SPREAD) ** 2) / 2).astype(np.float32)
    # The root lets a short stroke count beside a long one.
    strips = np.sqrt(pooling @ edges @ pooling.T).reshape(len(templates), -1, _ZONES)
    return np.asarray(255 * strips / strips.max(axis=(1, 2), keepdims=True).clip(1), np.uint8)


def _unit_vectors(pictures: Pixels) -> NDArray[np.float32]:
    vectors = pictures.reshape(len(pictures), -1).astype(np.float32)
    vectors -= vectors.mean(axis=1, keepdims=True)
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1), np.float32)
