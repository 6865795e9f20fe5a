"""The steps that docs/architecture.md gives for adding an edition and a game."""

import random
from collections import Counter

import cv2
import numpy as np
import pytest

from bot.games.molek.reader import MolekReader
from bot.games.molek.table import MOLEK_TABLE
from bot.vision.cards.reader import CardReader
from bot.vision.reading import Hints, Unreadable
from calibration.geometry import Box
from calibration.layout import card_places
from calibration.skin import NEW_GAME, Skin
from calibration.table import INK, PAPER, TABLE, CardTable, Face
from templates.cards import glyphs_for
from tests.games.stand_ins import draw, redrawn

MIDGAME = "# TKDV098 - 76K! 9T0TVKDV09876 8D67!"


@pytest.mark.usefixtures("shared")
def test_an_edition_can_be_shipped():
    baize = Skin(
        "molek",
        glyphs_for(MOLEK_TABLE.spellings),
        {TABLE: [(23, 96, 58)], PAPER: [(251, 250, 244)], INK: [(21, 21, 26)]},
        places={
            **card_places(Box(191, 131, 95, 134), 6, 122, 30, glyph=Box(1, 1, 41, 28)),
            NEW_GAME: Box(922, 33, 106, 16),
        },
    )

    class WithBaize(MolekReader):
        editions = (*MolekReader.editions, baize)

    picture = draw(MIDGAME, table=redrawn("baize"))
    with pytest.raises(Unreadable):
        MolekReader().read(picture)
    assert str(WithBaize().read(picture).position) == MIDGAME
    assert str(WithBaize().read(draw(MIDGAME)).position) == MIDGAME


RANKS = "12345"
FIVES = CardTable("fives", 4, {n: Face(4, n) for n in RANKS}, spellings={n: n for n in RANKS})


class FivesReader(CardReader):
    """Four columns of 1 to 5. A position is its notation."""

    table = FIVES
    editions = (
        Skin(
            "fives",
            glyphs_for(FIVES.spellings),
            {TABLE: [(0, 0, 0)], PAPER: [(255, 255, 255)], INK: [(0, 0, 0)]},
            places=card_places(Box(0, 0, 70, 100), 4, 80, 20, glyph=Box(2, 2, 16, 16)),
        ),
    )

    def parse(self, text):
        return text

    def deck_in_sight(self, piles):
        return Counter(RANKS * 4)

    def position(self, piles):
        return " ".join(map("".join, piles.values()))

    def piles_of(self, position):
        return dict(zip(self.layout.column_names, map(tuple, position.split()), strict=True))


def fives_table(position):
    image = np.full((600, 700, 3), (110, 60, 30), np.uint8)
    for index, column in enumerate(position.split()):
        for row, rank in enumerate(column):
            x, y = 60 + 140 * index, 50 + 34 * row
            cv2.rectangle(image, (x, y, 100, 140), (225, 240, 245), cv2.FILLED)
            cv2.rectangle(image, (x, y, 100, 140), (90, 90, 90))
            cv2.putText(image, rank, (x + 8, y + 26), cv2.FONT_HERSHEY_SIMPLEX, 0.8, (0, 0, 0), 2)
    return image


def test_a_new_card_game_needs_only_its_table():
    cards = "".join(random.Random(0).sample(RANKS * 4, 20))
    deal = " ".join(cards[start : start + 5] for start in range(0, 20, 5))
    later = " ".join([cards[:9], cards[9:10], cards[10:13], cards[13:]])
    reader = FivesReader(FivesReader().learn(fives_table(deal), Hints()))
    assert reader.read(fives_table(later)).position == later
