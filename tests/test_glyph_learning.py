import random

import numpy as np
import pytest

from calibration.glyphs import learn_glyphs
from calibration.skin import CalibrationFailed
from templates.matching import likeness

COUNTS = {"a": 4, "b": 4, "c": 3, "d": 1}


def shapes(seed):
    rng = np.random.default_rng(seed)
    return {label: (rng.random((9, 9)) < 0.5) * np.uint8(200) for label in COUNTS}


TRUE = shapes(0)
STRANGE = {label: [shape] for label, shape in shapes(1).items()}
ROUGH = {label: [np.vstack([shape[:7], STRANGE[label][0][7:]])] for label, shape in TRUE.items()}


def deal():
    """Shuffled, noisy copies of the true shapes, and their names."""
    names = [label for label, count in COUNTS.items() for _ in range(count)]
    random.Random(0).shuffle(names)
    rng = np.random.default_rng(2)
    return [
        np.pad(TRUE[name], 1) + rng.integers(0, 40, (11, 11), np.uint8) for name in names
    ], names


def assert_learnt(glyphs):
    assert glyphs.keys() == COUNTS.keys()
    for label, (look,) in glyphs.items():
        assert likeness(look, TRUE[label]) > 0.98


def test_rough_templates_name_the_groups():
    assert_learnt(learn_glyphs(deal()[0], COUNTS, ROUGH))


def test_strange_glyphs_need_to_be_named():
    patches, names = deal()
    with pytest.raises(CalibrationFailed, match="too unusual"):
        learn_glyphs(patches, COUNTS, STRANGE)
    assert_learnt(learn_glyphs(patches, COUNTS, STRANGE, names))


def test_names_that_could_be_swapped_are_not_guessed():
    with pytest.raises(CalibrationFailed, match="too unusual"):
        learn_glyphs(deal()[0], COUNTS, ROUGH | dict.fromkeys("ab", ROUGH["a"] + ROUGH["b"]))


def test_mistyped_names_are_noticed():
    patches, names = deal()
    a, b = names.index("a"), names.index("b")
    names[a], names[b] = "b", "a"
    with pytest.raises(CalibrationFailed, match="not the one in the picture"):
        learn_glyphs(patches, COUNTS, ROUGH, names)


def test_a_hidden_glyph_spoils_the_lesson():
    patches, names = deal()
    patches[names.index("a")][:7] = 0
    with pytest.raises(CalibrationFailed, match="matching sets"):
        learn_glyphs(patches, COUNTS, ROUGH)


def test_a_missing_glyph_spoils_the_lesson():
    with pytest.raises(CalibrationFailed, match="11 glyphs"):
        learn_glyphs(deal()[0][1:], COUNTS, ROUGH)
