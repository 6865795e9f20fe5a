"""Shows every page of the app in turn, and prints what is clipped on each.

For a new page, or a fuller state of one, add a step to `tour`. A page with none fails the test.
"""

import importlib
import os
import pkgutil
import random
import sys
import time
from pathlib import Path
from tkinter import ttk

import cv2
from PIL import ImageGrab

from bot.app import pages, theme
from bot.app.app import App
from bot.app.drafts import Sample
from bot.app.pages.ending import EndingPage
from bot.app.pages.page import Page
from bot.app.picture import Picture
from bot.app.play_job import Goal, PlayJob
from bot.engine.game_picture import Screenshot
from bot.errors import CouldNot, Exit
from bot.files import images
from bot.games import registry
from bot.jobs.run import Result
from solver import shenzhen
from templates.geometry import Point, crop
from tests.app.watched import clipped, say, widgets
from tests.loop.stage import Stage
from tests.screenshots import saved, screenshot

PATIENCE = 60
WARNING = "F9 will not work, since another program has taken it; push the pointer into a corner"


def tour(app):
    """Yields a name for each state, once it has been asked for."""

    def find(words):
        return until(app, lambda: [w for w in widgets(app.page) if words in text_of(w)])[0]

    def press(words):
        button = find(words)
        assert isinstance(button, ttk.Button), words
        button.invoke()

    find("No game in sight")
    yield "home"
    app.options()
    yield "options"
    app.profiles()
    find("Each is one edition")
    yield "profiles"
    yield from correct_a_folder(app, find, press)
    app.screenshot(lambda: screenshot("molek"), False)
    find("Move 1 of")
    yield "solution"
    stage, job = Stage("wordle"), PlayJob(Goal(), app.preferences, None)
    result, job.run = Result(Exit.DONE, "goal reached", stage.play().tally), stage.run
    app.show(EndingPage(app, result, job))
    yield "won wordle"
    press("Review this game")
    find("·  luck")
    yield "review"
    app.runs()
    find("Goal reached")
    yield "runs"
    app.calibrate(Sample("shenzhen", screenshot("shenzhen", str(shenzhen.deal(random.Random(1))))))
    find("Is this reading right?")
    yield "reading"
    press("Correct a place")
    yield "places"
    press("Back")
    press("Yes")
    yield "new game"
    app.calibrate([Screenshot(screenshot("molek")[:60, :60])])
    find("Which game is this?")
    yield "which game"
    app.coach(False)
    yield "coaching"
    app.play(Goal())
    job = app.page.job
    job.warnings.append(WARNING)
    until(app, lambda: job.wants_strip)
    find("F9 will not work")
    yield "strip"
    app.window.come_forward()
    until(app, lambda: job.paused)
    yield "paused"
    app.end(CouldNot("no game was found in 30 seconds", "bring its whole board into view"))
    yield "ending"
    press("Save a bug report")
    yield "question"


def correct_a_folder(app, find, press):
    """The picture that is refused comes first, and reads once its odd card has been named."""
    folder, odd = Path.home() / "shots", screenshot("molek").copy()
    reading = registry.load("molek").reader(None).read(odd)
    corner = reading.placement.box(reading.marks[0].box)
    crop(odd, corner)[:] = 0
    cv2.putText(odd, "&", (int(corner.left) + 2, int(corner.bottom) - 2), 0, 0.5, (255,) * 3, 2)
    images.save(odd, folder / "odd.png")
    saved("wordle", folder / "fine.png")
    app.pictures(folder)
    find("1 read, 1 refused")
    find("cannot be made out")
    yield "folder"
    (picture,) = (each for each in widgets(app.page) if isinstance(each, Picture))
    x, y = picture.placement.point(corner.centre)
    picture.event_generate("<Button-1>", x=int(x), y=int(y))
    find("Which card is this?")
    yield "which card"
    next(each for each in widgets(app.page) if text_of(each) == "6").invoke()
    press("Yes")
    press("Save")
    find("2 read, 0 refused")
    app.calibrate(Sample("wordle", screenshot("wordle")), Point(0, 0))
    find("Which tile is this?")
    yield "which tile"


def text_of(widget):
    return str(widget.cget("text")) if widget.winfo_viewable() and "text" in widget.keys() else ""  # noqa: SIM118


def until(app, condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, [*filter(None, map(text_of, widgets(app.page)))]
        app.window.after(20, app.window.quit)
        app.window.mainloop()
    return found


def await_layout(app):
    """A busy machine gets longer to put right what is clipped."""
    began = time.monotonic()
    until(app, lambda: time.monotonic() - began > (5 if clipped(app.window) else 0.25))


def every_page(kind=Page):
    return {page for each in kind.__subclasses__() for page in every_page(each) or [each]}


if __name__ == "__main__":
    for module in pkgutil.walk_packages(pages.__path__, f"{pages.__name__}."):
        importlib.import_module(module.name)
    theme.FAMILIES = ("DejaVu Sans", *theme.FAMILIES)  # the widest in common use
    app, unseen = App(), every_page()
    try:
        for state in tour(app):
            await_layout(app)
            unseen.discard(type(app.page))
            say({"event": "state", "name": state, "clipped": clipped(app.window)})
            if folder := os.environ.get("CHARLATAN_TEST_SHOTS"):
                Path(folder).mkdir(exist_ok=True)
                ImageGrab.grab().save(Path(folder, f"{sys.argv[1]} {state}.png"))
        say({"event": "end", "unseen": [page.__name__ for page in unseen]})
    finally:
        app.page.destroy()
