"""Runs `charlatan app`, and prints what its windows show, so that a test can click it."""

import json
import sys
import tkinter as tk
from fnmatch import fnmatch
from tkinter import ttk

from bot.app.picture import Picture
from bot.cli import main
from bot.engine import limits


def widgets(parent):
    for child in parent.winfo_children():
        yield child
        yield from widgets(child)


def box(widget):
    return [widget.winfo_rootx(), widget.winfo_rooty(), widget.winfo_width(), widget.winfo_height()]


def describe(root):
    shown = {"event": "shown", "title": root.title(), "texts": {}, "picture": None, "strip": None}
    shown["clipped"], shown["bars"] = [], {}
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
            shown["texts"][text := str(widget.cget("text"))] = box(widget)
            _, _, width, height = box(widget)
            if widget.winfo_reqwidth() > width + 2 or widget.winfo_reqheight() > height + 2:
                shown["clipped"].append(text)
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
