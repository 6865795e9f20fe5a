"""What Tk cannot ask of Windows for the app's own windows."""

from ctypes import byref, sizeof, wintypes

from bot.desktop.windows import library

GWL_EXSTYLE = -20
WS_EX_NOACTIVATE, WS_EX_TRANSPARENT = 0x08000000, 0x20
DWMWA_USE_IMMERSIVE_DARK_MODE = 20
MB_ICONERROR, MB_SETFOREGROUND = 0x10, 0x10000


class FocusRefuser:
    """A click leaves the keyboard where it was. Unless a window takes it, it goes through."""

    def __init__(self, takes_clicks: bool) -> None:
        self._styles = WS_EX_NOACTIVATE | (0 if takes_clicks else WS_EX_TRANSPARENT)
        self._user32 = library.load("user32")
        self._user32.GetForegroundWindow.restype = wintypes.HWND
        self._rightful: int | None = None

    def guard(self, window: int) -> None:
        """Call this often: Tk may replace the window, and Wine gives it the focus regardless."""
        user32, handle = self._user32, wintypes.HWND(window)
        if ~(style := user32.GetWindowLongW(handle, GWL_EXSTYLE)) & self._styles:
            user32.SetWindowLongW(handle, GWL_EXSTYLE, style | self._styles)
        if (holder := user32.GetForegroundWindow()) != window:
            self._rightful = holder
        elif self._rightful:
            user32.SetForegroundWindow(wintypes.HWND(self._rightful))


def show_error(title: str, message: str) -> None:
    """It needs no Tk, which may be what has failed."""
    library.load("user32").MessageBoxW(None, message, title, MB_ICONERROR | MB_SETFOREGROUND)


def darken_title_bar(window: int) -> None:
    """A Windows that is too old for this ignores it."""
    yes = wintypes.BOOL(True)
    library.load("dwmapi").DwmSetWindowAttribute(
        wintypes.HWND(window), DWMWA_USE_IMMERSIVE_DARK_MODE, byref(yes), sizeof(yes)
    )
