"""The strip and the outlines on macOS, against a Tcl whose `wm` does what Tk 8.6.16's does."""

import pytest

from templates.geometry import Box

tk = pytest.importorskip("tkinter")


class Aqua:
    def __init__(self):
        self.root = tk.Tcl()
        self.attributes, self.traits, self.place = {"-alpha": "1"}, "", ""
        self.is_mapped, self.activations = False, 0
        commands = {
            "toplevel": lambda *_: "",
            "tk": lambda _: "aqua",
            "wm": self.wm,
            "::tk::unsupported::MacWindowStyle": lambda *words: setattr(self, "traits", words[-1]),
        }
        for name, command in commands.items():
            self.root.createcommand(name, command)

    def wm(self, verb, window, *values):
        if verb == "deiconify":
            self.is_mapped, self.traits, self.activations = True, "", self.activations + 1
            self.attributes["-topmost"] = "0"
        elif verb == "withdraw":
            self.is_mapped = False
        elif verb == "attributes":
            self.attributes[values[0]] = values[1]
        elif verb == "geometry":
            self.place = values[0]
        return ""

    @property
    def shows(self):
        return self.is_mapped and self.attributes["-alpha"] == "1"


def test_on_macos_showing_it_again_takes_no_focus_and_keeps_its_style(monkeypatch):
    from bot.app import overlay

    monkeypatch.setattr(overlay.sys, "platform", "darwin")
    aqua = Aqua()
    window = overlay.Overlay(aqua.root, "Charlatan outline", takes_clicks=False)
    assert not aqua.shows
    activations = aqua.activations
    for box in (Box(1, 2, 30, 40), None, Box(5, 6, 70, 80)):
        window.put(box)
        assert aqua.shows == bool(box)
    assert (aqua.place, aqua.activations) == ("70x80+5+6", activations)
    assert "ignoreClicks" in aqua.traits and aqua.attributes["-topmost"] == "1"
