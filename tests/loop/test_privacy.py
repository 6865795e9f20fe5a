"""No stored picture holds a pixel of anything but the game."""

import numpy as np
import pytest

from bot import api
from bot.desktop import offscreen
from bot.desktop.protocol import Cover
from bot.engine import game_picture
from bot.errors import CouldNot
from bot.files import images
from bot.jobs import calibrate
from calibration.hints import Hints
from templates.geometry import Box, Point
from tests.loop.stage import GAMES, NEARLY_WON, OtherWindow, Stage

SECRET = (251, 3, 247)
every_game = pytest.mark.parametrize("name", GAMES)


@pytest.fixture(autouse=True)
def secret_wallpaper(monkeypatch):
    monkeypatch.setattr(offscreen, "WALLPAPER_GREY", SECRET)


def secret(box):
    return np.full((int(box.height), int(box.width), 3), SECRET, np.uint8)


def cover(stage, *part, seconds=None):
    box = stage.window().part(*part)
    return stage.pop_up(box, seconds, picture=secret(box))


def has_secret(image):
    return bool((image == SECRET).all(axis=2).any())


def assert_private(home):
    """Of every picture, a recording's too. Returns those that are not parts of a recording."""
    pictures = {path: images.load(path) for path in home.rglob("*.png")}
    assert [path.name for path, image in pictures.items() if has_secret(image)] == []
    frames = [pictures[each] for each in pictures if "clip" not in each.parent.name]
    assert frames
    return frames


@every_game
@pytest.mark.parametrize(("zoom", "is_own_program"), [(1, True), (2, False)])
def test_a_window_over_the_game_is_blanked(home, name, zoom, is_own_program):
    stage = Stage(name)
    stage.zoom = zoom

    def pop_up():
        window = cover(stage, 0.3, 0.2, 0.6, 0.5, seconds=8)
        window.on_press = (lambda at: None) if is_own_program else None

    stage.on("move", pop_up)
    stage.on("paused", lambda: stage.run.cancel())
    stage.play()
    assert all(len(np.unique(frame)) > 2 for frame in assert_private(home)), "the game shows"


@every_game
def test_a_frame_is_cropped_to_the_window_and_still_reads(home, name):
    stage = Stage(name)
    stage.deaf = True
    assert stage.play().end["frame"]
    for frame in assert_private(home):
        assert frame.shape[1] <= stage.window().width and len(frame) <= stage.window().height
        assert api.read_image(frame).board == NEARLY_WON[name]


@every_game
def test_what_lay_behind_a_closed_game_is_not_stored(home, name):
    stage = Stage(name)
    stage.on("move", stage.close)
    end = stage.play().end
    assert_private(home)
    assert api.read_image(next(home.rglob(end["frame"]))).game == name


def test_what_shows_in_place_of_a_minimised_game_is_not_stored(home):
    stage = Stage("molek")

    def minimise():
        cover(stage, 0, 0, 1, 1, seconds=10)
        stage.windows_over = lambda window: []  # it lies lower in the stack

    stage.on("move", minimise)
    stage.on("paused", lambda: stage.run.cancel())
    (incident,) = stage.play().all("incident")
    assert not any(has_secret(images.load(path)) for path in home.rglob("*.png"))
    assert "covers the board" in incident["message"]


def test_another_tab_of_the_games_window_is_not_stored(home):
    stage = Stage("wordle")

    def switch_tabs():
        stage._pictures = lambda: [(stage.at, secret(stage.window()))]
        stage.title = lambda window: "Inbox"

    stage.on("move", switch_tabs)
    stage.on("paused", lambda: stage.run.cancel())
    stage.play()
    assert_private(home)


def test_with_no_game_a_run_stores_no_picture(home):
    stage = Stage("molek")
    stage.close()
    end = stage.play().end
    assert (end["status"], end.get("frame"), list(home.rglob("*.png"))) == (1, None, [])


def test_a_crash_stores_only_the_game_and_says_where_the_journal_is(home):
    stage = Stage("molek")
    stage.on("move", lambda: cover(stage, 0.3, 0.2, 0.6, 0.5) and 1 / 0)
    with pytest.raises(ZeroDivisionError):
        stage.play()
    assert_private(home)
    assert (stage.run.folder / "journal.jsonl").exists()


@pytest.mark.parametrize("change", ["opens", "closes", "game moves"])
def test_a_change_during_the_capture_lets_nothing_in(change):
    stage = Stage("molek")
    grab = stage.grab
    if change == "closes":
        cover(stage, 0.3, 0.2, 0.6, 0.5)

    def grab_meanwhile(box):
        if change == "opens":
            cover(stage, 0.3, 0.2, 0.6, 0.5)
        elif change == "game moves":
            stage.at = Point(150, 90)
        image = grab(box)
        assert has_secret(image)
        if change == "closes":
            stage.others.clear()
        return image

    stage.grab = grab_meanwhile
    assert not has_secret(game_picture.capture(stage, stage.id).frame())


def test_an_overlay_is_read_through_but_never_stored():
    stage = Stage("molek")
    box = stage.window().part(0, 0, 0.1, 0.1)
    notice, pictures = OtherWindow(8, Point(*box[:2]), secret(box)), stage._pictures
    stage._pictures = lambda: [*pictures(), (notice.at, notice.picture)]
    stage.windows_over = lambda window: [Cover(8, box)]
    frame = game_picture.capture(stage, stage.id).frame()
    assert not has_secret(frame)
    assert api.read_image(frame).board == NEARLY_WON["molek"]
    stage.windows_over = lambda window: [Cover(8, stage.screens[0])]
    picture = game_picture.capture(stage, stage.id)
    assert api.read_image(picture.image).board == NEARLY_WON["molek"]
    assert picture.frame() is None


def from_screen(stage, **points):
    stage.sleep(10)  # for the deal to land
    learnt = calibrate.learn_from_screen(stage.rules, None, stage, Hints(points=points))
    return calibrate.keep(learnt, None)


@every_game
def test_calibration_from_the_screen_stores_only_the_games_window(home, name):
    stage = Stage(name, **{"board": None} if name == "molek" else {})
    cover(stage, 0.95, 0, 1, 0.05)
    assert from_screen(stage).picture
    (picture,) = assert_private(home)
    assert picture.shape[1] / stage.window().width in (1, 2)


def test_a_failed_calibration_keeps_the_places_of_pixels_but_not_other_windows(home):
    stage = Stage("molek", board=None)
    cover(stage, 0.3, 0.3, 0.4, 0.4)
    with pytest.raises(CouldNot, match="What was seen"):
        from_screen(stage)
    (picture,) = assert_private(home)
    assert picture.shape[1] / stage.screens[0].width in (1, 2)


def test_a_calibration_that_finds_nothing_stores_no_picture(home):
    stage = Stage("molek")
    stage.close()
    stage.pop_up(box := Box(0, 0, 600, 400), picture=secret(box))
    with pytest.raises(CouldNot, match="No picture was saved"):
        from_screen(stage)
    assert list(home.rglob("*.png")) == []
