"""A Wordle's review, with its rows as tiles."""

import tkinter as tk
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from tkinter import ttk
from typing import Any

from bot.app import theme, words
from bot.app.pages.page import Page
from bot.app.shell import Shell
from bot.app.theme import px
from bot.errors import StoppedByUser
from bot.games.game import Advice
from bot.games.wordle import advice
from bot.games.wordle.game import Wordle
from bot.runs.rounds import TILE_COLOURS
from solver.wordle import Board

TILE, WIDEST_ROW = 30, 220
GAP = 3


def tiles(parent: tk.Misc, rows: Sequence[tuple[str, str]], size: int) -> tk.Canvas:
    """Each word in its marks. A bar under each green tells it from a yellow without colour."""
    step, side = px(size), px(size) - px(GAP)
    width, height = step * len(rows[0][0]), step * len(rows)
    canvas = tk.Canvas(parent, width=width, height=height, bg=theme.PAGE, highlightthickness=0)
    font = (theme.family(), -(side * 5 // 9), "bold")
    for row, (word, marks) in enumerate(rows):
        for place, (letter, mark) in enumerate(zip(word.upper(), marks, strict=True)):
            x, y = place * step, row * step
            canvas.create_rectangle(x, y, x + side, y + side, fill=TILE_COLOURS[mark], width=0)
            canvas.create_text(x + side / 2, y + side / 2, text=letter, font=font, fill=theme.TEXT)
            if mark == "G":
                bar = x, y + side - px(GAP), x + side, y + side
                canvas.create_rectangle(bar, fill=theme.GOOD, width=0)
    return canvas


class ReviewPage(Page):
    """With a page to go `back` to, it stands in for that one and gives way to it again."""

    def __init__(
        self, app: Shell, game: Wordle, board: Callable[[], Board], back: Page | None = None
    ) -> None:
        self._back, self._title_before = back, app.window.title()
        super().__init__(app)
        self.head("Review", "Reviewing…")
        self.shortcuts["Escape"] = self.default_button("Back" if back else "OK", self._leave).invoke
        game.progress = self._give_up_if_gone
        self.when_done(app.thinking_worker.submit(lambda: game.review(board())), self._show)

    def destroy(self) -> None:
        if self._back:
            self._back.destroy()
        super().destroy()

    def _leave(self) -> None:
        back, self._back = self._back, None
        self.app.window.title(self._title_before)
        self.app.show(back) if back else self.app.home()

    def _give_up_if_gone(self, done: int, total: int | None) -> None:
        if self.gone:
            raise StoppedByUser

    def _show(self, review: Advice) -> None:
        if not review.found:
            self.remark(words.sentence(review.answer), theme.DOUBT)
            return
        record, sheet = review.record, self._scrolling_sheet()
        self.head(review.answer, "Skill is 100 for a guess as good as ours. Luck of 50 is average.")
        for row in record["rows"]:
            beside = _section(sheet, [(row["guess"], row["marks"])])
            theme.paragraph(beside, _figures(row), theme.TEXT, theme.STRONG)
            left = " ".join(advice.words_to_name(row)).upper()
            remarks = " ".join([*row["remarks"], *[f"Left: {left}"] * bool(left)])
            theme.paragraph(beside, remarks, face=theme.SMALL)
        if record["ours"]:
            ttk.Separator(sheet).pack(fill="x", pady=(0, px(10)))
            beside = _section(sheet, [(each.word, each.marks) for each in advice.our_rows(record)])
            theme.paragraph(beside, f"{advice.our_result(record)}.", theme.TEXT, theme.STRONG)

    def _scrolling_sheet(self) -> ttk.Frame:
        view = tk.Canvas(self.body, bg=theme.PAGE, highlightthickness=0, yscrollincrement=px(30))
        bar = ttk.Scrollbar(self.body, command=view.yview)
        sheet = ttk.Frame(view)
        item = view.create_window(0, 0, window=sheet, anchor="nw")
        view.configure(yscrollcommand=bar.set)
        view.pack(fill="both", expand=True)

        def fit(event: object) -> None:
            # The bar has its own margin, so that showing it does not wrap the text anew.
            view.itemconfigure(item, width=view.winfo_width() - px(18))
            height = max(sheet.winfo_reqheight(), view.winfo_height())
            view.configure(scrollregion=(0, 0, 0, height))
            is_long = height > view.winfo_height()
            bar.place(relx=1, relheight=1, anchor="ne") if is_long else bar.place_forget()

        def scroll(lines: int, event: "tk.Event[tk.Misc]") -> None:
            view.yview_scroll(lines or (-2 if event.delta > 0 else 2), "units")

        view.bind("<Configure>", fit)
        sheet.bind("<Configure>", fit)
        keys = {"Up": -1, "Down": 1, "Prior": -10, "Next": 10}
        for name, lines in (keys | {"Button-4": -2, "Button-5": 2, "MouseWheel": 0}).items():
            # Only the window hears of the wheel wherever the pointer is.
            self.app.window.bind(f"<{name}>", partial(scroll, lines))
            view.bind("<Destroy>", partial(self._unbind, f"<{name}>"), add=True)
        return sheet

    def _unbind(self, sequence: str, event: object) -> None:
        self.app.window.unbind(sequence)


def _section(sheet: ttk.Frame, rows: Sequence[tuple[str, str]]) -> ttk.Frame:
    """Draws the rows, and returns the room beside them."""
    section = ttk.Frame(sheet)
    section.pack(fill="x", pady=(0, px(8)))
    size = min(TILE, WIDEST_ROW // len(rows[0][0]))
    tiles(section, rows, size).pack(side="left", anchor="n", padx=(0, px(12)), pady=(px(2), 0))
    beside = ttk.Frame(section)
    beside.pack(side="left", fill="x", expand=True, anchor="n")
    return beside


def _figures(row: Mapping[str, Any]) -> str:
    if not row["best"]:
        return "No known word was left"
    left = f"{row['before']:,} \N{RIGHTWARDS ARROW} {row['after']:,}"
    return f"Skill {row['skill']}  ·  luck {row['luck']}  ·  words {left}"
