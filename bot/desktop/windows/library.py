"""Windows's own libraries."""

import ctypes
from typing import Any


def load(name: str) -> Any:
    """Our own copy, so that the signatures we give it do not disturb mss and pyautogui."""
    return ctypes.WinDLL(name)  # type: ignore[attr-defined, unused-ignore]
