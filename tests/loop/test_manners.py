"""The card players on tables that hold, glide, pause and send up cards in other ways."""

import numpy as np
import pytest

from bot.games.game import Options
from bot.games.playing import Outcome, Sight
from bot.games.solitaire.manner import Manner
from bot.practice.game import TableManner
from calibration import store
from calibration.geometry import Box, Point, crop
from tests.loop.stage import HOPELESS, Stage
from tests.loop.stand_ins import stand_in

MOLEK_ENDGAME = "# TKDV09876 TKDV06 TKDV9 8097 876"
SHENZHEN_ENDGAME = "g2,r3 b1,g1,r2 r1,FL,b2 r9,g8,r7,g6,r5,g4,b3 g9,b8,g7,b6,g5,b4,g3 b9,r8,b7,r6,b5,r4 - - / # # # / - - -"  # noqa: E501


def kept(home, game):
    return Manner.of(store.load(home / f"profiles/{game}.default.json").manner)


def assert_wins(stage, result, wins):
    assert (result.end["status"], result.end["wins"], stage.game.wins) == (0, wins, wins)
    assert "illegal" not in stage.told


@pytest.mark.parametrize("held", ["follows", "centred", "stays"])
def test_learns_how_a_card_is_held(home, held):
    stage = Stage("molek", board=MOLEK_ENDGAME, manner=TableManner(held=held))
    result = stage.play()
    assert_wins(stage, result, 1)
    assert (kept(home, "molek").held, result.tally.incidents) == (held, 0)


@pytest.mark.parametrize("rule", ["never", "shy", "usual", "eager"])
def test_learns_which_cards_go_up_by_themselves(home, rule):
    stage = Stage("shenzhen", board=SHENZHEN_ENDGAME, manner=TableManner(automatic=rule))
    result = stage.play()
    assert_wins(stage, result, 1)
    assert result.tally.incidents == 0
    if rule in ("never", "shy"):
        assert kept(home, "shenzhen").automatic == rule


def test_learns_when_input_is_taken_and_unlearns_it(home, easy_deals):
    stage = Stage("molek", board=MOLEK_ENDGAME, manner=TableManner(busy=True, celebration=2))
    result = stage.play(wins=2)
    assert_wins(stage, result, 2)
    manner = kept(home, "molek")
    assert (manner.deaf_after_move, manner.deaf_after_win) == (True, True)
    assert 2 <= manner.celebration < 3
    assert result.tally.incidents == 0

    Stage("molek", board=MOLEK_ENDGAME).play(wins=2)
    manner = kept(home, "molek")
    assert (manner.deaf_after_move, manner.deaf_after_win) == (False, False)


@pytest.mark.usefixtures("shared")
@pytest.mark.parametrize(
    ("game", "flags"),
    [
        ("molek", {"busy": True, "glide": 0.15, "hover": "lift", "celebrate": 1}),
        ("molek", {"held": "centred", "no_pointer": True, "lag": 3, "fps": 30, "faces": "flicker"}),
        ("shenzhen", {"automatic": "eager", "busy": True, "fly": 0.05, "linger": 1}),
    ],
)
def test_a_stand_in_ignores_nothing_after_the_first_game(game, flags):
    stage = stand_in(game, deal=0.3, **flags)
    stage.on("win", lambda: stage.on("game", stage.told.clear))
    result = stage.play(wins=2)
    assert_wins(stage, result, 2)
    assert stage.told in (["win"], ["too-short", "win"])  # short presses get one more chance
    assert result.tally.incidents == 0


@pytest.mark.usefixtures("shared")
@pytest.mark.parametrize(
    "flags",
    [
        {"held": "stays", "refused": "kept", "hover": "outline"},
        {"no_pointer": True},
        {"held": "centred", "lag": 4, "fps": 30},
    ],
)
def test_a_lost_click_never_becomes_a_wrong_move(flags):
    stage = stand_in("molek", lose=0.15, **flags)
    result = stage.play()
    assert_wins(stage, result, 1)
    assert stage.told.count("lost") > 3
    assert stage.told.count("lost") >= result.tally.incidents > 0
    assert stage.game.table.moves == len(result.all("move"))


@pytest.mark.usefixtures("shared")
def test_puts_back_a_run_that_is_in_hand_but_looks_unmoved():
    stage = stand_in("molek", board="# # TKDV06 TKDV9 8097 876", held="stays", refused="kept")
    stage.game.table.pick_up(stage.game.source.slot(3, 0))
    stage.play()
    assert stage.game.wins == 1


@pytest.mark.usefixtures("shared")
@pytest.mark.parametrize("game", ["molek", "shenzhen"])
def test_presses_outlast_a_frame_once_short_ones_are_lost(game):
    stage = stand_in(game, fps=30, deal=0.3)
    result = stage.play()
    assert_wins(stage, result, 1)
    assert 0 < stage.told.count("too-short") < 6
    assert result.tally.incidents == 0


def test_a_cleared_table_is_a_win_only_after_our_last_move():
    stage = Stage("shenzhen")
    player = stage.rules.player(stage.rules.reader(None))
    cleared = stage.rules.parse("- - - - - - - - / # # # / r9 g9 b9")
    sight = Sight(0, None, position=cleared)
    assert player.ending("g9,r9 - - - - - - - / # # # / r8 g8 b9", sight) is Outcome.WON
    assert player.ending(HOPELESS["shenzhen"], sight) is None


def test_lets_go_of_a_card_beside_a_table_at_the_screens_edge():
    stage = Stage("shenzhen")
    stage.at = Point(0, 40)
    stage.nudge(Point(120, 380))
    stage.button(down=True)
    stage.nudge(Point(400, 370))
    move, xs = stage.move, []
    stage.move = lambda to: (xs.append(to.x), move(to))
    assert stage.play().end["wins"] == 1
    assert 0 < min(xs) < 10


def test_does_not_press_a_button_that_has_changed(easy_deals):
    stage = Stage("molek")
    stage.play(wins=2)
    grab, button = stage.grab, Box(397, 504, 170, 26).moved(*stage.at)

    def with_another_caption(box):
        image = grab(box)
        caption = crop(image, button.moved(-box.left, -box.top))
        caption[:] = np.roll(caption, 30, axis=1)
        return image

    stage.grab = with_another_caption
    stage.sleep(6)
    stage.after(10, lambda: stage.nudge(Point(0, 0)))
    result = stage.play()
    assert "does not look as it did" in result.all("incident")[0]["message"]
    assert stage.told.count("deal") == 2


def test_says_that_a_deal_cannot_be_won_without_cheating():
    unfair = "6D0897 DT996K V7T8V0 8V0TK7 6DV9TK 8K70D6"
    stage = Stage("molek", Options(no_cheat=True), board=unfair)
    stage.on("abandoned", lambda: stage.nudge(Point(0, 0)))
    (abandoned,) = stage.play().all("abandoned")
    assert "cannot be won without cheating; dealing again" in abandoned["reason"]


@pytest.mark.usefixtures("shared")
def test_a_wait_that_is_only_just_too_short_gives_no_incident():
    stage = stand_in("molek", busy=True, no_pointer=True, fps=20, hover="lift", faces="flicker")
    result = stage.play(wins=2)
    assert_wins(stage, result, 2)
    assert result.tally.incidents == 0
