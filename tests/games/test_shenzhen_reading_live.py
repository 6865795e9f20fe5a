"""The SHENZHEN I/O reader on the practice table: late games, and cards on the move."""

import numpy as np
import pytest

from benchmarks.shenzhen_reading import LAYOUT
from bot.games.shenzhen import ShenzhenReader
from bot.practice.game import Setup, picture
from bot.practice.shenzhen import Table as ShenzhenTable
from bot.vision.reading import Unreadable
from templates.geometry import Placement
from tests.loop.stand_ins import stand_in

WINDOW = Placement(-340, -100, 1, 1)
WON = "- - - - - - - - / # # # / r9 g9 b9"
LAST_CARD = "b9 - - - - - - - / # # # / r9 g9 b8"
FLOWER_DUE = "rD,rD,FL rD,rD - - - - - - / # # - / r9 g9 b9"
NINES_LEFT = "r9,rD g9,rD b9,rD - - - - - / # # rD / g8 b8 r8"
RUN = ["r9", "g8", "r7", "g6", "r5", "g4", "r3", "g2"]


def with_long_column(length):
    """The first column has this many cards; the second has the rest of the run, buried."""
    cards = ["b1", "rD", "rD", "g1", "r1", *RUN]
    rest = ",".join([*cards[length:], "b2", "b3", "rD"])
    return (
        f"{','.join(cards[:length])} {rest} b4,b5,rD b6,b7,b8,b9 r2,r4,r6,r8 g3,g5,g7,g9 - -"
        " / # # - / - - -"
    )


def table_at(board):
    table = ShenzhenTable(Setup(seed=0, board=board))
    table.draw(0)
    return table


def board_in(image, reader=None):
    """What a frame reads as, or None if it is refused with the table in sight."""
    try:
        return str((reader or ShenzhenReader()).read_at(image, WINDOW).position)
    except Unreadable as error:
        assert error.placement == WINDOW
        return None


@pytest.mark.parametrize("scale", [0.75, 1, 1.6])
@pytest.mark.parametrize("board", [WON, NINES_LEFT, with_long_column(13)])
def test_finds_and_reads_late_games(board, scale):
    reading = ShenzhenReader().read(picture(table_at(board), 1, scale))
    assert str(reading.position) == board
    true = Placement(*(scale * value for value in WINDOW))
    assert np.allclose(reading.placement.box(LAYOUT.area), true.box(LAYOUT.area), atol=2.5 * scale)


@pytest.mark.parametrize("length", range(9, 14))
@pytest.mark.parametrize("wallpaper", [0, 255])
def test_reads_columns_that_hang_over_the_frame(length, wallpaper):
    board = with_long_column(length)
    window = picture(table_at(board), 0)
    assert board_in(np.vstack([window, np.full_like(window[:80], wallpaper)])) == board


@pytest.mark.parametrize("pitch", [23, 25, 28])
def test_a_column_that_closes_up_is_read_until_its_ranks_are_hidden(monkeypatch, pitch):
    image = picture(table_at(with_long_column(11)), 0)
    monkeypatch.setattr("bot.practice.shenzhen.art.ROW_PITCH", pitch)
    image[:, :200] = picture(table_at(with_long_column(11)), 0)[:, :200]
    assert board_in(image) == (with_long_column(11) if pitch == 28 else None)


@pytest.mark.parametrize("seed", range(3))
def test_refuses_a_deal_until_it_is_over(seed):
    table, reader = ShenzhenTable(Setup(seed=seed)), ShenzhenReader()
    for now in np.arange(0, 1.4, 0.15):
        assert board_in(picture(table, now), reader) is None
    assert board_in(picture(table, 9), reader) == table.board


def test_finds_the_table_before_any_card_is_dealt():
    with pytest.raises(Unreadable) as caught:
        ShenzhenReader().read(picture(ShenzhenTable(Setup(seed=0)), 0))
    assert np.allclose(caught.value.placement.box(LAYOUT.area), WINDOW.box(LAYOUT.area), atol=8)


@pytest.mark.parametrize("board", [LAST_CARD, FLOWER_DUE])
def test_a_card_is_up_only_once_it_has_landed(board):
    table = table_at(board)
    assert board_in(picture(table, 0)) == board
    for now in (0.04, 0.06, 0.08):
        assert board_in(picture(table, now)) is None
    assert board_in(picture(table, 1)) == table.board != board


@pytest.mark.parametrize(
    "drag", [(16, 0), (0, 9), (0, -9), (76, 0), (152, 0), (500, 250), (0, 600)]
)
def test_refuses_a_dragged_card(drag):
    table = table_at(NINES_LEFT)
    grip = np.array(WINDOW.point(LAYOUT.card(0, 1).centre))
    table.point(grip, 1)
    table.press(1)
    table.point(grip + drag, 2)
    assert board_in(picture(table, 2)) is None


@pytest.mark.parametrize(
    "slot", [LAYOUT.slot("cell2"), LAYOUT.slot("foundation3"), LAYOUT.slot("flower")]
)
def test_a_win_needs_every_pile_in_sight(slot):
    image = picture(table_at(WON), 1)
    left, top, width, height = map(int, WINDOW.box(slot.grown(10)))
    image[top : top + height, left : left + width] = (40, 65, 0)
    assert board_in(image) is None


@pytest.mark.usefixtures("shared")
@pytest.mark.parametrize("pitch", [24, 26, 28, 36])
def test_reads_other_rows_though_they_hide_the_foot_of_a_sign(pitch):
    deal = (
        "gD,g2,bD,b4,g6 r2,b1,r7,rD,g8 gD,b2,rD,r4,bD rD,gD,FL,g1,g4 g9,b7,b3,g5,g3 "
        "b5,r9,bD,r1,g7 r8,b8,rD,bD,r6 b9,r3,b6,r5,gD / - - - / - - -"
    )
    image = picture(stand_in("shenzhen", row_pitch=pitch, board=deal).game, 0)
    reader, placement = next(iter(ShenzhenReader().locate(image)))
    assert str(reader.read_at(image, placement).position) == deal
