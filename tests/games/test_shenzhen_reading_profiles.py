"""Learning a user's SHENZHEN I/O cards from one picture."""

import cv2
import numpy as np
import pytest

from bot.games.shenzhen import corners, layout
from bot.games.shenzhen.reader import ShenzhenReader
from bot.vision.reading import Hints, Unreadable
from calibration.skin import CalibrationFailed, Skin
from solver.shenzhen import parse
from tests.measure_shenzhen_reading import real_shots

INKS = {"r": (20, 45, 175), "g": (75, 112, 20), "b": (0, 0, 0), "F": (20, 45, 175)}
LETTERS = dict(zip([*"123456789", "rD", "gD", "bD", "FL"], "AXCVEKTHNWYUZ", strict=True))


@pytest.fixture(scope="module")
def shots(shared):
    return real_shots(shared)


@pytest.fixture(scope="module")
def deals(shots):
    """Two fresh deals, placed so that their pixels are board units."""
    first, second = shots["1080p-deal.png"], shots["900p-deal.png"]
    return first, second._replace(image=np.pad(second.image, ((90, 0), (240, 0), (0, 0))))


def reprinted(shot, reprint):
    """The picture with `reprint(window, card)` done to every card's corner."""
    image = shot.image.copy()
    for column, cards in enumerate(parse(shot.board).columns):
        for row, card in enumerate(cards):
            left, top, width, height = map(int, corners.window(layout.card(column, row)))
            reprint(image[top : top + height, left : left + width], card)
    return image


def lettered(window, card):
    window[:] = window[10, -1]
    letter = LETTERS.get(card) or LETTERS[card[1]]
    cv2.putText(window, letter, (4, 22), cv2.FONT_HERSHEY_SIMPLEX, 0.7, INKS[card[0]], 2)


def test_learns_a_look_that_carries_over_to_other_screenshots(shots):
    profile = ShenzhenReader().learn(shots["1440p-deal.jpg"].image, Hints())
    assert (profile.game, len(profile.glyphs)) == ("shenzhen", 13)
    assert np.allclose(profile.placement, (320, 180, 1, 1), atol=1)
    shot = shots["900p-deal.png"]
    reading = ShenzhenReader(profile).read(shot.image)
    assert str(reading.position) == shot.board
    assert min(mark.confidence for mark in reading.marks) > 0.93


def test_keeps_the_shipped_looks_for_cards_not_in_sight(shots, deals):
    profile = ShenzhenReader().learn(shots["900p-nines-up.png"].image, Hints())
    assert set(profile.glyphs) == {"9", "rD", "bD", "FL"}
    assert str(ShenzhenReader(profile).read(deals[0].image).position) == deals[0].board


def test_rescues_unknown_glyphs_when_told_the_position(deals):
    first, second = (reprinted(shot, lettered) for shot in deals)
    with pytest.raises(Unreadable):
        ShenzhenReader().read(second)
    with pytest.raises(CalibrationFailed, match="--board"):
        ShenzhenReader().learn(first, Hints())
    profile = ShenzhenReader().learn(first, Hints(board=deals[0].board))
    assert str(ShenzhenReader(profile).read(second).position) == deals[1].board


def test_rescues_a_dark_screen_unaided(deals):
    first, second = (cv2.convertScaleAbs(shot.image, alpha=0.8) for shot in deals)
    with pytest.raises(Unreadable, match="dimmed"):
        ShenzhenReader().read(second)
    profile = ShenzhenReader().learn(first, Hints())
    assert str(ShenzhenReader(profile).read(second).position) == deals[1].board


def test_rescues_other_inks_when_told_the_position(deals):
    def blue_for_green(window, card):
        if card[0] == "g":
            window[:] = window[..., [1, 2, 2]]
            window[..., 0] = window[..., 0].max()

    first, second = (reprinted(shot, blue_for_green) for shot in deals)
    profile = ShenzhenReader().learn(first, Hints(board=deals[0].board))
    assert str(ShenzhenReader(profile).read(second).position) == deals[1].board


def test_will_not_learn_from_the_wrong_position_or_a_spoilt_picture(shots, deals):
    covered = deals[0].image.copy()
    covered[400:500, 500:800] = 90
    for image, board in (
        (deals[0].image, deals[1].board),
        (deals[0].image, shots["crop-deal-2.png"].board),
        (covered, None),
        (np.zeros_like(covered), None),
    ):
        with pytest.raises(CalibrationFailed):
            ShenzhenReader().learn(image, Hints(board=board))


@pytest.mark.parametrize("placement", [(9e3, 50, 2, 2), (0, 0, 0, 0), (np.nan, 0, 1, 1)])
def test_tolerates_a_profile_that_does_not_fit(deals, placement):
    odd = {"5": [np.zeros((90, 3), np.uint8)], "7": [], "queen": [np.eye(22, dtype=np.uint8)]}
    reader = ShenzhenReader(Skin("shenzhen", odd, {"paper": [], "r": [(9, 9, 9)]}, placement))
    assert len(list(reader.locate(deals[0].image))) == 1
