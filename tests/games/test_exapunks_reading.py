import random
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.exapunks_reading import FOLDER, drawn, game, labels, verdict
from benchmarks.shenzhen_reading import compressed, decoded, resized
from bot.games.exapunks import EXAPUNKS_TABLE, ORIGINAL, ExapunksReader
from bot.practice.exapunks import Table as ExapunksTable
from bot.practice.game import Setup, picture
from bot.vision.reading import Unreadable
from calibration.hints import Hints
from templates.geometry import Point
from tests.games.stand_ins import pixels
from tests.loop.stand_ins import source

pytestmark = pytest.mark.usefixtures("shared")
*PLAYED, WON = game(3)


def shot(index):
    label = labels()[index]
    return decoded(FOLDER / label["file"]), label["board"], label["win_count"]


def test_the_real_pictures_come_out_as_labelled():
    verdicts = [verdict(*shot(index)) for index in range(len(labels()))]
    assert verdicts[:5] == ["right"] * 2 + ["right, no count"] * 3
    assert "WRONG" not in verdicts


@pytest.mark.parametrize(("scale", "quality"), [(2 / 3, 70), (0.711, None), (4 / 3, 50), (2, None)])
def test_reads_real_screenshots_at_other_sizes_and_compressed(scale, quality):
    for image, board, count in map(shot, (0, 1)):
        assert verdict(compressed(resized(image, scale), quality), board, count) == "right"


@pytest.mark.parametrize("scale", [0.75, 1.33])
def test_reads_a_game_to_the_banner_that_ends_it(scale):
    for position in (*PLAYED[::-8], WON):
        assert verdict(drawn(position, scale, wins=68), position, 68) == "right"


def test_only_a_faded_table_under_a_banner_is_won():
    assert verdict(drawn(WON, banner=False), WON, 7) == "right"
    covered = drawn(WON, banner=False)
    covered[430:622] = 0
    assert verdict(covered, WON, 7) == "refused"


def test_a_covered_table_is_read_rightly_or_refused():
    rng, verdicts = random.Random(1), set()
    for position in PLAYED[::-3]:
        image, x, y = drawn(position), rng.randint(70, 1200), rng.randint(350, 600)
        image[y : y + 190, x : x + 125] = rng.choice([(224, 230, 237), (82, 124, 143)])
        verdicts.add(verdict(image, position, 7))
    assert verdicts == {"right", "refused"}


def test_refuses_a_card_in_hand():
    module, position = source("exapunks"), PLAYED[-4]
    table, move = module.Table(str(position)), position.moves()[0]
    table.held = move.source, len(table.piles[move.source]) - move.cards, (60, 15)
    image = pixels(module.paint(table.scene(0.0, (800, 200)), module.VIEW.size))
    assert verdict(image, position, 0) == "refused"


def test_claims_no_picture_of_another_game(shared):
    for path in (shared / "shenzhen" / "clones").glob("*.png"):
        with pytest.raises(Unreadable) as caught:
            ExapunksReader().read(decoded(path))
        assert caught.value.placement is None, path.name


@pytest.mark.parametrize("points", [{}, {"cell1": Point(1440, 290)}])
def test_calibrates_on_other_colours_and_finds_the_cell(points):
    def tinted(image):
        return (image * (0.75, 0.95, 0.7)).astype(np.uint8)

    skin = ExapunksReader().learn(tinted(shot(0)[0]), Hints(points=points))
    assert np.allclose(skin.placement.box(skin.places["cell1"]), ORIGINAL.places["cell1"], atol=3)
    position = next(each for each in PLAYED[::-1] if each.piles[-1])
    assert ExapunksReader(skin).read(tinted(drawn(position))).position == position


def test_a_table_says_how_deep_its_columns_get():
    class Deeper(ExapunksReader):
        table = replace(EXAPUNKS_TABLE, deepest=17)

    class Taller(ExapunksTable):
        size = (1260, 1100)

    long = "r6,r6,b6,b6,r7,r7,b7,b7,r8,r8,b8,b8,r9,r9,b9,b9,r10"
    board = f"# # r10 b10 b10 {long} # # - / -"
    table = Taller(Setup(board=board))
    image = picture(table, 1)
    assert verdict(image, board, 0) == "refused"
    assert str(Deeper().read(image).position) == board
