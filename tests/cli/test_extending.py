"""The steps that docs/architecture.md gives for adding an edition and a game."""

import pytest

from bot.files import images
from bot.games import registry
from bot.games.molek.reader import MolekReader
from bot.games.molek.table import MOLEK_TABLE
from bot.practice.game import Setup, picture, report_nothing
from bot.vision.reading import Unreadable
from calibration.geometry import Box
from calibration.layout import card_places
from calibration.skin import NEW_GAME, Skin
from calibration.table import INK, PAPER, TABLE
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

    image = draw(MIDGAME, table=redrawn("baize"))
    with pytest.raises(Unreadable):
        MolekReader().read(image)
    assert str(WithBaize().read(image).position) == MIDGAME
    assert str(WithBaize().read(draw(MIDGAME)).position) == MIDGAME


def test_with_one_line_in_the_registry_every_command_knows_a_new_game(charlatan, home, monkeypatch):
    monkeypatch.setitem(registry.GAMES, "fives", "tests.games.fives:Fives")
    demo = charlatan("demo", "fives", "--wins", 3, "--seed", 1, "--off-screen", "--json")
    assert (demo.status, "own count: 3" in demo.err) == (0, True)
    assert charlatan("report").status == 0

    table = registry.load("fives").practice(Setup(seed=2), report_nothing)
    table.draw(0)
    images.save(picture(table, 9, scale=1.3), deal := home / "deal.png")
    for command in (
        ["read", deal],
        ["calibrate", "fives", deal],
        ["solve", "fives", "--image", deal],
    ):
        assert charlatan(*command, "--json").lines[0]["board"] == table.board
    assert charlatan("bench", "fives", "--count", 2, "--json").lines[1]["status"] == "solved"
