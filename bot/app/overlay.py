"""A borderless window that stays on top of the game, and leaves the keyboard with it."""

import sys
import time
import tkinter as tk

from bot.desktop.windows.own_windows import FocusRefuser
from templates.geometry import Box

LIFT_SECONDS = 1.0
"""A game may climb over it when it is clicked, so it comes to the top again this often."""


class Overlay(tk.Toplevel):
    """No window manager knows of it, so on X11 none gives it the focus."""

    def __init__(self, parent: tk.Misc, title: str, *, takes_clicks: bool = True) -> None:
        super().__init__(parent)
        self.withdraw()
        self.title(title)
        self.overrideredirect(True)
        system = self.tk.call("tk", "windowingsystem")
        self._stays_mapped = system == "aqua"
        if self._stays_mapped:
            self._map_for_good(takes_clicks)
        elif system == "x11" and not takes_clicks:
            from bot.desktop.x11.windows import let_clicks_through

            self.update_idletasks()  # which makes the window
            # This waits for the X server's reply, so the window exists for another connection.
            self.winfo_pointerxy()
            let_clicks_through(self.winfo_id())
        elif not takes_clicks:
            self.attributes("-alpha", 0.99)  # Windows lets clicks through only a layered window
        self.attributes("-topmost", True)
        self._box: Box | None = None
        self._lifted_at = 0.0
        self._refuser = FocusRefuser(takes_clicks) if sys.platform == "win32" else None

    def put(self, box: Box | None) -> None:
        """Show it there, or hide it. Call this often, to keep it on top."""
        if box != self._box:
            self._box, self._lifted_at = box, time.monotonic()
            self._hide()
            if box:
                self.geometry("{2:.0f}x{3:.0f}+{0:.0f}+{1:.0f}".format(*box))
                self.update_idletasks()
                self._refuse_focus()
                self.attributes("-alpha", 1) if self._stays_mapped else self.deiconify()
        elif box and time.monotonic() - self._lifted_at > LIFT_SECONDS:
            self._lifted_at = time.monotonic()
            if not self.winfo_containing(int(box.centre.x), int(box.centre.y)):
                self.lift()
        if box:
            self._refuse_focus()

    def _map_for_good(self, takes_clicks: bool) -> None:
        """On macOS, Tk takes the focus and forgets a window's style whenever it maps it.

        So that is done once, while the focus is still ours. To hide, it turns transparent.
        """
        traits = ["noActivates", *(() if takes_clicks else ["ignoreClicks"])]
        style = "::tk::unsupported::MacWindowStyle", "style", self, "help", traits
        self.tk.call(*style)
        self._hide()
        self.deiconify()
        self.update_idletasks()
        self.tk.call(*style)

    def _hide(self) -> None:
        if self._stays_mapped:
            self.attributes("-alpha", 0)
            self.geometry("1x1+0+0")  # where it is in the way of no click
        else:
            self.withdraw()

    def _refuse_focus(self) -> None:
        if self._refuser:
            self._refuser.guard(int(self.frame(), 16))
