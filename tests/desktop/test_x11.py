"""The X11 desktop on a real server, with a second client as witness of what arrives where."""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

import numpy as np
import pytest

from bot.desktop import real
from bot.desktop.checks import examine_desktop
from bot.desktop.native import Control
from bot.errors import CouldNot
from templates.geometry import Box, Point
from tests.desktop.conftest import CHARLATAN, PATIENCE, needs, until

if sys.platform != "linux":
    pytest.skip("needs Linux", allow_module_level=True)

from Xlib import X, Xatom
from Xlib.display import Display

from bot.desktop.x11.windows import clear_input_shape

LEFT, RIGHT, BOTH = Point(120, 150), Point(380, 150), Point(250, 150)
CAPS_LOCK = Control(66, "capslock")


class Witness:
    def __init__(self):
        self.x = Display()
        self.root = self.x.screen().root

    def window(self, *box, parent=None, **attributes):
        mask = X.ButtonPressMask | X.KeyPressMask
        window = (parent or self.root).create_window(
            *box, 0, X.CopyFromParent, background_pixel=0x3060C0, event_mask=mask, **attributes
        )
        window.set_wm_normal_hints(flags=1)  # the place is the user's wish
        # Asked again, as a manager that is still starting may miss the first request.
        until(lambda: window.map() or window.get_attributes().map_state == X.IsViewable)
        return window

    def presses(self, kind):
        self.x.sync()
        events = [self.x.next_event() for _ in range(self.x.pending_events())]
        return [event for event in events if event.type == kind]

    def held(self):
        buttons = X.Button1Mask | X.Button3Mask
        return bool(self.root.query_pointer().mask & buttons), any(self.x.query_keymap())

    def focus(self, window):
        self.x.set_input_focus(window, X.RevertToPointerRoot, X.CurrentTime)
        self.x.sync()

    def grab_keyboard(self, window):
        window.grab_keyboard(False, X.GrabModeAsync, X.GrabModeAsync, X.CurrentTime)


@pytest.fixture
def server(programs):
    return programs.xvfb()


@pytest.fixture
def witness(server):
    witness = Witness()
    yield witness
    witness.x.display.socket.close()


@pytest.fixture
def desktop(server):
    with real.open_desktop() as desktop:
        yield desktop


@pytest.fixture
def openbox(programs, witness):
    needs("openbox")
    manager = programs.start("openbox", "--startup", "echo up", stdout=subprocess.PIPE)
    manager.stdout.readline()


@pytest.fixture(params=["bare", "managed"])
def pair(request, witness):
    """Two windows that overlap at BOTH, the right one on top."""
    if request.param == "managed":
        request.getfixturevalue("openbox")
    return witness.window(100, 100, 200, 200), witness.window(200, 100, 200, 200)


def tap(desktop, key=None):
    for down in (True, False):
        desktop.key(key, down) if key else desktop.button(down)


def test_window_at_names_the_window_that_a_press_reaches(desktop, witness, pair):
    left, right = desktop.window_at(LEFT), desktop.window_at(RIGHT)
    assert None not in (left, right)
    assert desktop.window_at(BOTH) == right != left
    assert desktop.window_at(Point(700, 500)) is None
    desktop.move(BOTH)
    tap(desktop)
    assert [press.window.id for press in until(lambda: witness.presses(X.ButtonPress))] == [
        pair[1].id
    ]


def test_a_part_of_a_window_counts_as_that_window(desktop, witness, pair):
    left = desktop.window_at(LEFT)
    field = witness.window(0, 0, 60, 100, parent=pair[0])
    assert desktop.window_at(LEFT) == left
    until(lambda: witness.focus(field) or desktop.focused_window() == left)


def test_a_window_has_its_title_until_it_closes(desktop, witness, pair):
    window = desktop.window_at(LEFT)
    pair[0].set_wm_name("Charlatan")
    until(lambda: witness.x.sync() or desktop.title(window) == "Charlatan")
    pair[0].destroy()
    witness.x.sync()
    assert desktop.title(window) == ""


def test_a_minimised_window_is_open_and_a_closed_one_is_not(desktop, witness, pair):
    left = desktop.window_at(LEFT)
    box = desktop.window_box(left)
    assert (box.contains(LEFT), box.width, box.height) == (True, 200, 200)
    pair[0].unmap()
    until(lambda: witness.x.sync() or desktop.window_at(LEFT) is None)
    assert desktop.window_box(left)
    pair[0].destroy()
    witness.x.sync()
    assert desktop.window_box(left) is None


def test_another_program_with_a_closed_window_s_id_is_not_that_window(desktop, witness):
    window = witness.window(100, 100, 200, 200)
    names = []
    for process in (100, 200):
        window.change_property(witness.x.intern_atom("_NET_WM_PID"), Xatom.CARDINAL, 32, [process])
        witness.x.sync()
        names.append(desktop.window_at(LEFT))
    assert [bool(desktop.window_box(name)) for name in names] == [False, True]


def test_with_no_manager_keys_follow_the_pointer_until_a_window_takes_the_focus(desktop, witness):
    left, right = witness.window(100, 100, 100, 100), witness.window(300, 100, 100, 100)
    desktop.move(LEFT)
    assert desktop.focused_window() == desktop.window_at(LEFT)
    tap(desktop, "a")
    witness.focus(right)
    assert desktop.focused_window() == desktop.window_at(RIGHT)
    tap(desktop, "enter")
    assert [key.window.id for key in witness.presses(X.KeyPress)] == [left.id, right.id]
    witness.focus(X.NONE)
    assert desktop.focused_window() is None


def test_no_window_has_the_focus_while_a_menu_has_the_keyboard(desktop, witness):
    witness.focus(witness.window(100, 100, 200, 200))
    assert desktop.focused_window()
    witness.grab_keyboard(witness.window(500, 0, 50, 50, override_redirect=True))
    assert desktop.focused_window() is None
    assert not desktop.locked()


def test_an_overlay_is_in_the_way_unless_it_lets_presses_through(desktop, witness):
    game = witness.window(100, 100, 200, 200)
    name = desktop.window_at(LEFT)
    overlay = witness.window(0, 0, 800, 600, override_redirect=True)
    assert desktop.window_at(LEFT) != name
    clear_input_shape(witness.x, overlay)
    assert desktop.window_at(LEFT) == name
    desktop.move(LEFT)
    tap(desktop)
    assert [press.window.id for press in witness.presses(X.ButtonPress)] == [game.id]


def test_a_locker_covers_the_screen_and_takes_the_keyboard(desktop, witness, openbox):
    locker = witness.window(0, 0, 800, 600, override_redirect=True)
    assert not desktop.locked()
    witness.grab_keyboard(locker)
    assert desktop.locked()
    assert next(each for each in examine_desktop() if each.health == "failed").cure == "unlock it"


def test_a_stopped_program_does_not_respond(programs, desktop):
    game = programs.start(*CHARLATAN, "practice", "wordle", "--json", stdout=subprocess.PIPE)
    game.stdout.readline()
    window = desktop.window_at(Point(400, 300))
    until(lambda: desktop.responds(window))
    game.send_signal(signal.SIGSTOP)
    os.waitpid(game.pid, os.WUNTRACED)
    answered = desktop.responds(window)
    game.send_signal(signal.SIGCONT)
    assert not answered


def test_a_program_that_answers_as_qt_does_responds(desktop, witness, monkeypatch):
    monkeypatch.setattr("bot.desktop.x11.windows.ANSWER_SECONDS", 5)  # however busy the machine
    window = witness.window(100, 100, 200, 200)
    window.set_wm_protocols([witness.x.intern_atom("_NET_WM_PING")])
    witness.x.sync()

    def answer():
        (ping,) = until(lambda: witness.presses(X.ClientMessage))
        witness.root.send_event(ping, X.StructureNotifyMask | X.SubstructureRedirectMask)
        witness.x.sync()

    program = threading.Thread(target=answer)
    program.start()
    answered = desktop.responds(desktop.window_at(LEFT))
    program.join()
    assert answered


def test_a_left_handed_mouse_still_gives_the_primary_button(desktop, witness):
    witness.window(100, 100, 200, 200)
    mapping = list(witness.x.get_pointer_mapping())
    witness.x.set_pointer_mapping([3, 2, 1, *mapping[3:]])
    desktop.move(LEFT)
    tap(desktop)
    assert [press.detail for press in witness.presses(X.ButtonPress)] == [1]


def test_keys_follow_a_change_of_layout_and_a_missing_letter_is_named(desktop, witness):
    needs("setxkbmap")
    witness.focus(witness.window(100, 100, 200, 200))
    tap(desktop, "q")
    subprocess.run(["setxkbmap", "fr"], check=True)
    tap(desktop, "a")  # where English has its Q
    first, second = witness.presses(X.KeyPress)
    assert first.detail == second.detail
    subprocess.run(["setxkbmap", "ru"], check=True)
    with pytest.raises(CouldNot, match="no key for 'a'"):
        tap(desktop, "a")
    assert [each.check for each in examine_desktop() if each.health == "failed"] == ["keyboard"]


def test_of_several_layouts_the_one_in_use_counts(desktop):
    needs("setxkbmap")
    subprocess.run(["setxkbmap", "ru,us,fr", "-option", "grp:caps_toggle"], check=True)
    codes = []
    for _ in range(3):
        codes.append(desktop.key_code("a"))
        for down in (True, False):
            desktop._send(CAPS_LOCK, down)
    assert codes == [None, 38, 24]


def test_closing_lets_go(witness):
    with real.open_desktop() as desktop:
        desktop.button(True)
        desktop.key("a", True)
        assert witness.held() == (True, True)
    until(lambda: witness.held() == (False, False))


def test_let_go_works_while_another_program_has_the_server_and_our_calls_hang(desktop, witness):
    desktop.button(True)
    witness.x.grab_server()
    witness.x.sync()
    stuck = [
        threading.Thread(target=call, daemon=True)
        for call in (desktop.pointer, lambda: desktop.grab(Box(0, 0, 9, 9)))
    ]
    for thread in stuck:
        thread.start()
    desktop.let_go()
    until(lambda: witness.held() == (False, False))
    assert all(thread.is_alive() for thread in stuck)
    witness.x.ungrab_server()
    witness.x.sync()
    for thread in stuck:
        thread.join(PATIENCE)


def test_a_stalled_server_hears_the_release_after_we_have_left(programs, server, witness):
    script = "from bot.desktop import real\nwith real.open_desktop() as d: d.button(True); input()"
    bot = programs.start(sys.executable, "-c", script, stdin=subprocess.PIPE, process_group=0)
    until(lambda: witness.held() == (True, False))
    server.send_signal(signal.SIGSTOP)
    os.waitpid(server.pid, os.WUNTRACED)
    bot.communicate(b"\n", PATIENCE)
    server.send_signal(signal.SIGCONT)
    until(lambda: witness.held() == (False, False))
    os.killpg(bot.pid, signal.SIGTERM)  # what it left to keep the line open


def test_ctrl_c_inside_a_call_leaves_the_desktop_usable(server, desktop, witness):
    desktop.button(True)
    witness.x.grab_server()
    witness.x.sync()
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        signal.setitimer(signal.ITIMER_REAL, 0.3)
        desktop.pointer()
    signal.signal(signal.SIGALRM, before)
    witness.x.ungrab_server()
    witness.x.sync()
    desktop.button(False)
    assert witness.held() == (False, False)


def test_every_call_says_so_once_the_server_has_ended(server, desktop):
    desktop.button(True)
    server.kill()
    server.wait()
    with suppress(CouldNot):
        desktop.grab(Box(0, 0, 9, 9))  # the first may only come back black
    for call in (lambda: desktop.grab(Box(0, 0, 9, 9)), desktop.pointer, desktop.focused_window):
        with pytest.raises(CouldNot, match="display has gone"):
            call()
    desktop.let_go()


def test_monitors_and_captures_follow_a_change_of_resolution(server, witness):
    needs("xrandr")

    def resize(size):
        subprocess.run(["xrandr", "--output", "screen", "--off", "--fb", size], check=True)

    resize("400x300")
    with real.open_desktop() as desktop:
        assert desktop.monitors() == [Box(0, 0, 400, 300)]
        resize("800x600")
        witness.window(0, 0, 800, 600)
        until(lambda: desktop.monitors() == [Box(0, 0, 800, 600)])
        assert np.all(desktop.grab(Box(0, 0, 800, 600)) == (0xC0, 0x60, 0x30))


def test_without_randr_the_root_window_is_the_monitor(programs):
    programs.xvfb("-extension", "RANDR")
    with real.open_desktop() as desktop:
        assert desktop.monitors() == [Box(0, 0, 800, 600)]
    assert "failed" not in [each.health for each in examine_desktop()]


@pytest.mark.parametrize(
    ("screen", "options", "cause", "cure"),
    [
        ("800x600x16", [], "16-bit", "depth to 24"),
        ("800x600x30", [], "30-bit", "depth to 24"),
        ("800x600x24", ["-extension", "XTEST"], "no input", "XTEST"),
    ],
)
def test_a_display_that_cannot_be_played_on_fails_the_doctor(
    programs, screen, options, cause, cure
):
    programs.xvfb(*options, screen=screen)
    with pytest.raises(CouldNot, match=cause):
        real.open_desktop()
    (finding,) = examine_desktop()
    assert (finding.health, cause in finding.detail, cure in finding.cure) == ("failed", True, True)
