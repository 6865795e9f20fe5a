"""What Tk cannot ask of Windows for the app's own windows."""

from ctypes import byref, sizeof, wintypes

from bot.desktop.windows import library

GWL_EXSTYLE = -20
WS_EX_NOACTIVATE = 0x08000000
DWMWA_USE_IMMERSIVE_DARK_MODE = 20


def refuse_focus(window: int) -> None:
    """A click still works the window's buttons, but leaves the keyboard where it was."""
    user32, handle = library.load("user32"), wintypes.HWND(window)
    style = user32.GetWindowLongW(handle, GWL_EXSTYLE)
    user32.SetWindowLongW(handle, GWL_EXSTYLE, style | WS_EX_NOACTIVATE)


def darken_title_bar(window: int) -> None:
    """A Windows that is too old for this ignores it."""
    yes = wintypes.BOOL(True)
    library.load("dwmapi").DwmSetWindowAttribute(
        wintypes.HWND(window), DWMWA_USE_IMMERSIVE_DARK_MODE, byref(yes), sizeof(yes)
    )
