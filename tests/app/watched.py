"""Runs `charlatan app`, and prints what its windows show, so that a test can click it."""

import json
import sys
import tkinter as tk
from fnmatch import fnmatch
from functools import reduce
from itertools import takewhile
from tkinter import ttk

from bot.app.picture import Picture
from bot.cli import main
from bot.engine import limits
from templates.geometry import Box


def widgets(parent):
    for child in parent.winfo_children():
        yield child
        yield from widgets(child)


def box(widget):
    return [widget.winfo_rootx(), widget.winfo_rooty(), widget.winfo_width(), widget.winfo_height()]


def clipped(root):
    """The captions that are cut short, squeezed out, or beyond their window or the screen."""
    screen = Box(0, 0, root.winfo_screenwidth(), root.winfo_screenheight())

    def is_whole(widget):
        line = [widget]
        while not isinstance(line[-1], tk.Wm):
            line.append(line[-1].master)
        if not (line[-1].winfo_viewable() and all(each.winfo_manager() for each in line)):
            return True  # it is not meant to show
        # What lies in a canvas can be scrolled into view.
        frames = [Box(*box(w)) for w in takewhile(lambda w: not isinstance(w, tk.Canvas), line)]
        shown = reduce(Box.within, frames + [screen] * (len(frames) == len(line))).grown(1)
        fits = widget.winfo_reqwidth() <= shown.width and widget.winfo_reqheight() <= shown.height
        return fits and widget.winfo_viewable()

    captioned = (w for w in widgets(root) if "text" in w.keys() and not isinstance(w, ttk.Entry))  # noqa: SIM118
    return [str(each["text"]) for each in captioned if each["text"] and not is_whole(each)]


def describe(root):
    shown = {"event": "shown", "title": root.title(), "texts": {}, "picture": None, "strip": None}
    shown["clipped"], shown["bars"] = clipped(root), {}
    shown["window"] = box(root) if root.winfo_viewable() else None
    # Python cannot see into Tk's own dialog. Keys are lost until its entry has the focus.
    if fnmatch(str(root.tk.call("focus")), "*filedialog*.ent"):
        shown["texts"]["File name"] = shown["window"]
    for widget in filter(tk.Misc.winfo_viewable, widgets(root)):
        if isinstance(widget, Picture):
            shown["picture"] = widget.placement.moved(*box(widget)[:2])
        elif isinstance(widget, tk.Toplevel) and "outline" in widget.title():
            shown["bars"].setdefault(widget["background"], []).append(box(widget))
        elif isinstance(widget, tk.Toplevel):
            shown["strip"] = box(widget)
        elif isinstance(widget, ttk.Entry):
            shown["texts"][f"[{widget.get()}]"] = box(widget)
        elif "text" in widget.keys() and not widget.instate(["disabled"]):  # noqa: SIM118
            shown["texts"][str(widget.cget("text"))] = box(widget)
    return shown


def say(event):
    print(json.dumps(event), flush=True)


def watch(root, before=None):
    if (now := describe(root)) != before:
        say(now)
    root.after(150, watch, root, now)


def watched_mainloop(root):
    watch(root)
    tk.Misc.mainloop(root)


def heard_bell(root):
    say({"event": "bell"})
    tk.Misc.bell(root)


if __name__ == "__main__":
    tk.Tk.mainloop, tk.Tk.bell = watched_mainloop, heard_bell
    limits.FIRST_SIGHT_SECONDS = float(sys.argv[1])
    sys.argv[1:] = ["app"]
    main()
