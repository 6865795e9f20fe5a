"""The SHENZHEN I/O reader on screenshots of the real game."""

import cv2
import numpy as np
import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from benchmarks.shenzhen_reading import LAYOUT, compressed, decoded, real_shots, resized, scores_in
from bot.games.shenzhen import ShenzhenReader
from bot.vision.reading import CutOff, Unreadable
from templates.geometry import Box, Placement
from tests.loop.stand_ins import source

SHOTS = range(12)
FULL_SCREEN = Placement(0, 0, 1, 1)
WHITE, GREY = (255, 255, 255), (45, 45, 45)
ARROW = np.array([(0, 0), (0, 28), (7, 22), (12, 32), (16, 30), (12, 20), (20, 20)])


@pytest.fixture(scope="module")
def shots(shared):
    return real_shots(shared)


@pytest.fixture(scope="module")
def deal(shots):
    """At 1920 x 1080, so that its pixels are board units."""
    return shots["1080p-deal.png"]


def read(image):
    return str(ShenzhenReader().read(image).position)


def refusal(image):
    with pytest.raises(Unreadable) as caught:
        ShenzhenReader().read(image)
    return caught.value


def inside(image, box):
    return image[int(box.top) : int(box.bottom), int(box.left) : int(box.right)]


def covered(image, box, colour):
    image = image.copy()
    inside(image, box)[:] = colour
    return image


def with_pointer(image, at):
    image, arrow = image.copy(), (ARROW + at).astype(np.int32)
    cv2.fillPoly(image, [arrow], WHITE)
    return cv2.polylines(image, [arrow], True, (0, 0, 0), 2)


def error_of(placement, truth):
    """In pixels, at the felt's corners."""
    found, true = placement.box(LAYOUT.area), truth.box(LAYOUT.area)
    return max(
        abs(getattr(found, s) - getattr(true, s)) for s in ("left", "top", "right", "bottom")
    )


@pytest.mark.parametrize("index", SHOTS)
def test_reads_every_screenshot_with_room_to_spare(shots, index):
    shot = list(shots.values())[index]
    reading = ShenzhenReader().read(shot.image)
    assert str(reading.position) == shot.board
    assert min(scores_in(reading)) > 0.72


@pytest.mark.parametrize("index", SHOTS)
def test_reads_them_rescaled_and_compressed(shots, index):
    shot = list(shots.values())[index]
    scale = (0.75, 0.83, 0.75, 1.17, 0.9, 2)[index % 6]
    assert read(compressed(shot.at(scale), 70)) == shot.board


@pytest.mark.parametrize("wallpaper", [WHITE, GREY, (40, 90, 10)])
def test_finds_a_window_on_any_desktop(deal, wallpaper):
    desktop = np.full((1440, 2560, 3), wallpaper, np.uint8)
    desktop[501:1371, 1203:2503] = deal.image[105:975, 345:1645]
    reading = ShenzhenReader().read(desktop)
    assert str(reading.position) == deal.board
    assert error_of(reading.placement, Placement(1203 - 345, 501 - 105, 1, 1)) < 1


def test_finds_the_game_on_the_third_of_three_4k_monitors(deal):
    desktop = np.zeros((2160, 3 * 3840, 3), np.uint8)
    desktop[:, 2 * 3840 :] = deal.at(2)
    assert read(desktop) == deal.board


def test_a_crop_to_the_area_is_enough(deal):
    assert read(inside(deal.image, LAYOUT.area)) == deal.board


def test_reads_a_crop_through_the_exposed_cards(deal):
    assert read(deal.image[:620]) == deal.board


@pytest.mark.parametrize("crop", [np.s_[:500], np.s_[:, 500:], np.s_[:, :1400], np.s_[:, 950:]])
def test_says_when_the_board_is_cut_off(deal, crop):
    assert isinstance(refusal(deal.image[crop]), CutOff)


def test_marks_every_card(deal):
    marks = ShenzhenReader().read(deal.image).marks
    assert [mark.label for mark in marks[:40]] == deal.board.replace(",", " ").split()[:40]
    assert LAYOUT.card(7, 4).contains(marks[39].box.centre)


@pytest.mark.parametrize("colour", [WHITE, GREY])
@pytest.mark.parametrize(
    "box",
    [
        pytest.param(Box(700, 100, 500, 400), id="over the buttons and some cards"),
        pytest.param(Box(560, 424, 30, 26), id="over one glyph"),
    ],
)
def test_refuses_a_covered_board_but_knows_where_it_is(deal, box, colour):
    error = refusal(covered(deal.image, box, colour))
    assert error_of(error.placement, FULL_SCREEN) < 1.5
    assert error.marks


@pytest.mark.parametrize("box", [Box(850, 200, 80, 80), Box(500, 650, 400, 200)])
def test_a_window_that_hides_no_glyph_does_not_matter(deal, box):
    assert read(covered(deal.image, box, GREY)) == deal.board


@pytest.mark.parametrize("row", range(5))
def test_the_deck_does_not_name_a_glyph_that_is_blotted_out(deal, row):
    left, top, _, _ = LAYOUT.card(1, row)
    refusal(covered(deal.image, Box(left + 8, top + 7, 18, 21), GREY))


@pytest.mark.parametrize("brightness", [0.7, 0.5, 0.2])
def test_refuses_a_dimmed_board(deal, brightness):
    refusal(cv2.convertScaleAbs(deal.image, alpha=brightness))


def test_a_pointer_away_from_the_glyphs_does_not_matter(shots):
    shot, reader = shots["1440p-red-button-lit.jpg"], ShenzhenReader()
    image = shot.image[180:1260, 320:2240]
    boxes = [
        LAYOUT.slot("cell1"),
        LAYOUT.slot("cell2"),
        LAYOUT.slot("flower"),
        LAYOUT.slot("foundation1"),
        LAYOUT.card(1, 9),
    ]
    spots = [(b.left + x, b.top + y) for b in boxes for x, y in ((60, 15), (2, 90), (95, 215))]
    spots += [LAYOUT.slot(f"dragon-{suit}").centre for suit in "rgb"]
    spots += [(LAYOUT.card(1, row).left + 60, LAYOUT.card(1, row).top + 15) for row in (0, 4)]
    for spot in spots:
        assert str(reader.read_at(with_pointer(image, spot), FULL_SCREEN).position) == shot.board


@pytest.mark.parametrize("shift", [(30, 0), (0, 30), (0, 83), (152, 0), (-304, 0), (5000, 0)])
def test_does_not_vouch_for_a_place_that_the_window_has_left(shots, deal, shift):
    late = shots["900p-nines-up.png"].image, FULL_SCREEN.moved(-240, -90)
    for image, placement in ((deal.image, FULL_SCREEN), late):
        with pytest.raises(Unreadable) as caught:
            ShenzhenReader().read_at(image, placement.moved(*shift))
        assert caught.value.placement is None


def test_finds_no_table_in_other_games(shared):
    pictures = [*shared.glob("molek/shots/*.*g"), *shared.glob("wordle/shots/*.*g")]
    assert pictures
    for path in pictures:
        assert not list(ShenzhenReader().locate(decoded(path))), path.name


@pytest.mark.parametrize("size", [(1, 1), (3, 900), (720, 1280)])
def test_finds_no_table_in_noise_or_bare_felt(size):
    noise = np.random.default_rng(0).integers(0, 256, (*size, 3), np.uint8)
    for image in (noise, np.full_like(noise, (35, 60, 0))):
        assert refusal(image).placement is None


@st.composite
def damages(draw):
    """Paint a box, copy one from elsewhere (best of all, from another card), or blur one."""
    left, top = draw(st.integers(380, 1500)), draw(st.integers(110, 700))
    if draw(st.booleans()):
        left, top, _, _ = LAYOUT.card(draw(st.integers(0, 7)), draw(st.integers(0, 4)))
    box = Box(left, top, draw(st.integers(8, 200)), draw(st.integers(8, 120)))
    source = LAYOUT.card(draw(st.integers(0, 7)), draw(st.integers(0, 4)))
    colour = draw(st.tuples(*[st.integers(0, 255)] * 3))
    fill = draw(
        st.sampled_from(
            [
                lambda image: colour,
                lambda image: inside(image, box._replace(left=source.left, top=source.top)),
                lambda image: cv2.blur(inside(image, box), (7, 7)),
            ]
        )
    )
    return lambda image: covered(image, box, fill(image))


@settings(max_examples=20)
@given(st.sampled_from(range(5)), damages(), st.sampled_from([None, 60, 15]))
def test_a_damaged_picture_is_read_rightly_or_refused(shots, index, damage, quality):
    shot = [shot for name, shot in shots.items() if name.startswith("1440p")][index]
    image = inside(damage(shot.image[180:1260, 320:2240]), LAYOUT.area)
    try:
        board = read(compressed(image, quality))
    except Unreadable:
        return
    assert board == shot.board


@pytest.mark.parametrize("scale", [0.75, 1, 1.5])
@pytest.mark.parametrize("wallpaper", [WHITE, GREY])
def test_finds_a_table_that_a_win_has_cleared(shared, scale, wallpaper):
    art = shared / "shenzhen" / "art"
    table = Image.open(art / "table.png").convert("RGBA")
    for suit in "rgb":
        x, y = LAYOUT.slot(f"dragon-{suit}").centre
        table.alpha_composite(
            Image.open(art / f"button-{suit}-dark.png"), (int(x) - 325, int(y) - 141)
        )
    window = resized(cv2.cvtColor(np.asarray(table), cv2.COLOR_RGBA2BGR), scale)
    desktop = cv2.copyMakeBorder(window, *[200] * 4, cv2.BORDER_CONSTANT, value=wallpaper)
    reading = ShenzhenReader().read(desktop)
    assert reading.position.is_won
    button = reading.placement.point(LAYOUT.slot("new-game").centre)
    assert np.allclose(button, np.multiply((1225, 829), scale) + 200, atol=12 * scale)


@pytest.mark.usefixtures("shared")
@pytest.mark.parametrize(
    ("board", "scale"),
    [
        ("- - - bD - - bD,bD - / # # bD / g9 r9 b9", 0.75),
        ("- - - bD bD - - bD,bD / # # - / r9 g9 b9", 0.6),
    ],
)
def test_tall_foundations_do_not_misplace_a_nearly_bare_table(board, scale):
    table = source("shenzhen")
    size = [round(side * scale) for side in table.VIEW.size]
    pixels = pygame.surfarray.array3d(table.paint(table.Table(board).scene(0), size))
    assert read(cv2.cvtColor(pixels.swapaxes(0, 1), cv2.COLOR_RGB2BGR)) == board
