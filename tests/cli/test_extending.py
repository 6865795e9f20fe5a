"""The steps that docs/architecture.md gives for adding an edition and a game."""

import re
from pathlib import Path

import pytest

from bot.files import images
from bot.games import registry
from bot.games.molek import MOLEK_TABLE, MolekReader
from bot.practice.game import Setup, picture, report_nothing
from bot.vision.reading import Unreadable
from calibration.skin import NEW_GAME, Skin
from calibration.table import INK, PAPER, TABLE, card_places
from templates.cards import glyphs_for
from templates.geometry import Box
from tests.games.stand_ins import draw, redrawn

PACKAGES = ("bot", "calibration", "solver", "templates")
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


def test_the_commands_know_a_game_through_the_registry_alone(charlatan, home):
    demo = charlatan("demo", "exapunks", "--wins", 1, "--seed", 1, "--off-screen", "--json")
    assert (demo.status, "own count: 1" in demo.err) == (0, True)
    assert charlatan("report").status == 0

    table = registry.load("exapunks").practice(Setup(seed=2), report_nothing)
    table.draw(0)
    images.save(picture(table, 9, scale=1.3), deal := home / "deal.png")
    for command in (
        ["read", deal],
        ["calibrate", "exapunks", deal],
        ["solve", "exapunks", "--image", deal],
    ):
        assert charlatan(*command, "--json").lines[0]["board"] == table.board
    assert charlatan("bench", "exapunks", "--count", 2, "--json").lines[1]["status"] == "solved"

    root, quoted = Path(registry.__file__).parents[2], re.compile(r"[\"'.]exapunks\b")
    sources = (path for top in PACKAGES for path in (root / top).rglob("*.py"))
    naming = [path for path in sources if quoted.search(path.read_text("utf-8"))]
    assert [path.name for path in naming if "exapunks" not in (path.stem, path.parent.name)] == [
        "registry.py"
    ]
