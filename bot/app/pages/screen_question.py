"""Shows a picture of the whole screen, and asks whether it may go into a bug report."""

from collections.abc import Callable
from functools import partial

from bot.app.pages.page import Page
from bot.app.picture import Picture, Scene
from templates.pixels import Pixels

WHY = (
    "No game was found, so this is your whole screen, at full size in the report. It helps us see "
    "why. Leave it out if it shows anything private."
)


class ScreenQuestion(Page):
    """It stands in for the page that asked, and gives way to it again."""

    def __init__(self, asker: Page, screen: Pixels, on_answer: Callable[[bool], None]) -> None:
        super().__init__(app := asker.app)
        self._asker, self._on_answer, self.job = asker, on_answer, asker.job
        self.head("Include this picture?", WHY)
        picture = Picture(self.body)
        picture.pack(fill="both", expand=True)
        picture.show(Scene(screen))
        self.default_button("Leave it out", partial(self._answer, False))
        self.button("&Include it", partial(self._answer, True))
        self.shortcuts["Escape"] = self.button("Cancel", partial(app.show, self._asker)).invoke

    def _answer(self, include: bool) -> None:
        self.app.show(self._asker)
        self._on_answer(include)
