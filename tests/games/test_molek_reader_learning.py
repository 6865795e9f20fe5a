import cv2
import numpy as np
import pygame
import pytest

from bot.games.molek.reader import MolekReader
from bot.vision.reading import Hints, Unreadable
from calibration.skin import CalibrationFailed, Skin
from tests.measure_molek_reading import compress, draw, paint, stand_in

DEAL = "TD9DK6 DK87D8 8K6060 VVT876 99V707 9T0TVK"
MIDGAME = "# TKDV098 - 76K! 9T0TVKDV09876 8D67!"
VICTORY = "# - # # - #"

THIN_FONT = """
..###. ###### .####. .####. .#...###. #.....# ####... #....# #######
.#.... .....# #....# #....# ##..#...# #.....# #...#.. #...#. ...#...
#..... .....# #....# #....# .#..#...# #.....# #....#. #..#.. ...#...
#..... ....#. #....# #....# .#..#...# .#...#. #....#. #.#... ...#...
#####. ....#. .####. .##### .#..#...# .#...#. #....#. ##.... ...#...
#....# ...#.. #....# .....# .#..#...# ..#.#.. #....#. #.#... ...#...
#....# ...#.. #....# .....# .#..#...# ..#.#.. #....#. #..#.. ...#...
#....# ..#... #....# ....#. .#..#...# ...#... #...#.. #...#. ...#...
.####. ..#... .####. .###.. .#...###. ...#... ####... #....# ...#...
"""
THIN = {
    rank: np.array([[dot == "#" for dot in row] for row in rows])
    for rank, *rows in zip(
        "67890VDKT", *map(str.split, THIN_FONT.strip().splitlines()), strict=True
    )
}
RUNES = {rank: np.random.default_rng(ord(rank)).random((9, 10)) < 0.5 for rank in THIN}

pytestmark = pytest.mark.usefixtures("shared")


def in_font(font):
    """Draws like the stand-in, but with other glyphs in the cards' corners."""

    def lettered(card):
        sprite = pygame.Surface(card.sprite(True).size, pygame.SRCALPHA)
        sprite.blit(card.sprite(True))
        flipped = card.cheated and card.rank in "VDKT"
        paper, ink = ("white", "black") if card.cheated else ("black", "white")
        inset = 4 + flipped
        sprite.fill(paper, (inset, inset, 12, 9))
        for y, x in np.argwhere(font[card.rank][::-1, ::-1] if flipped else font[card.rank]):
            sprite.set_at((inset + x, inset + y), ink)
        return sprite

    def look(board, scale):
        table = stand_in().Table(board)
        sprites = {card.sprite(True): lettered(card) for column in table.columns for card in column}
        return paint([(sprites.get(sprite, sprite), at) for sprite, at in table.scene(1.0)], scale)

    return look


def toned(black, white):
    ramp = np.linspace(black, white, 256).round().astype(np.uint8).reshape(1, 256, 3)
    return lambda board, scale: cv2.LUT(draw(board, scale), ramp)


def moved(image):
    return cv2.copyMakeBorder(image, 37, 0, 211, 0, cv2.BORDER_REPLICATE)


def read(image, profile=None):
    return str(MolekReader(profile).read(image).position)


@pytest.mark.parametrize(
    ("look", "hints"),
    [
        pytest.param(in_font(THIN), Hints(), id="a thin font"),
        pytest.param(in_font(RUNES), Hints(board=DEAL), id="runes, named by the user"),
        pytest.param(toned((120, 120, 120), (215, 215, 215)), Hints(), id="washed out"),
        pytest.param(toned((40, 10, 0), (60, 130, 200)), Hints(), id="tinted amber"),
    ],
)
def test_calibration_rescues_a_look_that_is_refused(look, hints):
    with pytest.raises(Unreadable):
        read(look(DEAL, 2))
    profile = MolekReader().learn(look(DEAL, 2), hints)
    assert (profile.game, profile.placement) == ("molek", (0, 0, 2, 2))
    assert read(look(MIDGAME, 2), profile) == MIDGAME
    for board, scale in ((MIDGAME, 1), (MIDGAME, 2.6), (VICTORY, 1.5)):
        assert read(moved(look(board, scale)), profile) == board


def test_glyphs_beyond_recognition_are_not_named_by_guesswork():
    with pytest.raises(CalibrationFailed, match="--board"):
        MolekReader().learn(in_font(RUNES)(DEAL, 1), Hints())


@pytest.mark.parametrize("name", ["deal-1x-dithered.png", "deal-2x-cropped.png"])
def test_a_real_screenshot_teaches_every_state(shared, name):
    profile = MolekReader().learn(cv2.imread(str(shared / "molek" / "shots" / name)), Hints())
    assert read(draw(MIDGAME, 3), profile) == MIDGAME


def test_a_smoothed_jpeg_will_do():
    profile = MolekReader().learn(compress(draw(DEAL, 1.4), 75), Hints())
    assert read(draw(MIDGAME, 2), profile) == MIDGAME


@pytest.mark.parametrize(
    ("board", "pointer", "told", "reason"),
    [
        (MIDGAME, None, None, "fresh deal"),
        (VICTORY, None, None, "fresh deal"),
        (DEAL, (244, 160), None, "pointer"),
        (DEAL, None, "DT9DK6 DK87D8 8K6060 VVT876 99V707 9T0TVK", "not the one"),
        (DEAL, None, DEAL.translate(str.maketrans("6T", "T6")), "not the one"),
        (DEAL, None, MIDGAME, "not the one"),
    ],
)
def test_a_poor_lesson_fails(board, pointer, told, reason):
    with pytest.raises(CalibrationFailed, match=reason):
        MolekReader().learn(draw(board, pointer=pointer), Hints(board=told))


def test_no_board_teaches_nothing():
    with pytest.raises(CalibrationFailed, match="no board"):
        MolekReader().learn(np.zeros((300, 400, 3), np.uint8), Hints())


@pytest.mark.parametrize(
    "placement", [(0, 0, 0, 0), (1e9, np.nan, 1, 1), (0, 0, 1e6, 1e6), (5, 5, 1, 1)]
)
def test_a_profile_that_does_not_fit_does_no_harm(placement):
    glyphs = {
        "6": [np.eye(40, dtype=np.uint8)],
        "7": [],
        "8": [np.zeros((11, 14), np.uint8)],
        "?": [],
    }
    profile = Skin("molek", glyphs, {"table": [(9, 9, 9)], "white": [(9, 9, 9)]}, placement)
    assert read(draw(MIDGAME), profile) == MIDGAME
