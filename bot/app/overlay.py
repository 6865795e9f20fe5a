"""A borderless window that stays on top of the game, and leaves the keyboard with it."""

import sys
import tkinter as tk

from bot.desktop.windows.own_windows import FocusRefuser
from calibration.geometry import Box


class Overlay(tk.Toplevel):
    """No window manager knows of it, so on X11 none gives it the focus."""

    def __init__(self, parent: tk.Misc, title: str) -> None:
        super().__init__(parent)
        self.withdraw()
        self.title(title)
        self.overrideredirect(True)
        if self.tk.call("tk", "windowingsystem") == "aqua":
            self.tk.call("::tk::unsupported::MacWindowStyle", "style", self, "help", "noActivates")
        self.attributes("-topmost", True)
        self.box: Box | None = None
        self._refuser = FocusRefuser() if sys.platform == "win32" else None

    def put(self, box: Box | None) -> None:
        """Show it there, or hide it. Call this often, since a game may climb over it."""
        if box != self.box:
            self.box = box
            self.withdraw()
            if box:
                self.geometry("{2:.0f}x{3:.0f}+{0:.0f}+{1:.0f}".format(*box))
                self.update_idletasks()
                self._refuse_focus()
                self.deiconify()
        elif box and not self.winfo_containing(int(box.centre.x), int(box.centre.y)):
            self.lift()
        self._refuse_focus()

    def _refuse_focus(self) -> None:
        if self._refuser:
            self._refuser.guard(int(self.frame(), 16))
