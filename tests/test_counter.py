import random

import cv2
import numpy as np
import pytest

from benchmarks.counter import sweep
from bot.games import registry
from bot.vision.counter import read_count
from templates.geometry import Box, Placement

BOX, UNMOVED = Box(2, 2, 236, 36), Placement(0, 0, 1, 1)


def written(text, paper=0, ink=255):
    image = np.full((40, 240, 3), paper, np.uint8)
    cv2.putText(image, text, (12, 30), cv2.FONT_HERSHEY_SIMPLEX, 0.8, (ink,) * 3, 2, cv2.LINE_AA)
    return image


@pytest.mark.parametrize("text", ["0", "37", "WIN COUNT: 100", "Siege: 2856", "Top 10: 49"])
@pytest.mark.parametrize(("paper", "ink"), [(0, 255), (230, 40), (50, 120)])
def test_reads_a_number_alone_or_after_a_caption(text, paper, ink):
    assert read_count(written(text, paper, ink), UNMOVED, BOX) == int(text.split()[-1])


@pytest.mark.parametrize("text", ["", "WINS:", "WINS", "1    7", "07", "3.5", ": 6"])
def test_refuses_what_is_no_count(text):
    assert read_count(written(text), UNMOVED, BOX) is None


def test_refuses_a_count_that_is_cut_off_or_partly_covered():
    image = written("137")
    assert read_count(image[:, :44], UNMOVED, BOX) is None
    image[:, 44:90] = 200
    assert read_count(image, UNMOVED, BOX) is None


@pytest.mark.parametrize("cover", [(40, 40, 40), (90, 0, 0)])
def test_refuses_a_count_beside_a_dark_cover(cover):
    image = written("137")
    image[:, 44:] = cover
    assert read_count(image, UNMOVED, BOX) is None


def test_a_window_over_the_last_digit_leaves_the_count_unread(shared):
    picture = cv2.imread(str(shared / "inputs" / "win-count-covered.png"))
    assert registry.load("shenzhen").reader(None).read(picture).win_count is None


@pytest.mark.usefixtures("shared")
@pytest.mark.parametrize("game", ["molek", "shenzhen"])
def test_the_games_counts_are_right_or_unread_at_any_scale_and_under_any_cover(game):
    tallies = sweep(game, [8, 11, 37, 50, 68, 99, 100, 104, 111, 120])
    assert [kind for kind, tally in tallies.items() if tally["wrong"]] == []
    assert tallies["clean"]["right"] >= 0.95 * tallies["clean"].total()


def test_a_spoilt_picture_is_read_rightly_or_not_at_all():
    rng, read = random.Random(1), 0
    for _ in range(100):
        count, scale = rng.randrange(1000), rng.uniform(0.25, 1)
        small = cv2.resize(written(f"WINS: {count}"), None, None, scale, scale, cv2.INTER_AREA)
        jpeg = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, rng.randrange(30, 95)])[1]
        seen = read_count(cv2.imdecode(jpeg, cv2.IMREAD_COLOR), Placement(0, 0, scale, scale), BOX)
        assert seen in (count, None)
        read += seen == count
    assert read > 60
