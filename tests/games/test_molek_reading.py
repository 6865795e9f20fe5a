import json
import random

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.molek_reading import (
    KINDS,
    LAYOUT,
    at_scale,
    clutter,
    compress,
    measure,
    random_board,
    random_scale,
)
from bot.games.molek import MolekReader
from bot.practice.game import Setup, picture
from bot.practice.molek import Table as MolekTable
from bot.vision.reading import CutOff, Unreadable
from solver.molek import parse
from templates.geometry import Placement, crop
from tests.games.stand_ins import draw, molek_table, paint

DEAL = "TD9DK6 DK87D8 8K6060 VVT876 99V707 9T0TVK"
MIDGAME = "# TKDV098 - 76K! 9T0TVKDV09876 8D67!"
CHEATED_FACES = "9876V! 9876D! 00K! 00T! TKDVTKDV9867 TKDV9876"
DEEPEST = "TKDV098TKDV0987! 6 76 # - #"
VICTORY = "# - # # - #"

pytestmark = pytest.mark.usefixtures("shared")


def read(image):
    return str(MolekReader().read(image).position)


def read_or_none(image):
    try:
        return read(image)
    except Unreadable:
        return None


def refusal(image, scale=1):
    with pytest.raises(Unreadable) as caught:
        MolekReader().read_at(image, at_scale(scale))
    return caught.value


def columns_at(image, placement):
    piles = MolekReader().piles_at(image, placement).values()
    return tuple(None if pile is None else "".join(pile) for pile in piles)


def columns(board):
    return tuple(column.strip("-") for column in board.split())


def holding(board, source, pointer):
    """The stand-in's scene with a column's last card held by its corner."""
    table = molek_table().Table(board)
    table.pick_up(LAYOUT.card(source, len(table.columns[source]) - 1)[:2])
    return table.scene(1.0, pointer)[:-1]


@pytest.mark.parametrize("enlarged", [1, 1.5])
def test_the_real_screenshots(shared, enlarged):
    shots = shared / "molek" / "shots"
    for label in json.loads((shots / "labels.json").read_text()):
        image = cv2.imread(str(shots / label["file"]))
        assert read(cv2.resize(image, None, fx=enlarged, fy=enlarged)) == label["board"]


@pytest.mark.parametrize("kind", KINDS)
def test_a_sample_of_the_measurement(kind):
    tally, _ = measure(kind, count=8, seed=0)
    assert tally == {"right": 8}


@pytest.mark.parametrize("board", [DEAL, MIDGAME, CHEATED_FACES, DEEPEST, VICTORY])
@pytest.mark.parametrize("scale", [1, 1.4, 2])
def test_the_practice_table(board, scale):
    image = picture(MolekTable(Setup(board=board)), 10.0, scale)
    reading = MolekReader().read(image)
    assert str(reading.position) == board
    if board != VICTORY:
        assert columns_at(image, reading.placement) == columns(board)


def test_a_finished_column_is_cards_until_it_collapses():
    table = molek_table().Table("- TKDV09876 # # # -")
    table.collapse(1.0)
    assert read(paint(table.scene(1.0), 2)) == "- TKDV09876 # # # -"
    # At first it is only a column that has closed up a little.
    assert read(paint(table.scene(1.02), 2)) == "- TKDV09876 # # # -"
    for now in np.arange(1.14, 1.49, 0.04):
        image = paint(table.scene(now), 2)
        assert refusal(image, 2).placement
        first, moving, *others = columns_at(image, at_scale(2))
        assert (first, *others) == ("", "#", "#", "#", "") and moving != "TKDV09876"
    assert read(paint(table.scene(1.6), 2)) == "- # # # # -"


@pytest.mark.parametrize("faces", ["plain", "glitch"])
@pytest.mark.parametrize("shift", [0, -1, -2])
def test_cheated_faces_wherever_their_larger_sprites_sit(faces, shift):
    scene = [
        (sprite, (x + shift, y + shift) if sprite.size == (73, 97) else (x, y))
        for sprite, (x, y) in molek_table().Table(CHEATED_FACES, faces).scene(1.0)
    ]
    assert read(paint(scene, 2)) == CHEATED_FACES


@pytest.mark.parametrize("scale", [1.02, 1.0634, 1.1345])
def test_a_blurred_ten_is_not_taken_for_a_cheat(scale):
    board = "768! # K0 TDV9 # #"
    assert read(draw(board, scale)) == board


@pytest.mark.parametrize("scale", [1, 1.3, 2.71, 4])
def test_the_placement_is_good_to_a_fraction_of_a_pixel(scale):
    image = cv2.resize(draw(MIDGAME), (round(960 * scale), round(540 * scale)))
    truth = Placement(0, 0, image.shape[1] / 960, image.shape[0] / 540)
    found = MolekReader().read(image).placement
    for card in (LAYOUT.card(0, 0), LAYOUT.card(5, 12)):
        assert np.allclose(found.box(card), truth.box(card), rtol=0, atol=0.3)


@pytest.mark.parametrize("height", [960, 1200])
def test_a_stretched_picture(height):
    assert read(cv2.resize(draw(MIDGAME), (1920, height))) == MIDGAME


def test_the_area_holds_all_that_is_needed():
    left, top, width, height = map(int, at_scale(2).box(LAYOUT.area))
    reading = MolekReader().read(draw(DEEPEST, 2)[top : top + height, left : left + width].copy())
    assert (str(reading.position), reading.placement) == (DEEPEST, (-left, -top, 2, 2))


def test_a_collapse_in_the_captured_area_is_not_taken_for_a_cut_off_board():
    table = molek_table().Table("TKDV09876 K9DV TD60987 6TKT09876 0V7DV 8K")
    table.collapse(1.0)
    left, top, _, _ = area = at_scale(2).box(LAYOUT.area)
    with pytest.raises(Unreadable) as caught:
        MolekReader().read_at(
            crop(paint(table.scene(1.1), 2), area), at_scale(2).moved(-left, -top)
        )
    assert caught.value.placement
    assert not isinstance(caught.value, CutOff)


def test_victory_wherever_the_banner_is():
    rng, reader, found = random.Random(0), MolekReader(), 0
    for _ in range(20):
        board, scale = " ".join(rng.sample("####--", 6)), rng.choice([1, 1.5, 2])
        *table, (banner, _) = molek_table().Table(board).scene(1.0)
        image = paint([*table, (banner, (rng.randint(200, 560), rng.randint(100, 260)))], scale)
        reader.learn_appearances(image, at_scale(scale), parse(board))
        assert str(reader.read_at(image, at_scale(scale)).position) == board
        seen = read_or_none(image)
        assert seen in (board, None)
        found += seen == board
    assert found >= 18, "a search has less to go by than a run, which knows the place and the backs"


def test_nothing_but_four_piles_is_a_win():
    hidden_fourth = draw("# # # TKDV0987 6 -")
    hidden_fourth[140:400, 480:720] = 0
    hidden_corner = draw("# # # 6 TKDV0987 -")
    hidden_corner[148:160, 489:504] = hidden_corner[140:400, 562:645] = 0
    banner_alone = paint([(molek_table().art("victory"), (380, 236))])
    for image in (hidden_fourth, hidden_corner, banner_alone, np.zeros_like(banner_alone)):
        refusal(image)
        assert read_or_none(image) is None


def test_a_deal_in_progress_is_refused():
    table = molek_table().Table(DEAL)
    table.deal(DEAL, 0.0)
    for now in (0.0, 0.05, 0.7, 2.0, 3.89, 3.95, 3.995):
        assert refusal(paint(table.scene(now))).placement


@pytest.mark.parametrize("offset", [(7, 0), (-7, 0), (0, -6), (3, 6), (0, 8), (-40, 30)])
@pytest.mark.parametrize(("source", "target", "row"), [(1, 1, 6), (1, 2, 0), (1, 4, 13), (5, 5, 3)])
def test_a_card_held_near_a_slot_is_refused(source, target, row, offset):
    slot = LAYOUT.card(target, row)
    image = paint(holding(MIDGAME, source, (slot.left + offset[0], slot.top + offset[1])), 2)
    assert refusal(image, 2).placement
    landed = columns(MIDGAME)[target][:row] + columns(MIDGAME)[source].rstrip("!")[-1]
    assert (columns_at(image, at_scale(2))[target] or "").rstrip("!") != landed


@pytest.mark.parametrize("parked", [(120, 200), (300, 505)])
def test_a_card_held_clear_of_the_columns_leaves_the_deck_short(parked):
    image = paint(holding(MIDGAME, 1, parked))
    assert "26 cards are in sight" in str(refusal(image))
    seen = columns_at(image, at_scale(1))
    assert seen == columns(MIDGAME.replace("TKDV098 ", "TKDV09 "))


def test_the_pointer_beside_a_glyph_changes_nothing():
    rng = random.Random(0)
    for index, column in enumerate(columns(MIDGAME)):
        for row in range(max(len(column.rstrip("!")), 1)):
            left, top, _, _ = LAYOUT.card(index, row)
            image = draw(MIDGAME, pointer=(left + rng.randint(45, 55), top + rng.randint(6, 9)))
            assert columns_at(image, at_scale(1)) == columns(MIDGAME)


@settings(max_examples=20)
@given(st.integers(0, 5), st.integers(-10, 18), st.integers(-18, 100))
def test_the_pointer_over_a_glyph_never_misleads(column, x, y):
    left, top, _, _ = LAYOUT.card(column, 0)
    image = draw(DEAL, pointer=(left + x, top + y))
    assert read_or_none(image) in (DEAL, None)
    assert columns_at(image, at_scale(1))[column] in (columns(DEAL)[column], None)


@pytest.mark.parametrize("level", [0, 128, 255])
def test_the_deck_does_not_name_a_hidden_glyph(level):
    image = draw(DEAL)
    left, top, width, height = map(int, LAYOUT.glyph(LAYOUT.card(2, 3)).grown(-1))
    image[top : top + height, left : left + width] = level
    error = refusal(image)
    assert error.placement
    assert len(error.marks) == 36


@pytest.mark.parametrize("level", [0, 60, 255])
def test_a_pop_up_is_refused_but_the_board_is_found(level):
    image = draw(DEAL, 2)
    image[380:700, 700:1100] = level
    with pytest.raises(Unreadable) as caught:
        read(image)
    assert caught.value.placement == at_scale(2)


@pytest.mark.parametrize("light", [0.1, 0.3, 0.5, 0.7])
def test_a_dimmed_board_is_refused(light):
    image = (draw(DEAL) * light).astype(np.uint8)
    refusal(image)


@pytest.mark.parametrize("veil", [20, 45, 80])
def test_a_veil_does_not_turn_slots_into_piles(veil):
    board = "# T76KD0V # - # 89!"
    assert read_or_none(cv2.convertScaleAbs(draw(board), None, 0.6, veil)) in (board, None)


def test_a_squashed_column_of_cards_is_no_pile():
    image = cv2.resize(draw("# V9 # 08! # TKD67!"), (1253, 448))
    assert read_or_none(image) in ("# V9 # 08! # TKD67!", None)


@pytest.mark.parametrize("tear", range(150, 400, 25))
def test_a_torn_frame_is_one_of_its_halves_or_refused(tear):
    before, after = MIDGAME, "# TKDV0 98 76K! 9T0TVKDV09876 8D67!"
    image = np.vstack([draw(before)[:tear], draw(after)[tear:]])
    assert read_or_none(image) in (before, after, None)


@pytest.mark.parametrize("shift", [(82, 0), (-82, 0), (0, 16), (0, -16), (9, 7)])
def test_a_board_that_has_moved_is_not_vouched_for(shift):
    assert refusal(np.roll(draw(DEAL), shift, axis=(1, 0))).placement is None


@pytest.mark.parametrize(
    "window",
    [
        np.s_[:, 300:],
        np.s_[:, :640],
        np.s_[:215],
        np.s_[:224],
        np.s_[:233],
        np.s_[175:],
    ],
)
def test_a_board_over_the_edge_says_so(window):
    with pytest.raises(CutOff):
        read(draw(DEAL)[window].copy())


def test_other_pictures_hold_no_board(shared):
    rng = random.Random(0)
    shots = [path for path in shared.glob("*/shots/*.*g") if "molek" not in path.parts]
    images = [cv2.imread(str(path)) for path in shots]
    images += [np.random.default_rng(0).integers(0, 256, (n, n, 3), np.uint8) for n in (1, 3, 700)]
    for image in images:
        assert not list(MolekReader().locate(image))
    # Rows of boxes and of the ranks' letters may pass for a covered table, but for no position.
    assert not any(read_or_none(clutter(1600, 900, rng)) for _ in range(4))


def patch(image, rng):
    x, y = (round(rng.uniform(0.2, 0.75) * side) for side in image.shape[1::-1])
    size = rng.choice((6, 20, 200))
    image[y : y + rng.randint(1, size), x : x + rng.randint(1, size)] = rng.choice((0, 128, 255))
    return image


def tear(image, rng):
    row = rng.randrange(len(image))
    image[row:] = np.roll(image[row:], rng.randint(-40, 40), axis=rng.randrange(2))
    return image


def speckle(image, rng):
    grain = np.random.default_rng(rng.getrandbits(32)).normal(
        0, rng.uniform(2, 50), image.shape[:2]
    )
    return (image + grain[..., None]).clip(0, 255).astype(np.uint8)


def cut(image, rng):
    top, left = (rng.randrange(side // 3) for side in image.shape[:2])
    bottom, right = (side - rng.randrange(side // 2) for side in image.shape[:2])
    return image[top:bottom, left:right].copy()


DAMAGE = (
    patch,
    tear,
    speckle,
    cut,
    lambda image, rng: cv2.GaussianBlur(image, (0, 0), rng.uniform(0.3, 2.5)),
    lambda image, rng: compress(image, rng.randint(3, 50)),
    lambda image, rng: cv2.convertScaleAbs(image, None, rng.uniform(0.3, 1.3), rng.randint(0, 90)),
    lambda image, rng: cv2.resize(image, None, fx=rng.uniform(0.6, 1), fy=rng.uniform(0.6, 1)),
)


def test_damaged_pictures_are_read_rightly_or_refused_and_not_all_refused():
    read_rightly = 0
    for seed in range(40):
        rng = random.Random(seed)
        board = random_board(rng)
        image = draw(board, min(random_scale(rng), 2))
        for damage in rng.sample(DAMAGE, rng.randint(1, 2)):
            image = damage(image, rng)
        seen = read_or_none(image)
        assert seen in (board, None), seed
        read_rightly += seen == board
    assert read_rightly >= 15
