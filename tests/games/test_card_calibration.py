"""Learning an edition from one deal, and what play then adds to it."""

import json

import cv2
import numpy as np
import pytest

from benchmarks.calibration import measure
from benchmarks.shenzhen_reading import decoded, real_shots
from bot import api
from bot.games.molek import MolekReader
from bot.games.shenzhen import WON, ShenzhenReader
from bot.vision.buttons import shows_button
from bot.vision.reading import Unreadable
from calibration.hints import Hints
from calibration.skin import NEW_GAME, CalibrationFailed
from calibration.table import EMPTY, MARKED
from solver import molek
from templates.geometry import Point
from tests.games.stand_ins import draw, redrawn

DEAL = "6D0897 DT996K V7T8V0 8V0TK7 6DV9TK 8K70D6"
MIDGAME = "# TKDV098 - 76K! 9T0TVKDV09876 8D67!"
LATER = "# TKDV09 8 76K! 9T0TVKDV09876 8D67!"
LATEST = "# TKDV0 98 76K! 9T0TVKDV09876 8D67!"


@pytest.fixture
def look(shared):
    baize = json.loads((shared / "molek" / "looks" / "baize.json").read_text())
    return lambda **changes: redrawn(baize | changes)


def taught(table, **hints):
    return MolekReader(MolekReader().learn(draw(DEAL, table=table), Hints(**hints)))


def read(reader, image):
    try:
        return str(reader.read(image).position)
    except Unreadable:
        return None


@pytest.mark.usefixtures("shared")
@pytest.mark.parametrize("name", ["baize", "night", "paper"])
def test_one_deal_teaches_a_look_for_any_position_place_and_size(name):
    table = redrawn(name)
    reader = taught(table)
    button = reader.skin.placement.point(reader.skin.places[NEW_GAME].centre)
    assert table.NEW_GAME.collidepoint(button)
    for board, scale in ((MIDGAME, 1), (MIDGAME, 1.6), ("# - # # - #", 0.9)):
        moved = cv2.copyMakeBorder(draw(board, scale, table=table), 37, 0, 211, 0, 0)
        reading = reader.read(moved)
        assert str(reading.position) == board
        assert shows_button(reader.skin, moved, reading.placement)


@pytest.mark.usefixtures("shared")
@pytest.mark.parametrize("number", range(3))
def test_a_sample_of_made_up_looks(number):
    tally = measure(number, seed=0, positions=3)
    assert tally == {"button found": 1, "right": 3}


def test_other_editions_come_out_as_labelled(shared):
    folder = shared / "shenzhen" / "editions"
    readers = {None: ShenzhenReader()}
    for label in json.loads((folder / "labels.json").read_text()):
        if (deal := label.get("calibrated_on")) not in readers:
            readers[deal] = ShenzhenReader(readers[None].learn(decoded(folder / deal), Hints()))
        allowed = [label["board"]] if label["board"] else [None, WON]
        assert read(readers[deal], decoded(folder / label["file"])) in allowed, label["file"]


def test_asks_only_about_the_cards_that_it_cannot_name(look):
    table, asked = look(names=[*"6789", "10", *"§¤", "K", "A"]), []
    by_place = {(c, r): rank for c, col in enumerate(DEAL.split()) for r, rank in enumerate(col)}

    def ask(question):
        asked.append(question)
        x, y = question.about.centre
        return by_place[(x - table.LEFT) // table.COLUMN_PITCH, (y - table.TOP) // table.ROW_PITCH]

    with pytest.raises(CalibrationFailed, match="--board"):
        taught(table)
    assert read(taught(table, ask=ask), draw(MIDGAME, table=table)) == MIDGAME
    assert [set(question.choices) for question in asked] == [set("VD")]
    assert asked[0].reading.count("?") == 8
    assert read(taught(table, board=DEAL), draw(MIDGAME, table=table)) == MIDGAME


def test_a_clicked_correction_is_believed(look):
    table = look(names=[*"6789", "10", *"QJKA"])
    swapped = DEAL.translate(str.maketrans("VD", "DV"))
    assert read(taught(table), draw(DEAL, table=table)) == swapped
    second_card = table.LEFT + 20, table.TOP + table.ROW_PITCH + 10
    corrected = taught(table, cards={Point(*second_card): "D"})
    assert read(corrected, draw(DEAL, table=table)) == DEAL


@pytest.mark.parametrize("swap", ["68", "VD"])
def test_refuses_a_typed_board_with_two_ranks_swapped(look, swap):
    with pytest.raises(CalibrationFailed, match="not the one in the picture"):
        taught(look(), board=DEAL.translate(str.maketrans(swap, swap[::-1])))


@pytest.mark.parametrize("swap", ["38", "rg"])
def test_refuses_a_typed_shenzhen_board_that_contradicts_the_picture(shared, swap):
    shot = real_shots(shared)["crop-deal-1.png"]
    told = shot.board.translate(str.maketrans(swap, swap[::-1]))
    with pytest.raises(CalibrationFailed, match="not the one in the picture"):
        ShenzhenReader().learn(shot.image, Hints(board=told))


def test_a_faint_cheat_is_learnt_from_one_move_and_kept_after_two(look):
    table = look(cheated=["#fbfae4", "#15151a"])
    reader = taught(table)
    placement, first, second = (
        reader.skin.placement,
        *(draw(b, table=table) for b in (MIDGAME, LATER)),
    )
    assert read(reader, first) == MIDGAME.replace("!", "")
    assert reader.learn_appearances(first, placement, molek.parse(MIDGAME))
    assert read(reader, first) == MIDGAME
    assert MARKED not in reader.skin.pictures
    assert reader.learn_appearances(second, placement, molek.parse(LATER))
    assert read(MolekReader(reader.skin), draw(LATEST, table=table)) == LATEST


def test_a_strange_empty_slot_is_learnt_in_play(look):
    table = look()
    reader = taught(table)
    placement = reader.skin.placement

    def emblazoned(board):
        image = draw(board, table=table)
        x, y = table.slot(board.split().index("-"), 0)
        return cv2.circle(image, (x + 48, y + 67), 40, (200, 60, 200), cv2.FILLED)

    boards = (MIDGAME, MIDGAME.replace("TKDV098 -", "- TKDV098"))
    assert read(reader, emblazoned(boards[0])) is None
    assert all(reader.learn_appearances(emblazoned(b), placement, molek.parse(b)) for b in boards)
    assert EMPTY in reader.skin.pictures
    assert read(MolekReader(reader.skin), emblazoned(MIDGAME)) == MIDGAME


def test_nothing_is_learnt_from_a_move_that_did_not_happen(look):
    table = look()
    reader = taught(table)
    skin, covered = reader.skin, np.full_like(draw(DEAL, table=table), 200)
    assert not reader.learn_appearances(
        draw(MIDGAME, table=table), skin.placement, molek.parse(LATER)
    )
    assert not reader.learn_appearances(covered, skin.placement, molek.parse("# - # # - #"))
    assert reader.skin is skin


@pytest.mark.usefixtures("shared")
@pytest.mark.parametrize("look", ["paper", "baize"])
def test_unknown_art_is_not_taken_for_part_of_another_game(look):
    with pytest.raises(Unreadable, match=r"no board found.*calibrate"):
        api.read_image(draw(DEAL, table=redrawn(look)))
