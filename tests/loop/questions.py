"""A practice table in a browser, on which each win brings up a dialog, another tab or a window."""

from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from templates.geometry import Box, Point
from tests.loop.stage import Stage

ONE_MOVE_LEFT = "# # # TKDV0987 6 -"
TOOLBAR = 70
PANEL = Box(280, 190, 400, 200)
BUTTONS = (Box(310, 330, 160, 36), Box(490, 330, 160, 36))
ON_THE_PAGE, ANOTHER_TAB, NAMESAKE_TAB = "on the page", "another tab", "a tab of the same title"
OWNED_WINDOW, OTHER_WINDOW = "a window that the game owns", "another window"
PLACES = (ON_THE_PAGE, ANOTHER_TAB, NAMESAKE_TAB, OWNED_WINDOW, OTHER_WINDOW)


@dataclass(frozen=True)
class Question:
    text: str
    captions: tuple = ("Yes", "No")
    place: str = ON_THE_PAGE
    heading: str = "You won in 34 moves"

    def drawn_on(self, picture):
        image = Image.fromarray(picture)
        pen, font = ImageDraw.Draw(image), ImageFont.load_default(18)
        pen.rectangle((*PANEL[:2], PANEL.right - 1, PANEL.bottom - 1), "#f4f4f4")
        for line, words in enumerate((self.heading, self.text)):
            pen.text((PANEL.centre.x, PANEL.top + 40 + 40 * line), words, "black", font, "mm")
        for box, caption in zip(BUTTONS, self.captions, strict=False):
            pen.rounded_rectangle((*box[:2], box.right, box.bottom), 6, "#305090")
            pen.text(box.centre, caption, "white", font, "mm")
        return np.array(image)

    def caption_at(self, at):
        return next(
            (c for box, c in zip(BUTTONS, self.captions, strict=False) if box.contains(at)), ""
        )


class Browser(Stage):
    """Each win brings up the next of the questions. Any of its buttons deals a game."""

    def __init__(self, *questions):
        super().__init__("molek", board=ONE_MOVE_LEFT)
        self.questions, self.question, self.tab = list(questions), None, None
        self._painted = None, None, None
        self.answers = []
        """(question, caption) for each press of the bot's while a question is up."""
        self.game.report = lambda event, **_: event == "win" and self.ask()

    def ask(self):
        if not self.questions:
            return
        question = self.question = self.questions.pop(0)
        if question.place in (OWNED_WINDOW, OTHER_WINDOW):
            drawn = question.drawn_on(np.zeros((540, 960, 3), np.uint8))
            part = drawn[PANEL.top : PANEL.bottom, PANEL.left : PANEL.right]
            window = self.pop_up(PANEL.moved(*self.at), picture=part, focus=True)
            window.on_press = (lambda at: None) if question.place == OWNED_WINDOW else None

    def place_of(self, caption):
        return BUTTONS[self.question.captions.index(caption)].moved(*self.at).centre

    def deal(self):
        self.question, self.others = None, []
        self.focus = self.id
        self.game.point((480, 517), self.now())
        self.game.press(self.now())
        self.game.release(self.now() + 0.05)

    def shown(self):
        return self.tab or self.question

    def title(self, window):
        is_elsewhere = self.shown() and self.shown().place == ANOTHER_TAB
        return "" if window != self.id else "Inbox" if is_elsewhere else "Cards"

    def button(self, down):
        if down and (shown := self.shown()):
            self.answers.append((shown, shown.caption_at(self._in_window())))
        super().button(down)

    def _in_window(self):
        return Point(self.pointer().x - self.at.x, self.pointer().y - self.at.y)

    def _press(self, down):
        shown, self.deaf = self.shown(), bool(self.shown())
        super()._press(down)
        if down and shown and shown is self.question and shown.caption_at(self._in_window()):
            self.deal()

    def _pictures(self):
        (at, picture), *others = super()._pictures()
        if self._painted[0] is not picture or self._painted[1] is not self.shown():
            self._painted = picture, self.shown(), self._in_a_browser(picture, self.shown())
        return [(at, self._painted[2]), *others]

    def _in_a_browser(self, picture, shown):
        if shown and shown.place == ON_THE_PAGE:
            picture = shown.drawn_on(picture // 3)
        elif shown and shown.place in (ANOTHER_TAB, NAMESAKE_TAB):
            picture = shown.drawn_on(np.full_like(picture, 190))
        is_elsewhere = shown and shown.place in (ANOTHER_TAB, NAMESAKE_TAB)
        image = Image.fromarray(picture)
        pen, font = ImageDraw.Draw(image), ImageFont.load_default(14)
        pen.rectangle((0, 0, image.width, TOOLBAR), "#dfe3ea")
        pen.text((20, 8), "Cards          A private tab", "black", font)
        pen.text((20, 42), "<  >  Home", "black", font)
        pen.text((200, 42), "mail.example" if is_elsewhere else "cards.example", "black", font)
        return np.array(image)
