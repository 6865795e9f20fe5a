"""A private X display with real programs on it: a game, the bot, and whatever gets in the way."""

import json
import os
import queue
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, redirect_stdout
from pathlib import Path

from bot.desktop.x11 import servers as x11_server
from tests.conftest import SHARED

PATIENCE = 120
"""Seconds before a test gives up on an event. It guards against hangs, and measures nothing."""
BROWSER_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--window-position=90,40",
    "--window-size=900,900",
]


class Program:
    """A process that prints events as JSON Lines."""

    def __init__(self, command, env):
        self.process = subprocess.Popen(
            list(map(str, command)), env=env, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE
        )
        self.events = []
        self._unseen = queue.Queue()
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def _listen(self):
        for line in self.process.stdout:
            self.events.append(json.loads(line))
            self._unseen.put(self.events[-1])
        self._unseen.put(None)

    def wait_for(self, kind, count=1):
        """The next event of this kind, or the one so many on."""
        while count:
            event = self._unseen.get(timeout=PATIENCE)
            assert event, f"ended with no {kind} event, after {self.events[-3:]}"
            count -= event.get("event") == kind
        return event

    def finish(self):
        status = self.process.wait(PATIENCE)
        self._listener.join()
        self.process.stdout.close()
        return status

    def kill(self):
        self.process.kill()
        self.finish()

    def all(self, kind):
        return [event for event in self.events if event.get("event") == kind]


class Desk(ExitStack):
    def start_server(self, *options, size=(1600, 1000)):
        command = ["Xvfb", "-screen", "0", "{}x{}x24".format(*size), *options]
        name, self.server = self.enter_context(x11_server.running(command))
        self.env = os.environ | x11_server.NOT_WAYLAND | {"DISPLAY": name, "SDL_VIDEODRIVER": "x11"}
        self.env["SDL_FRAMEBUFFER_ACCELERATION"] = "0"

    def open(self, width=1600, height=1000, *options):
        from Xlib import X, display

        self.start_server(*options, size=(width, height))
        with redirect_stdout(None):
            self.x = display.Display(self.env["DISPLAY"])
        self.callback(self.x.display.socket.close)  # a test may have ended the server
        self.root = self.x.screen().root
        self._input = X.ButtonPressMask | X.KeyPressMask
        self.root.change_attributes(event_mask=self._input)
        self.x.sync()
        return self

    def start(self, *command):
        program = Program(command, self.env)
        self.callback(program.kill)
        return program

    def charlatan(self, *arguments):
        return self.start(sys.executable, "-m", "bot", *arguments, "--json")

    def practice(self, *arguments):
        game = self.charlatan("practice", *arguments)
        game.wait_for("ready")
        return game

    def table(self, *arguments, game="molek"):
        """The outside stand-in for a card game."""
        return self._stand_in(f"{game}/table.py", *arguments)

    def full_screen_table(self, *arguments, minimises=True):
        self.env["SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS"] = str(int(minimises))
        wrapper = Path(__file__).with_name("full_screen.py")
        table = self.start(sys.executable, "-B", wrapper, SHARED / "molek/table.py", *arguments)
        table.wait_for("ready")
        return table

    def has_minimised_window(self):
        from Xlib import X, Xutil

        def values(window, name):
            found = window.get_full_property(self.x.intern_atom(name), X.AnyPropertyType)
            return found.value if found else ()

        clients = values(self.root, "_NET_CLIENT_LIST")
        windows = [self.x.create_resource_object("window", number) for number in clients]
        return any(Xutil.IconicState in values(window, "WM_STATE") for window in windows)

    def intruder(self, *arguments):
        """Somebody else's window, which reports each `press` and `key` that it gets."""
        return self._stand_in("intruder.py", *arguments)

    def terminal(self, title):
        """Unlike the intruder, it does not stay on top."""
        program = self.start(sys.executable, Path(__file__).with_name("terminal.py"), title)
        program.wait_for("ready")
        return program

    def manage_windows(self):
        from Xlib import X

        self.root.change_attributes(event_mask=0)  # only one client may hear the root's presses
        self.x.sync()
        manager = subprocess.Popen(["openbox"], env=self.env, stderr=subprocess.DEVNULL)
        self.enter_context(manager)
        self.callback(manager.kill)
        mark = self.x.intern_atom("_NET_SUPPORTING_WM_CHECK")
        while manager.poll() is None and not self.root.get_full_property(mark, X.AnyPropertyType):
            time.sleep(0.05)

    def _stand_in(self, script, *arguments):
        program = self.start(sys.executable, "-B", SHARED / script, *arguments)
        program.wait_for("ready")
        return program

    def page(self, profile, *arguments):
        """The outside stand-in for Wordle, in Chromium."""
        server = self._stand_in("wordle/page.py", *arguments)
        self.browser(profile, server.all("ready")[0]["url"])
        server.wait_for("round")
        return server

    def browser(self, profile, *arguments):
        flags = BROWSER_FLAGS + ["--no-sandbox", "--test-type"] * (os.geteuid() == 0)
        browser = subprocess.Popen(
            ["chromium", *flags, f"--user-data-dir={profile}", *arguments],
            env=self.env,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self.enter_context(browser)
        self.callback(browser.terminate)

    def run(self, *command):
        subprocess.run(command, env=self.env, check=True, stdout=subprocess.DEVNULL)

    def point(self, x, y):
        self.root.warp_pointer(x, y)
        self.x.sync()

    def pointer(self):
        state = self.root.query_pointer()
        return state.root_x, state.root_y

    def click(self, x, y):
        from Xlib import X
        from Xlib.ext import xtest

        self.point(x, y)
        for kind in (X.ButtonPress, X.ButtonRelease):
            time.sleep(0.2)
            xtest.fake_input(self.x, kind, 1)
            self.x.sync()

    def button_is_down(self):
        from Xlib import X

        return bool(self.root.query_pointer().mask & X.Button1Mask)

    def window_at(self, x, y):
        window = self.root
        while child := window.translate_coords(self.root, x, y).child:
            window = child
        return window

    def give_focus(self, window):
        from Xlib import X

        window.set_input_focus(X.RevertToPointerRoot, X.CurrentTime)
        self.x.sync()

    def move_game(self, x, y):
        (window,) = (w for w in self.root.query_tree().children if w.get_geometry().width > 400)
        window.configure(x=x, y=y)
        self.x.sync()

    def pop_up(self, *box):
        from Xlib import X

        window = self.root.create_window(
            *box, 0, X.CopyFromParent, background_pixel=0xE8E8F0, event_mask=self._input
        )
        window.map()
        self.x.sync()
        return window

    def close_pop_up(self, window):
        window.destroy()
        self.x.sync()

    def stray_input(self):
        """How many presses and keys have missed the game since this was last asked."""
        from Xlib import X

        self.x.sync()
        events = [self.x.next_event() for _ in range(self.x.pending_events())]
        return sum(event.type in (X.ButtonPress, X.KeyPress) for event in events)
