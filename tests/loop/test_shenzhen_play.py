import json
from dataclasses import replace

import pytest

from bot.files import images
from bot.games import profiles
from bot.games.shenzhen import ShenzhenReader
from calibration import store
from calibration.hints import Hints
from solver import shenzhen
from templates.geometry import Box, Point
from tests.loop.stage import NEARLY_WON, Stage
from tests.loop.stand_ins import stand_in
from tests.screenshots import screenshot

FULL_SCREENS = [
    "900p-deal.png",
    "900p-nines-up.png",
    "1080p-deal.png",
    "1440p-cells-full.jpg",
    "1440p-deal.jpg",
    "1440p-green-button-lit.jpg",
    "1440p-red-button-lit.jpg",
    "1440p-white-collected.jpg",
]


class Still(Stage):
    """Shows one picture, and notes where the press after the focusing click begins and ends."""

    def __init__(self, image):
        super().__init__("shenzhen")
        self.image, self.touches = image, []
        self.screens = [Box(0, 0, image.shape[1], image.shape[0])]

    def window(self):
        return self.screens[0]

    def grab(self, box):
        return self.image[int(box.top) : int(box.bottom), int(box.left) : int(box.right)].copy()

    def button(self, down):
        self.touches.append(self.pointer())
        if len(self.touches) == 4:
            raise KeyboardInterrupt


def place(where, row):
    """From the published geometry, for a table centred on the screen, and not from our player."""
    if where.kind == "column":
        return Box(403 + 152 * where.index, 390 + 31 * row, 120, 31)
    return Box({"cell": 403, "foundation": 1163}[where.kind] + 152 * where.index, 126, 120, 230)


@pytest.mark.parametrize("file", FULL_SCREENS)
def test_the_first_gesture_on_a_real_screenshot_starts_and_ends_on_the_right_cards(shared, file):
    folder = shared / "shenzhen/shots"
    labels = {entry["file"]: entry for entry in json.loads((folder / "labels.json").read_text())}
    position = shenzhen.parse(labels[file]["board"])
    move = shenzhen.solve(position, quick=True).moves[0]
    screen = Still(images.load(folder / file))
    screen.play()

    centre = screen.screens[0].centre
    start, end = (Point(x - centre.x + 960, y - centre.y + 540) for x, y in screen.touches[2:])
    if isinstance(move, shenzhen.Collect):
        assert start == end
        assert Box(888, 159 + 83 * "rgb".index(move.suit), 0, 0).grown(15).contains(start)
    else:
        source, target = (len(position.columns[each.index]) for each in (move.source, move.target))
        assert place(move.source, source - move.cards).contains(start)
        assert place(move.target, target).contains(end)


DRAGONS_LEFT = "rD,rD rD gD,gD,rD gD gD,bD bD,bD bD - / - - - / r9 g9 b9"


def stored(monkeypatch, pairs, guesses=()):
    """A profile of the practice table that has some places changed over."""
    skin = ShenzhenReader().learn(screenshot("shenzhen"), Hints())
    wrong = replace(skin.with_exchanged(pairs), guesses=frozenset(guesses))
    store.save(wrong, profiles.path_of("shenzhen", None))
    # Otherwise the shipped edition, which this table is, would be played instead.
    monkeypatch.setattr(
        ShenzhenReader,
        "editions",
        (replace(wrong, colours=skin.colours | {"table": [(255, 0, 255)]}),),
    )
    return skin.places


def test_a_button_that_does_nothing_is_found_among_the_others_and_kept(monkeypatch):
    right = stored(monkeypatch, {"dragon-r": "dragon-b"})
    assert Stage("shenzhen", board=DRAGONS_LEFT).play().end["wins"] == 1
    assert store.load(profiles.path_of("shenzhen", None)).places == right


@pytest.mark.parametrize("board", [DRAGONS_LEFT, None])
def test_cells_that_were_taken_for_foundations_are_put_right_and_kept(monkeypatch, board):
    pairs = ShenzhenReader.table.lookalikes
    right = stored(monkeypatch, pairs, [*pairs, *pairs.values()])
    result = Stage("shenzhen", board=board, seed=3).play()
    skin = store.load(profiles.path_of("shenzhen", None))
    assert (result.end["wins"], skin.places, skin.guesses) == (1, right, set())


def test_a_card_that_the_table_will_not_let_go_costs_at_most_the_deal():
    stage = Stage("shenzhen", board=None, seed=2)
    press, stuck = stage.game.press, []

    def press_unless_stuck(now):
        if len([event for event in stage.events if event["event"] == "move"]) >= 2:
            stuck.append(stage.pointer())
        if stuck[:1] != [stage.pointer()] or len(stage.run.tally.spent_ms):
            press(now)

    stage.game.press = press_unless_stuck
    result = stage.play()
    assert stuck.count(stuck[0]) >= 4
    assert (result.end["wins"], result.all("paused")) == (1, [])


def test_a_table_that_loses_a_card_costs_only_the_deal(shared):
    stage = stand_in("molek", board=NEARLY_WON["molek"], deal=0.3)
    stage.on("move", lambda: max(stage.game.table.columns, key=len).pop(0))
    result = stage.play()
    assert "a card is missing" in result.all("abandoned")[0]["reason"]
    assert result.end["wins"] == 1
