"""A list with columns, of which one row is chosen."""

import tkinter as tk
from collections.abc import Callable, Mapping, Sequence
from tkinter import font, ttk
from typing import Generic, TypeVar

from bot.app import theme
from bot.app.theme import px
from bot.files.texts import printable

ItemT = TypeVar("ItemT")


class Table(ttk.Frame, Generic[ItemT]):
    def __init__(
        self,
        parent: tk.Misc,
        widths: Mapping[str, int],
        on_choice: Callable[[ItemT], object] = lambda item: None,
        rows: int = 4,
    ) -> None:
        """`widths` are by heading. The last column takes what room is left."""
        super().__init__(parent)
        self._items: list[ItemT] = []
        line = font.nametofont(theme.BODY).metrics("linespace")
        ttk.Style(self).configure("Treeview", font=theme.BODY, rowheight=line + px(4))
        ttk.Style(self).configure("Heading", font=theme.SMALL)
        self._tree = tree = ttk.Treeview(
            self, columns=list(widths), show="headings", height=rows, selectmode="browse"
        )
        for heading, width in widths.items():
            tree.heading(heading, text=heading, anchor="w")
            tree.column(heading, width=px(width), stretch=heading == [*widths][-1])
        bar = ttk.Scrollbar(self, command=tree.yview)
        bar.pack(side="right", fill="y")
        tree.configure(yscrollcommand=bar.set)
        tree.pack(fill="both", expand=True)
        tree.bind("<<TreeviewSelect>>", lambda _: self.chosen and on_choice(self.chosen))

    @property
    def chosen(self) -> ItemT | None:
        return next((self._items[int(row)] for row in self._tree.selection()), None)

    def show(self, rows: Sequence[tuple[ItemT, Sequence[str]]]) -> None:
        """Each item with its cells. The first is chosen."""
        tree, self._items = self._tree, [item for item, _ in rows]
        tree.delete(*tree.get_children())
        for number, (_, cells) in enumerate(rows):
            tree.insert("", "end", str(number))
            for column, cell in enumerate(cells):
                tree.set(str(number), column, printable(cell))
        if rows:
            tree.selection_set("0")
            tree.focus("0")
            tree.focus_set()
