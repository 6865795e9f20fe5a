"""Between two rounds in a real Chromium: its tabs, its windows and its own dialogs."""

import json
import shutil
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote, unquote

import cv2
import numpy as np
import pytest
from PIL import ImageGrab

from bot.files import images
from bot.games import profiles
from templates.geometry import Box
from tests.conftest import require

PAGE = Path(__file__).with_name("site.html")
ANOTHER = {"text": "Another game?"}
FIRST_BUTTON = 355, 256


class Site(ThreadingHTTPServer):
    """Each win brings up the next of the questions."""

    def __init__(self, questions):
        site = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                self.reply(PAGE.read_bytes())

            def do_POST(self):
                event, _, what = self.path[1:].partition("?")
                site.heard.append((event, unquote(what)))
                self.reply(json.dumps(questions.pop(0) if event == "win" else {}).encode())

            def reply(self, body):
                self.send_response(200)
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *_):
                pass

        super().__init__(("127.0.0.1", 0), Handler)
        self.heard, self.url = [], f"http://127.0.0.1:{self.server_port}/"

    @property
    def pressed(self):
        return [what for event, what in self.heard if event == "press"]


@pytest.fixture
def browse(desk, tmp_path):
    require(
        all(map(shutil.which, ("chromium", "openbox", "xdotool"))), "Chromium, openbox, xdotool"
    )

    def browse(*questions, other_tab=None):
        site = desk.enter_context(Site([*questions, ANOTHER]))
        threading.Thread(target=site.serve_forever, daemon=True).start()
        desk.callback(site.shutdown)
        desk.open().manage_windows()
        tabs = [f"{site.url}?{quote(json.dumps(other_tab))}"] if other_tab else []
        desk.browser(tmp_path / "browser", "--disable-popup-blocking", site.url, *tabs)
        while not site.heard:
            time.sleep(0.1)
        return site

    return browse


def until_asked(bot):
    while (request := bot.wait_for("paused"))["cause"] != "teach":
        pass
    return request


def face_of(desk, colour):
    """The largest patch of a colour on the screen."""
    screen = np.asarray(ImageGrab.grab(xdisplay=desk.env["DISPLAY"]))
    stats = cv2.connectedComponentsWithStats((screen == colour).all(axis=2).astype(np.uint8))[2]
    return Box(*max(stats[1:].tolist(), key=lambda patch: patch[4])[:4])


def first_button(desk):
    left, top, _, _ = face_of(desk, (119, 119, 119))  # the veil, below the heading
    return left + FIRST_BUTTON[0], top + FIRST_BUTTON[1]


def taught_steps():
    skins = profiles.editions("wordle", None, pytest.fail)
    return [step for skin in skins for step in skin.taught_steps]


def stop(bot):
    bot.process.terminate()
    bot.finish()


def test_a_yes_is_pressed_for_its_own_question_whatever_the_score(desk, browse):
    scores = [ANOTHER | {"points": points} for points in (950, 1200, 7)]
    site = browse(*scores, {"text": "Delete my record?", "points": 7})
    bot = desk.charlatan("play", "wordle", "--wins", 9)
    until_asked(bot)
    desk.click(*first_button(desk))
    until_asked(bot)
    assert site.pressed == ["Another game?"] * 3
    assert [press["what"] for press in bot.all("press")] == ["taught step 1"] * 2


@pytest.mark.parametrize("title", ["Inbox", "Five letters"])
def test_nothing_is_learnt_pressed_or_stored_in_another_tab(desk, browse, home, title):
    site = browse(
        ANOTHER, other_tab={"title": title, "text": "Delete it?", "caption": "Play again"}
    )
    bot = desk.charlatan("play", "wordle", "--wins", 9)
    until_asked(bot)
    button = first_button(desk)
    desk.run("xdotool", "key", "ctrl+2")
    time.sleep(2.5)  # in which the bot would take any way on that it saw
    desk.click(*button)
    time.sleep(0.5)
    desk.run("xdotool", "key", "ctrl+1", "sleep", "0.7", "key", "Return")
    until_asked(bot)
    stop(bot)
    assert (site.pressed, bot.all("press"), taught_steps()) == (["Delete it?"], [], [])
    frames = [images.load(path) for path in home.rglob("*.png")]
    assert frames and not any((frame == (247, 3, 251)).all(axis=2).any() for frame in frames)


def test_another_window_of_the_browser_is_no_dialog_of_the_games(desk, browse):
    site = browse({"window": True, "text": "Pay 5 dollars?", "caption": "Play again"})
    bot = desk.charlatan("play", "wordle", "--wins", 9)
    assert "covers the board" in bot.wait_for("paused")["reason"]
    assert (site.pressed, bot.all("press")) == ([], [])


def test_a_native_confirm_is_answered_only_as_it_was_shown(desk, browse):
    texts = ["You scored 95. Another game?", "You scored 120. Another game?", "Delete my record?"]
    site = browse(*({"native": True, "text": text} for text in texts))
    bot = desk.charlatan("play", "wordle", "--wins", 9)
    until_asked(bot)
    assert site.pressed == []
    desk.click(*map(int, face_of(desk, (11, 87, 208)).centre))  # its OK
    until_asked(bot)
    assert site.pressed == texts[:2]
