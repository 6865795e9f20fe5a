"""Calibration with a user's clicks, on other people's tables."""

import json
import random

import cv2
import numpy as np
import pytest

from bot.errors import CouldNot
from bot.games import registry
from bot.games.molek import MolekReader
from bot.games.shenzhen import ShenzhenReader
from bot.jobs import calibrate
from bot.vision.cards.learning import DraftReader
from calibration import measuring, outlines
from calibration.buttons import caption_at
from calibration.hints import RANKS, Hints
from calibration.skin import CalibrationFailed
from templates.geometry import Box, Point, crop
from tests.games.stand_ins import draw, redrawn
from tests.screenshots import DEALS

READABLE = ["buttons-reordered", "white-on-white", "grey-slots", "buttons-in-a-row"]
BUTTONS = ("dragon-r", "dragon-g", "dragon-b")


@pytest.fixture
def clone(shared):
    folder = shared / "shenzhen" / "clones"
    labels = {each["file"]: each for each in json.loads((folder / "labels.json").read_text())}

    def load(name):
        label = labels[f"{name}.png"]
        points = {name: Point(*pixel) for name, pixel in label["points"].items()}
        return cv2.imread(str(folder / label["file"])), points, label["board"]

    return load


def learnt(image, points):
    return calibrate.learn(registry.load("shenzhen"), None, image, Hints(points=points))


def assert_placed(skin, points):
    for name in points.keys() - set(RANKS):
        assert skin.placement.box(skin.places[name]).contains(points[name]), name


@pytest.mark.parametrize("name", READABLE)
def test_clicks_that_are_a_few_pixels_off_teach_a_table_for_any_place_and_size(clone, name):
    image, points, board = clone(name)
    rng = random.Random(name)
    clicks = {n: Point(*(v + rng.randint(-5, 5) for v in at)) for n, at in points.items()}
    skin = learnt(image, clicks).skin
    assert_placed(skin, points)
    larger = cv2.resize(image, None, fx=1.25, fy=1.25, interpolation=cv2.INTER_CUBIC)
    moved = cv2.copyMakeBorder(larger, 37, 0, 211, 0, cv2.BORDER_CONSTANT)
    assert str(ShenzhenReader(skin).read(moved).position) == board


@pytest.mark.parametrize("name", READABLE)
def test_the_points_that_each_failure_names_lead_to_the_right_places(clone, name):
    image, points, board = clone(name)
    given = {}
    while not (attempt := learnt(image, given)).skin:
        assert attempt.result.marks, "what was found is marked"
        assert set(attempt.points_needed) - given.keys(), attempt.result
        given |= {name: points[name] for name in attempt.points_needed}
    assert str(attempt.result.position) == board
    assert_placed(attempt.skin, {n: at for n, at in points.items() if n != "new-game"})


def relaid(image, board, gone, slot_left, count):
    """The white table with one kind of card in a slot, and the rest in so many columns."""
    later = cv2.copyMakeBorder(image, 0, 100, 0, 0, cv2.BORDER_REPLICATE)
    later[255:] = later[5:195, slot_left - 3 : slot_left + 122] = 255

    def lay(source, left, top):
        column, row = source
        x, y = 8 + 125 * column, 260 + round(37.5 * row)
        later[top : top + 177, left : left + 115] = image[410:587, 8:123]
        later[top + 140 : top + 170, left + 80 : left + 110] = 255
        later[top + 6 : top + 33, left + 8 : left + 35] = image[y + 6 : y + 33, x + 8 : x + 35]

    dealt = [column.split(",") for column in board.split()[:8]]
    cards = [(card, (c, r)) for c, column in enumerate(dealt) for r, card in enumerate(column)]
    rest = [each for each in cards if each[0] != gone]
    columns = [rest[n::count] for n in range(count)]
    for c, column in enumerate(columns):
        for r, (_, source) in enumerate(column):
            lay(source, 8 + 125 * c, 260 + round(37.5 * r))
    lay(dict(cards)[gone], slot_left, 10)
    return later, " ".join(",".join(card for card, _ in column) for column in columns)


def test_reads_dragons_that_are_collected_face_up_and_a_column_that_is_empty(clone):
    image, points, board = clone("white-on-white")
    reader = ShenzhenReader(learnt(image, points).skin)
    later, piles = relaid(image, board, "bD", 8, 7)
    assert str(reader.read(later).position) == f"{piles} - / # - - / - - -"


def test_calibrates_where_the_flower_has_gone_up_and_is_dimmed(clone):
    image, points, board = clone("white-on-white")
    dealt, piles = relaid(image, board, "FL", 508, 8)
    dealt[10:187, 508:623] = dealt[10:187, 508:623] * 0.6
    assert str(learnt(dealt, points).result.position) == f"{piles} / - - - / - - -"


def test_says_that_two_cards_cannot_be_told_apart(clone):
    attempt = learnt(*clone("rank-at-right")[:2])
    assert "card 3 of column 1 and card 3 of column 3 have the same rank" in str(attempt.result)


def test_buttons_without_colours_are_shown_as_a_guess(clone):
    image, _, _ = clone("buttons-reordered")
    strip = image[60:310, 495:580]
    strip[:] = cv2.cvtColor(strip, cv2.COLOR_BGR2GRAY)[..., None]
    attempt = learnt(image, {})
    assert attempt.skin.guesses >= set(BUTTONS)
    assert "which button collects which dragons" in attempt.remarks[0]
    assert {mark.text for mark in attempt.places} >= {f"{name}?" for name in BUTTONS}


@pytest.fixture
def pairs(shared):
    folder = shared / "shenzhen" / "pairs"
    labels = json.loads((folder / "labels.json").read_text())
    return [(cv2.imread(str(folder / each["file"])), each) for each in labels]


@pytest.mark.parametrize("number", range(4))
def test_either_picture_of_a_pair_teaches_the_other(pairs, number):
    (image, label), (other, other_label) = pairs[number], pairs[number ^ 1]
    skin = learnt(image, {}).skin
    assert str(ShenzhenReader(skin).read(other).position) == other_label["board"]
    for name, pixel in (label["points"] | other_label["points"]).items():
        assert skin.placement.point(skin.places[name].centre) == pytest.approx(pixel, abs=4)


def test_an_edge_that_is_found_far_from_a_point_does_not_move_it(pairs):
    skin = learnt(pairs[1][0], {"flower": Point(995, 150)}).skin
    assert skin.placement.point(skin.places["flower"].centre) == pytest.approx((995, 150), abs=4)


@pytest.mark.parametrize("radius", [14, 40])
@pytest.mark.parametrize("degrees", [360, 300])
def test_the_middle_of_a_ring_is_a_button(radius, degrees):
    page = np.full((400, 600, 3), 40, np.uint8)
    cv2.ellipse(page, (300, 200), (radius, radius), 0, 0, degrees, (230, 230, 230), 4)
    box = caption_at(page, Point(300, 200))
    assert box.centre == pytest.approx((300, 200), abs=3)
    assert 2 * radius < box.width < 4 * radius


def test_a_table_without_buttons_is_told_so_and_not_asked_twice(pairs):
    image = pairs[0][0]
    image[50:420, 720:840] = image[20, 20]
    with pytest.raises(CouldNot, match="a table that has none cannot be played") as refusal:
        calibrate.keep(learnt(image, {"dragon-r": Point(779, 104)}), None)
    assert "--point dragon-g" in str(refusal.value)
    assert "--point dragon-r" not in str(refusal.value)


def test_a_deal_with_a_one_on_the_left_shows_that_the_foundations_are_there(pairs):
    image, label = pairs[0]
    image[40:420, 40:720], image[40:420, 1200:1880] = (
        image[40:420, 1200:1880].copy(),
        image[40:420, 40:720].copy(),
    )
    assert str(learnt(image, {}).result.position) == label["board"]


def test_a_point_corrects_a_place_that_was_found(clone):
    image, points, _ = clone("buttons-reordered")
    swapped = {f"cell{n}": points[f"foundation{n}"] for n in "123"}
    swapped |= {f"foundation{n}": points[f"cell{n}"] for n in "123"}
    assert_placed(learnt(image, swapped).skin, swapped)


def test_two_points_on_one_button_are_refused(clone):
    image, points, _ = clone("buttons-in-a-row")
    attempt = learnt(image, points | {"dragon-g": points["dragon-r"]})
    assert attempt.points_needed == ("dragon-r", "dragon-g")


@pytest.mark.parametrize("given", [RANKS, RANKS[:1], RANKS[1:2]])
def test_the_ranks_alone_show_where_the_columns_are(clone, monkeypatch, given):
    image, points, _ = clone("white-on-white")
    monkeypatch.setattr(outlines, "rows_of_piles", lambda grey: [])
    draft = next(measuring.drafts(image, ShenzhenReader.table, {n: points[n] for n in given}))
    assert draft.places["column8"][:3] == pytest.approx((883, 260, 115), abs=2.5)


def test_the_box_round_new_game_leaves_out_the_rest_of_a_menu(clone):
    image, points, _ = clone("buttons-reordered")
    box = caption_at(image, points["new-game"])
    assert box == box.within(Box(10, 25, 130, 22))
    assert box.width > 100


def test_a_shipped_edition_cannot_pass_the_proof_for_a_new_skin(shared):
    reader = MolekReader()
    other = reader.learn(draw(DEALS["molek"], table=redrawn("baize")), Hints())
    assert str(MolekReader(other).read(draw(DEALS["molek"])).position) == DEALS["molek"]
    with pytest.raises(CalibrationFailed):
        DraftReader(reader).read_alone(other, draw(DEALS["molek"]))


@pytest.mark.usefixtures("shared")
@pytest.mark.parametrize("count", [0, 7, 38])
def test_a_count_that_is_pointed_at_is_read_as_it_grows(count):
    def picture(wins):
        image = cv2.copyMakeBorder(draw(DEALS["molek"], table=redrawn("baize")), 50, 0, 0, 0, 0)
        return cv2.putText(
            image, f"Wins: {wins}", (40, 32), cv2.FONT_HERSHEY_DUPLEX, 0.7, (255,) * 3
        )

    skin = MolekReader().learn(picture(count), Hints(points={"win-count": Point(110, 25)}))
    reader = MolekReader(skin)
    assert [reader.read(picture(n)).win_count for n in (count, 100)] == [count, 100]


@pytest.mark.parametrize("rise", [0, 9, 18, 24])
def test_reads_a_foundation_that_rises_as_it_grows(clone, rise):
    image, points, board = clone("grey-slots")
    skin = learnt(image, points).skin
    slot = skin.placement.box(skin.places["foundation1"])
    crop(image, slot.moved(0, -rise))[:] = crop(image, slot).copy()
    assert str(ShenzhenReader(skin).read(image).position) == board


def test_reads_cards_in_slots_that_almost_touch_each_other_and_the_title_bar(clone):
    image, points, board = clone("white-on-white")
    reader = ShenzhenReader(learnt(image, points).skin)
    for left in (8, 133, 258):
        image[10:187, left : left + 115] = image[410:587, 8:123]
    framed = cv2.copyMakeBorder(image, 20, 0, 20, 0, cv2.BORDER_CONSTANT)
    piles = reader.piles_at(framed, reader.skin.placement._replace(x=20, y=20))
    assert [piles[f"cell{n}"] for n in "123"] == [(board.split()[0][-2:],)] * 3


def test_calibrates_dark_cards(clone):
    image, points, board = clone("white-on-white")
    lightness = cv2.cvtColor(image, cv2.COLOR_BGR2HLS)
    lightness[..., 1] = 255 - lightness[..., 1]
    dark = cv2.cvtColor(lightness, cv2.COLOR_HLS2BGR)
    assert str(learnt(dark, points).result.position) == board
