"""The card players on tables that hold, glide, pause and send up cards in other ways."""

from dataclasses import replace

import numpy as np
import pygame
import pytest

from bot.engine import limits
from bot.games.game import Options
from bot.games.playing import Outcome, Sight
from bot.practice.game import TableHabits
from calibration import store
from calibration.table import FACE_DOWN
from templates.geometry import Box, Point, crop
from tests.loop.stage import HOPELESS, NEARLY_WON, Stage
from tests.loop.stand_ins import source, stand_in

MOLEK_ENDGAME = "# TKDV09876 TKDV06 TKDV9 8097 876"
SHENZHEN_ENDGAME = "g2,r3 b1,g1,r2 r1,FL,b2 r9,g8,r7,g6,r5,g4,b3 g9,b8,g7,b6,g5,b4,g3 b9,r8,b7,r6,b5,r4 - - / # # # / - - -"  # noqa: E501


def kept(home, game):
    return store.load(home / f"profiles/{game}.default.json")


def assert_wins(stage, result, wins):
    assert (result.end["status"], result.end["wins"], stage.game.wins) == (0, wins, wins)
    assert "illegal" not in stage.told


@pytest.mark.parametrize("held", ["follows", "centred", "stays"])
def test_wins_however_a_card_is_held(held):
    stage = Stage("molek", board=MOLEK_ENDGAME, habits=TableHabits(held=held))
    result = stage.play()
    assert_wins(stage, result, 1)
    assert result.tally.incidents == 0


@pytest.mark.usefixtures("shared")
@pytest.mark.parametrize(
    ("game", "flags", "way"),
    [("molek", {"quirks": ["drag"]}, "drag"), ("shenzhen", {"clicks": True}, "click")],
)
def test_finds_out_whether_a_table_takes_clicks_or_drags_and_remembers(home, game, flags, way):
    board = {"molek": NEARLY_WON["molek"], "shenzhen": SHENZHEN_ENDGAME}[game]

    def trials(**flags):
        stage = stand_in(game, board=board, **flags)
        result = stage.play()
        assert_wins(stage, result, 1)
        assert result.tally.incidents == 0
        return len(result.all("note"))

    assert (trials(**flags), kept(home, game).habits["moves"]) == (1, way)
    assert trials(**flags) == 0
    assert trials() == 1, "a profile may be of another table"
    assert kept(home, game).habits["moves"] != way


@pytest.mark.usefixtures("shared")
@pytest.mark.parametrize("quirk", ["shimmer", "lifted", "targets", "toast", "drag"])
def test_wins_under_a_common_habit_though_clicks_are_lost(quirk):
    stage = stand_in("molek", board=MOLEK_ENDGAME, quirks=[quirk], lose=0.15, seed=4)
    assert_wins(stage, stage.play(), 1)
    assert "lost" in stage.told


@pytest.mark.usefixtures("shared")
def test_plays_columns_that_close_up_as_they_grow(monkeypatch):
    monkeypatch.setattr(source("molek"), "slot", source("molek").slot)  # the quirk replaces it
    stage = stand_in("molek", quirks=["closing"], deal=0.3)
    result = stage.play(wins=2)
    assert_wins(stage, result, 2)
    assert max(len(pile) for move in result.all("move") for pile in move["board"].split()) > 10
    assert result.tally.incidents == 0


def dimmed(alpha, caption):
    """A quirk: a veil, which the next click lifts, falls at the start and once more."""
    veil = pygame.Surface((960, 540), pygame.SRCALPHA)
    veil.fill((0, 0, 0, alpha))
    pygame.font.init()
    veil.blit(pygame.font.Font(None, 60).render(caption, True, "white"), (400, 200))

    class Dimmed:
        def __init__(self, game):
            self.table, self.lifted = game.table, 0

        def is_dim(self):
            return self.lifted < 1 + (self.table.moves >= 3)

        def takes(self, down, at, now):
            takes = down and self.is_dim()
            self.lifted += takes
            return takes

        def draw(self, scene, now):
            return scene + [(veil, (0, 0))] * self.is_dim()

    return Dimmed


@pytest.mark.usefixtures("shared")
@pytest.mark.parametrize(
    ("alpha", "caption"), [(40, ""), (110, ""), (160, "PAUSED"), (215, ""), (0, "PAUSED")]
)
def test_plays_a_table_that_is_dimmed_or_paused_until_it_is_clicked(alpha, caption):
    stage = stand_in("molek", board=NEARLY_WON["molek"], quirks=[dimmed(alpha, caption)])
    stage.after(20, lambda: stage.run.cancel())
    assert_wins(stage, stage.play(), 1)
    assert stage.game.quirks[0].lifted == 2


@pytest.mark.usefixtures("shared")
def test_a_pile_on_its_way_down_is_not_learnt_as_a_back(home):
    stand_in("molek", deal=0.3).play(wins=2)
    assert len(kept(home, "molek").pictures[FACE_DOWN]) == 1


@pytest.mark.usefixtures("shared")
def test_waits_for_a_last_pile_that_lies_face_up_for_a_long_time():
    stage = stand_in("molek", board="# # # TKDV09876 - -")
    stage.after(12, lambda: stage.game.table.collapses_at.update({3: 0.0}))
    assert stage.play().end["wins"] == 1


@pytest.mark.usefixtures("shared")
def test_deals_again_after_a_win_that_only_the_counter_showed_during_a_pause():
    banner = pygame.Surface((520, 150))
    banner.fill("grey60")

    class Banner:
        def __init__(self, game):
            self.table = game.table

        def takes(self, down, at, now):
            return False

        def draw(self, scene, now):
            return scene + [(banner, (230, 130))] * (len(self.table.collapses_at) == 4)

    stage = stand_in("molek", board="# # # TKDV0987 6 -", quirks=[Banner])
    button = stage.button

    def nudging(down):
        button(down)
        if not down and stage.game.table.held is None and stage.game.wins == 1:
            stage.button = button
            stage.nudge(Point(90, 90))

    stage.button = nudging
    stage.on("game", lambda: stage.on("win", lambda: stage.on("game", stage.run.cancel)))
    stage.after(30, lambda: stage.run.cancel())
    result = stage.play(wins=2)
    assert result.all("paused")[0]["cause"] == "mouse"
    assert (result.end["wins"], stage.told.count("deal")) == (1, 1)


@pytest.mark.parametrize("rule", ["never", "shy", "usual", "eager"])
def test_learns_which_cards_go_up_by_themselves(home, rule):
    stage = Stage("shenzhen", board=SHENZHEN_ENDGAME, habits=TableHabits(automatic=rule))
    result = stage.play()
    assert_wins(stage, result, 1)
    assert result.tally.incidents == 0
    if rule in ("never", "shy"):
        assert kept(home, "shenzhen").habits["automatic"] == rule


def seconds_between_games(stage):
    result = stage.play(wins=2)
    assert_wins(stage, result, 2)
    assert result.tally.incidents == 0
    return result.all("game")[1]["at"] - result.all("win")[0]["at"]


def test_a_slow_celebration_holds_up_no_later_run(home, easy_deals):
    usual = seconds_between_games(Stage("molek"))
    assert (
        12 < seconds_between_games(Stage("molek", habits=TableHabits(celebration=12))) < usual + 13
    )
    assert seconds_between_games(Stage("molek")) < usual + 0.1

    of_0_2_0 = {"deaf_after_win": True, "celebration": 12.0}
    store.save(replace(kept(home, "molek"), habits=of_0_2_0), home / "profiles/molek.default.json")
    assert seconds_between_games(Stage("molek")) < usual + 0.1


@pytest.mark.usefixtures("shared")
@pytest.mark.parametrize(
    ("game", "flags"),
    [
        ("molek", {"busy": True, "glide": 0.15, "hover": "lift", "celebrate": 1}),
        ("molek", {"held": "centred", "no_pointer": True, "lag": 3, "fps": 30, "faces": "flicker"}),
        ("shenzhen", {"automatic": "eager", "busy": True, "fly": 0.05, "linger": 1}),
    ],
)
def test_a_stand_in_ignores_nothing_once_its_timing_is_learnt(game, flags):
    """That takes two games, since a game has only three collapses that another move follows."""
    stage = stand_in(game, deal=0.3, **flags)
    stage.on("win", lambda: stage.after(0, lambda: stage.on("win", clear_at_the_next_game)))

    def clear_at_the_next_game():
        stage.on("game", stage.told.clear)

    result = stage.play(wins=3)
    assert_wins(stage, result, 3)
    assert "click-ignored" not in stage.told
    assert stage.told.count("too-short") <= 2, "short presses are tried again until they miss twice"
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
def test_a_drag_outlasts_a_frame_from_the_start():
    stage = stand_in("shenzhen", fps=30, deal=0.3)
    result = stage.play()
    assert_wins(stage, result, 1)
    assert result.tally.incidents == 0


@pytest.mark.usefixtures("shared")
def test_clicks_outlast_a_frame_once_short_ones_are_lost(tmp_path, monkeypatch):
    """Which presses fall between frames shifts with any capture, so one run says little."""
    lost = []
    for seed in (1, 2, 3, 4):
        monkeypatch.setenv("CHARLATAN_HOME", str(tmp_path / str(seed)))
        stage = stand_in("molek", fps=30, deal=0.3, seed=seed)
        result = stage.play(wins=3)
        assert_wins(stage, result, 3)
        assert result.timing.pace() > limits.PACES[0]
        lost.append(stage.told.count("too-short"))
    assert 0 < sum(lost) / len(lost) < 12


@pytest.mark.usefixtures("shared")
def test_plays_at_full_speed_again_in_the_game_after_a_burst_of_lost_presses():
    stage = stand_in("molek", deal=0.3)
    fates = iter([False] * 5 + [True] * 8)
    stage.game._loses = lambda: next(fates, False)
    result = stage.play(wins=2)
    assert_wins(stage, result, 2)
    times = [move["at"] for move in result.all("move") if move["at"] > result.all("win")[0]["at"]]
    assert np.median(np.diff(times)) < 4.5 / 60, "frames a move"


@pytest.mark.usefixtures("shared")
def test_glances_at_a_deal_whose_length_it_knows_and_is_not_late_for_its_end():
    stage, captures = stand_in("molek", deal=3), []
    grab = stage.grab
    stage.grab = lambda box: (captures.append(stage.now()), grab(box))[1]
    result = stage.play(wins=3)
    presses, games = result.all("press"), result.all("game")[1:]
    first, second = (
        [time for time in captures if press["at"] < time < game["at"]]
        for press, game in zip(presses, games, strict=True)
    )
    assert len(second) < len(first) / 3
    assert second[-1] - second[0] < first[-1] - first[0] + 0.03


@pytest.mark.usefixtures("shared")
def test_a_drag_that_is_only_late_does_no_harm_when_it_is_made_again():
    stage = stand_in("exapunks", deal=0.3)
    grab, frozen = stage.grab, {}

    def stuttering(box):
        """After the fifteenth move, the picture stands still for 0.6 s in every second."""
        if stage.game.table.moves < 15 or stage.now() % 1 > 0.6:
            frozen.clear()
        return frozen.setdefault(box, grab(box))

    stage.grab = stuttering
    result = stage.play()
    assert (result.end["wins"], stage.game.wins) == (1, 1)
    assert result.tally.incidents + len(result.all("note")) > 0
    assert stage.game.table.moves == len(result.all("move"))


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
    assert "does not look as it did" in result.all("paused")[0]["reason"]
    assert stage.told.count("deal") == 2


def test_says_that_a_deal_cannot_be_won_without_cheating():
    unfair = "6D0897 DT996K V7T8V0 8V0TK7 6DV9TK 8K70D6"
    stage = Stage("molek", Options(no_cheat=True), board=unfair)
    stage.on("abandoned", lambda: stage.nudge(Point(0, 0)))
    (abandoned,) = stage.play().all("abandoned")
    assert "cannot be won without cheating; dealing again" in abandoned["reason"]


@pytest.mark.usefixtures("shared")
def test_a_wait_that_is_only_just_too_short_is_made_longer():
    stage = stand_in("molek", busy=True, no_pointer=True, fps=20, hover="lift", faces="flicker")
    stage.on("win", lambda: stage.on("game", stage.told.clear))
    assert_wins(stage, stage.play(wins=2), 2)
    assert stage.told.count("click-ignored") <= 4, "two collapses, each with a move's two clicks"
