from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.vision.cards.faces import settle
from bot.vision.reading import Unreadable
from bot.vision.resample import in_view, rectify
from templates.geometry import Box, Placement
from templates.matching import Match, Matcher, assign, likeness, match


def scored(**scores):
    return Match(tuple(sorted(scores.items(), key=lambda entry: -entry[1])))


def noise(*shape):
    return np.random.default_rng(0).integers(0, 256, shape, np.uint8)


def test_a_flat_template_is_like_nothing():
    assert likeness(noise(9, 9), np.zeros((5, 5), np.uint8)) == 0


def test_a_sheet_scores_each_label_by_its_best_look():
    patch, *others = noise(4, 12, 12)
    looks = [other[:10, :10] for other in others]
    glyphs = {"a": looks[:2], "b": [looks[2], patch[:10, 2:]]}
    scores = Matcher(glyphs).scores(patch)
    assert scores == pytest.approx(dict(match(patch, glyphs).ranking), abs=1e-4)
    assert scores["b"] > 0.99 > 0.4 > scores["a"]


@given(st.integers(0, 10_000))
def test_assignment_and_its_lead_agree_with_brute_force(seed):
    rng = np.random.default_rng(seed)
    matches = [scored(**dict(zip("abcd", rng.random(4), strict=True))) for _ in range(6)]
    totals = {way: sum(map(Match.score_of, matches, way)) for way in set(permutations("aabbcd"))}
    best, second = sorted(totals, key=totals.get, reverse=True)[:2]
    found = assign(matches, {"a": 2, "b": 2, "c": 1, "d": 1})
    assert found.labels == best
    assert found.lead == pytest.approx(totals[best] - totals[second])


def test_the_deck_settles_a_doubtful_glyph():
    matches = [scored(a=0.95, b=0.3), scored(a=0.7, b=0.68)]
    assert settle(matches, {"a": 1, "b": 1}) == ["a", "b"]


@pytest.mark.parametrize(
    "matches",
    [
        pytest.param([scored(a=0.95, b=0.3)], id="a card is missing"),
        pytest.param([scored(a=0.95, b=0.3), scored(a=0.2, b=0.3)], id="a glyph is hidden"),
        pytest.param([scored(a=0.95, b=0.3), scored(a=0.95, b=0.88)], id="two sure twins"),
        pytest.param([scored(a=0.95, b=0.3), scored(a=0.75, b=0.55)], id="looks like another"),
        pytest.param([scored(a=0.7, b=0.69), scored(a=0.69, b=0.7)], id="could be either way"),
    ],
)
def test_the_deck_invents_nothing(matches):
    with pytest.raises(Unreadable):
        settle(matches, {"a": 1, "b": 1})


@pytest.mark.parametrize("channels", [(), (3,)])
def test_rectifying_undoes_a_whole_scale(channels):
    board = noise(20, 30, *channels)
    picture = board.repeat(3, axis=0).repeat(3, axis=1)
    assert (rectify(picture, Placement(0, 0, 3, 3), Box(2, 4, 10, 8)) == board[4:12, 2:12]).all()


def test_rectifying_averages_parts_of_pixels():
    picture = np.array([[0, 100, 200, 40]] * 2, np.uint8)
    assert rectify(picture, Placement(0.5, 0, 1.5, 2), Box(0, 0, 2, 1)).tolist() == [[67, 147]]


@pytest.mark.parametrize("corner", [-50, -2, 2, 50])
def test_beyond_the_picture_is_black(corner):
    picture, placement = np.full((4, 4), 9, np.uint8), Placement(0, 0, 1, 1)
    area = Box(corner, corner, 4, 4)
    seen = area.within(in_view(picture, placement))
    assert rectify(picture, placement, area).sum() == 9 * seen.width * seen.height
