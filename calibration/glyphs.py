"""Learn glyphs from one picture in which it is known how often each appears."""

from collections import Counter
from collections.abc import Mapping, Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.skin import CalibrationFailed
from templates.matching import RULED_OUT, Glyphs, Match, Pixels, assign, likeness, match, ranked

LEAST_KINSHIP = 0.8
"""Two copies of one glyph in one picture are at least this alike."""
LEAST_NAMING_SCORE = 0.4
LEAST_NAMING_LEAD = 0.1
"""The chosen names must beat every other way to hand them out by this much, in total score."""

Likenesses = NDArray[np.float64]


def learn_glyphs(
    patches: Sequence[Pixels],
    counts: Mapping[str, int],
    shipped: Glyphs,
    names: Sequence[str] | None = None,
    slack: int = 1,
) -> dict[str, list[Pixels]]:
    """One averaged look for each label, or `CalibrationFailed`.

    The patches are grey, of one size, ink bright on dark, with `slack` spare pixels on every side,
    which the looks lose. `counts` says how many patches show each label. `names`, if the user
    gave them, label the patches one by one; otherwise the shipped glyphs suggest the names.
    """
    counts = {label: count for label, count in counts.items() if count > 0}
    if len(patches) != sum(counts.values()):
        raise CalibrationFailed(
            f"{len(patches)} glyphs are in sight where there should be {sum(counts.values())}; "
            "use a picture of a fresh deal with nothing over it"
        )
    alike = np.array([[likeness(a, _core(b, slack)) for b in patches] for a in patches])
    alike = (alike + alike.T) / 2
    groups = _look_alikes(alike, len(counts))
    if sorted(map(len, groups)) != sorted(counts.values()) or any(
        len(group) > 1 and alike[np.ix_(group, group)].min() < LEAST_KINSHIP for group in groups
    ):
        raise CalibrationFailed(
            "the glyphs do not fall into matching sets; move the pointer off the board "
            "and use a sharp picture of a fresh deal"
        )
    if names is None:
        labels = _name_by_likeness(patches, groups, counts, shipped)
    else:
        labels = _name_as_told(groups, counts, names)
    return {
        label: [_average([patches[index] for index in group], slack)]
        for label, group in zip(labels, groups, strict=True)
    }


def _core(patch: Pixels, slack: int) -> Pixels:
    return patch[slack : patch.shape[0] - slack, slack : patch.shape[1] - slack]


def _look_alikes(alike: Likenesses, wanted: int) -> list[list[int]]:
    """Merge the two groups that are most alike on average, until `wanted` are left."""
    groups = [[index] for index in range(len(alike))]
    while len(groups) > wanted:
        shares = np.zeros((len(groups), len(alike)))
        for row, group in enumerate(groups):
            shares[row, group] = 1 / len(group)
        between = shares @ alike @ shares.T
        np.fill_diagonal(between, -np.inf)
        kept, merged = sorted(divmod(int(between.argmax()), len(groups)))
        groups[kept] += groups.pop(merged)
    return groups


def _name_by_likeness(
    patches: Sequence[Pixels],
    groups: Sequence[Sequence[int]],
    counts: Mapping[str, int],
    shipped: Glyphs,
) -> Sequence[str]:
    verdicts = []
    for group in groups:
        labels = [label for label, count in counts.items() if count == len(group)]
        members = [match(patches[index], shipped, labels) for index in group]
        scores = {label: sum(m.score_of(label) for m in members) / len(group) for label in labels}
        verdicts.append(ranked(scores))
    named = assign(verdicts, dict.fromkeys(counts, 1))
    weakest = min(map(Match.score_of, verdicts, named.labels), default=RULED_OUT)
    if named.lead < LEAST_NAMING_LEAD or weakest < LEAST_NAMING_SCORE:
        raise CalibrationFailed(
            "the glyphs are too unusual to name with confidence; give the position with --board"
        )
    return named.labels


def _name_as_told(
    groups: Sequence[Sequence[int]], counts: Mapping[str, int], names: Sequence[str]
) -> Sequence[str]:
    if Counter(names) != Counter(counts) or any(
        len({names[index] for index in group}) > 1 for group in groups
    ):
        raise CalibrationFailed("the position given is not the one in the picture; check it")
    return [names[group[0]] for group in groups]


def _average(patches: Sequence[Pixels], slack: int) -> Pixels:
    """The mean of the patches' cores, each shifted to lie best on the first."""
    first = _core(patches[0], slack)
    height, width = first.shape
    aligned = []
    for patch in patches:
        x, y = cv2.minMaxLoc(cv2.matchTemplate(patch, first, cv2.TM_CCOEFF_NORMED))[3]
        aligned.append(patch[y : y + height, x : x + width])
    return np.asarray(np.mean(aligned, axis=0).round(), np.uint8)
