"""The Windows desktop."""

import ctypes
import struct
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from ctypes import byref, wintypes
from pathlib import PureWindowsPath
from typing import Any

import mss

from bot.desktop.native import Control, NativeDesktop, load_pyautogui
from bot.desktop.protocol import ANSWER_SECONDS, Cover, Mouse, MouseUse, Presses, Window
from bot.desktop.windows import library, own_windows
from templates.geometry import Box, Point

GA_ROOT = 2
GW_HWNDNEXT, GW_HWNDPREV, GW_OWNER = 2, 3, 4
DWMWA_CLOAKED = 14
SW_RESTORE = 9
VK_LBUTTON, VK_RBUTTON = 1, 2
IS_DOWN, WAS_PRESSED = 0x8000, 0x1
MOST_WINDOWS = 2000
"""Windows that change places while they are being listed could make the list a circle."""
WM_NULL = SMTO_NORMAL = 0
SM_SWAPBUTTON = 23
MOUSEEVENTF_LEFTDOWN, MOUSEEVENTF_RIGHTDOWN = 0x2, 0x8
MOUSEEVENTF_MOVE_TO = 0x1 | 0x4000 | 0x8000
"""Move, to a place on any monitor, given in 65,536ths of them all."""
KEYEVENTF_EXTENDEDKEY, KEYEVENTF_KEYUP = 0x1, 0x2
MAPVK_VK_TO_VSC = 0
EXTENDED_KEYS = {*range(0x21, 0x29), 0x2D, 0x2E}
"""Page Up to the arrows, Insert and Delete share their scan codes with the number pad."""
PROCESS_QUERY_LIMITED_INFORMATION = 0x1000
"""It is granted even for a program that runs as administrator."""
HWND_TOP = 0
SWP_ORDER_ONLY = 0x1 | 0x2 | 0x10 | 0x4000
"""Keep the size, the place and the focus, and do not wait for the window's program."""
WTS_CURRENT_SESSION, WTS_SESSION_INFO_EX = -1, 25
WTS_DISCONNECTED, WTS_SESSIONSTATE_LOCK = 4, 0
SESSION_INFO = struct.Struct("12x i i")
"""Of a WTSINFOEX, the state of the connection and that of the lock."""

_HANDLE, _UINT = ctypes.c_void_p, wintypes.UINT
SIGNATURES = {
    "GetAncestor": (_HANDLE, _HANDLE, _UINT),
    "GetForegroundWindow": (_HANDLE,),
    "GetKeyboardLayout": (_HANDLE, wintypes.DWORD),
    "GetTopWindow": (_HANDLE, _HANDLE),
    "GetWindow": (_HANDLE, _HANDLE, _UINT),
    "GetWindowRect": (wintypes.BOOL, _HANDLE, wintypes.LPRECT),
    "GetWindowThreadProcessId": (wintypes.DWORD, _HANDLE, wintypes.LPDWORD),
    "InternalGetWindowText": (ctypes.c_int, _HANDLE, wintypes.LPWSTR, ctypes.c_int),
    "IsIconic": (wintypes.BOOL, _HANDLE),
    "IsWindowVisible": (wintypes.BOOL, _HANDLE),
    "MapVirtualKeyExW": (_UINT, _UINT, _UINT, _HANDLE),
    "SendMessageTimeoutW": (_HANDLE, _HANDLE, _UINT, _HANDLE, _HANDLE, _UINT, _UINT, _HANDLE),
    "SetForegroundWindow": (wintypes.BOOL, _HANDLE),
    "SetWindowPos": (wintypes.BOOL, _HANDLE, _HANDLE, *[ctypes.c_int] * 4, _UINT),
    "ShowWindowAsync": (wintypes.BOOL, _HANDLE, ctypes.c_int),
    "VkKeyScanExW": (wintypes.SHORT, wintypes.WCHAR, _HANDLE),
    "WindowFromPoint": (_HANDLE, wintypes.POINT),
}
"""Result and arguments, where ctypes would guess wrongly."""


class WindowsDesktop(NativeDesktop):
    def __init__(self) -> None:
        # Windows fixes DPI awareness once. Constructing mss first makes it per-monitor;
        # importing pyautogui first would make it system-wide and skew other monitors.
        super().__init__(_open_capture)
        self._pyautogui = load_pyautogui()
        self._user32, self._dwmapi = library.load("user32"), library.load("dwmapi")
        self._kernel32, self._wtsapi32 = library.load("kernel32"), library.load("wtsapi32")
        self._kernel32.OpenProcess.restype = _HANDLE
        for name, (result, *arguments) in SIGNATURES.items():
            function = getattr(self._user32, name)
            function.restype, function.argtypes = result, arguments
        self._pointer = self.monitors()[0].centre
        self._aim: Point | None = None
        self._console = ExitStack()
        self._console.enter_context(own_windows.clicks_ignored())
        self._console.enter_context(own_windows.on_close(self.let_go))

    def close(self) -> None:
        with self._console:
            super().close()

    def locked(self) -> bool:
        # This fails while input goes to another desktop, as for UAC, a screen saver or a password.
        # Nothing promises that it fails under the lock screen, so the session is asked too.
        return not self._user32.GetCursorPos(byref(wintypes.POINT())) or self._session_is_locked()

    def window_at(self, point: Point) -> Window | None:
        # This passes over click-through overlays, as a press does.
        return self._top_level(self._user32.WindowFromPoint(wintypes.POINT(*map(int, point))))

    def focused_window(self) -> Window | None:
        return self._top_level(self._user32.GetForegroundWindow())

    def window_box(self, window: Window) -> Box | None:
        edges = wintypes.RECT()
        if not self._user32.GetWindowRect(window, byref(edges)):
            return None
        return Box(edges.left, edges.top, edges.right - edges.left, edges.bottom - edges.top)

    def windows_over(self, window: Window) -> list[Cover]:
        next_up = self._user32.GetWindow(window, GW_HWNDPREV)
        return [
            Cover(other, box, window in self._owners(other))
            for other in self._visible_windows(next_up, GW_HWNDPREV)
            if not self._is_cloaked(other) and (box := self.window_box(other))
        ]

    def windows(self) -> list[Window]:
        return list(self._visible_windows(self._user32.GetTopWindow(None), GW_HWNDNEXT))

    def is_minimised(self, window: Window) -> bool:
        return bool(self._user32.IsIconic(window)) or self._is_cloaked(window)

    def restore(self, window: Window) -> None:
        user32 = self._user32
        if user32.IsIconic(window):  # a maximised window would shrink
            user32.ShowWindowAsync(window, SW_RESTORE)  # the plain call waits for a frozen game
        if not user32.SetForegroundWindow(window):
            # Windows allows it to the program that made the last input, even an empty one.
            user32.mouse_event(0, 0, 0, 0, None)
            user32.SetForegroundWindow(window)
        user32.SetWindowPos(window, HWND_TOP, 0, 0, 0, 0, SWP_ORDER_ONLY)

    def program(self, window: Window) -> str:
        kernel32, number = self._kernel32, wintypes.DWORD()
        self._user32.GetWindowThreadProcessId(window, byref(number))
        if not (process := kernel32.OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, False, number)):
            return ""
        path = ctypes.create_unicode_buffer(1024)
        size = wintypes.DWORD(len(path))
        kernel32.QueryFullProcessImageNameW(_HANDLE(process), 0, path, byref(size))
        kernel32.CloseHandle(_HANDLE(process))
        return PureWindowsPath(path.value).stem

    def title(self, window: Window) -> str:
        text = ctypes.create_unicode_buffer(256)
        self._user32.InternalGetWindowText(window, text, len(text))  # it asks no frozen program
        return text.value

    def responds(self, window: Window) -> bool:
        wait = round(ANSWER_SECONDS * 1000)
        send = self._user32.SendMessageTimeoutW
        return bool(send(window, WM_NULL, None, None, SMTO_NORMAL, wait, None))

    def pointer(self) -> Point:
        """While the screen is locked, where it last was. pyautogui would say 0,0: a corner."""
        at = wintypes.POINT()
        if self._user32.GetCursorPos(byref(at)):
            self._pointer = Point(at.x, at.y)
        return self._pointer

    def idle_seconds(self) -> float:
        last_input = (wintypes.DWORD * 2)(8)  # its size in bytes, and then the tick
        self._user32.GetLastInputInfo(last_input)
        return float((self._kernel32.GetTickCount() - last_input[1]) % 2**32 / 1000)

    def watching_mouse(self) -> AbstractContextManager[Mouse]:
        button = VK_RBUTTON if self._user32.GetSystemMetrics(SM_SWAPBUTTON) else VK_LBUTTON
        state = self._user32.GetAsyncKeyState(button)

        def use() -> MouseUse:
            nonlocal state
            earlier, state = state, self._user32.GetAsyncKeyState(button)
            # Another program may clear the low bit first, so the change of state counts too.
            is_pressed = bool(state & WAS_PRESSED or state & ~earlier & IS_DOWN)
            return MouseUse([self.pointer()] * is_pressed, bool((state | earlier) & IS_DOWN))

        return nullcontext(use)

    def move(self, to: Point) -> None:
        self._aim = to
        # Windows may misplace a move between unequal monitors; a second one lands.
        for _ in range(2):
            self._pyautogui.moveTo(int(to.x), int(to.y))

    def key_code(self, name: str) -> int | None:
        if len(name) == 1:
            code = self._user32.VkKeyScanExW(name, self._layout())
        else:
            code = self._pyautogui.platformModule.keyboardMapping.get(name) or -1
        # The high byte asks for Shift, Ctrl or Alt, and a missing key asks for them all.
        return code if 0 < code <= 0xFF else None

    def _session_is_locked(self) -> bool:
        """Or left, for another user's or by closing a remote desktop."""
        info, size = ctypes.c_void_p(), wintypes.DWORD()
        ask = self._wtsapi32.WTSQuerySessionInformationW
        ask(None, WTS_CURRENT_SESSION, WTS_SESSION_INFO_EX, byref(info), byref(size))
        if not info:
            return False
        connection, lock = SESSION_INFO.unpack(ctypes.string_at(info, SESSION_INFO.size))
        self._wtsapi32.WTSFreeMemory(info)
        return bool(connection == WTS_DISCONNECTED or lock == WTS_SESSIONSTATE_LOCK)

    def _visible_windows(self, window: int | None, direction: int) -> Iterator[Window]:
        """From this one on, up or down the stack."""
        for _ in range(MOST_WINDOWS):
            if not window:
                break
            if self._user32.IsWindowVisible(window):
                yield window
            window = self._user32.GetWindow(window, direction)

    def _is_cloaked(self, window: Window) -> bool:
        """As a suspended Store app is, or a window of another virtual desktop. Nothing shows."""
        cloaked = wintypes.DWORD()
        self._dwmapi.DwmGetWindowAttribute(
            wintypes.HWND(window), DWMWA_CLOAKED, byref(cloaked), ctypes.sizeof(cloaked)
        )
        return bool(cloaked.value)

    def _owners(self, window: Window) -> Iterator[Window]:
        """A dialog may have opened another."""
        while window := self._user32.GetWindow(window, GW_OWNER):
            yield window

    def _top_level(self, window: int | None) -> Window | None:
        return self._user32.GetAncestor(window, GA_ROOT) if window else None

    def _primary_button(self) -> int:
        swapped = self._user32.GetSystemMetrics(SM_SWAPBUTTON)
        return MOUSEEVENTF_RIGHTDOWN if swapped else MOUSEEVENTF_LEFTDOWN

    def _layout(self) -> Any:
        """Each window has its own."""
        thread = self._user32.GetWindowThreadProcessId(self._user32.GetForegroundWindow(), None)
        return self._user32.GetKeyboardLayout(thread)

    def _send(self, control: Control, down: bool) -> None:
        if not control.key:
            self._send_button(control.code, down)
            return
        # pyautogui sends no scan code, and SDL drops such keys.
        scan_code = self._user32.MapVirtualKeyExW(control.code, MAPVK_VK_TO_VSC, self._layout())
        flags = 0 if down else KEYEVENTF_KEYUP
        if control.code in EXTENDED_KEYS:
            flags |= KEYEVENTF_EXTENDEDKEY
        self._user32.keybd_event(control.code, scan_code, flags, None)

    def _send_button(self, flag: int, down: bool) -> None:
        """A press says where it is meant, since Wine may have put the pointer back."""
        aim, self._aim, x, y = self._aim, None, 0, 0
        if down and aim:
            left, top, width, height = Box.around(self.monitors())
            flag |= MOUSEEVENTF_MOVE_TO
            x = int((int(aim.x) - left + 0.5) * 2**16 / width)
            y = int((int(aim.y) - top + 0.5) * 2**16 / height)
        # Each button's flag for up is twice its flag for down.
        self._user32.mouse_event(flag if down else flag * 2, x, y, 0, None)


def _open_capture() -> mss.MSS:
    from mss.windows import gdi

    # This flag makes the pointer flicker. Since Windows 8 layered windows are captured without it.
    gdi.CAPTUREBLT = 0
    return mss.MSS()


# Has Windows send us certain keys, whichever window has the focus.


VK_F1 = 0x70
HWND_MESSAGE = -3
MOD_NOREPEAT = 0x4000
WM_HOTKEY = 0x312
PM_REMOVE = 1


@contextmanager
def claimed(key: str) -> Iterator[Presses | None]:
    """Use it on one thread only: Windows posts the presses to the thread that claimed the key."""
    user32, code = library.load("user32"), VK_F1 + int(key[1:]) - 1
    user32.CreateWindowExW.restype = wintypes.HWND
    # An unseen window gets them. Windows could do without one, but Wine 8 would crash.
    parent = wintypes.HWND(HWND_MESSAGE)
    made = user32.CreateWindowExW(0, "STATIC", None, 0, 0, 0, 0, 0, parent, None, None, None)
    window, message = wintypes.HWND(made), wintypes.MSG()

    def presses() -> int:
        count = 0
        while user32.PeekMessageW(byref(message), window, WM_HOTKEY, WM_HOTKEY, PM_REMOVE):
            count += 1
        return count

    try:
        yield presses if user32.RegisterHotKey(window, code, MOD_NOREPEAT, code) else None
    finally:
        user32.UnregisterHotKey(window, code)
        user32.DestroyWindow(window)
