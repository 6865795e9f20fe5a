"""The doctor's examination of the desktop."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from bot.desktop import system
from bot.desktop.device import Device
from calibration.geometry import Box, Point

SETTINGS = "System Settings > Privacy & Security"


class Health(StrEnum):
    OK = "ok"
    WARNING = "warning"
    FAILED = "failed"


@dataclass(frozen=True)
class Finding:
    check: str
    health: Health
    detail: str
    cure: str = ""


def judge(
    check: str, passed: bool, good: str, bad: str, cure: str, *, vital: bool = True
) -> Finding:
    if passed:
        return Finding(check, Health.OK, good)
    return Finding(check, Health.FAILED if vital else Health.WARNING, bad, cure)


def session() -> Finding:
    obstacle = system.display_obstacle() or ""
    detail, _, cure = obstacle.partition("; ")
    return judge("session", not obstacle, "a desktop that allows capture and input", detail, cure)


def permissions() -> Iterator[Finding]:
    """Ask after opening the screen, which is when Windows fixes how it scales for us."""
    if system.platform() == "darwin":
        for name, granted in (
            ("Screen Recording", system.mac_may_capture()),
            ("Accessibility", system.mac_may_control()),
        ):
            cure = f"allow your terminal under {SETTINGS} > {name}, then restart it"
            yield judge("permission", granted, f"{name} is allowed", f"{name} is denied", cure)
    elif system.platform() == "win32":
        yield judge(
            "scaling",
            system.windows_sees_true_pixels(),
            "every monitor is seen in its true pixels",
            "Windows scales coordinates for this Python, so clicks may miss",
            "untick the high DPI override in python.exe's Properties > Compatibility, "
            "or play on the main monitor",
            vital=False,
        )
        rights = (
            "running as administrator"
            if system.windows_is_administrator()
            else "running as a normal user; a game run as administrator would ignore the bot"
        )
        yield Finding("permission", Health.OK, rights)


def screens(device: Device) -> Iterator[Finding]:
    for number, monitor in enumerate(device.monitors(), 1):
        image = device.grab(monitor)
        left, top, width, height = map(int, monitor)
        zoom = image.shape[1] / width
        place = f"{width}x{height} at {left},{top}, captured at {zoom:.0%} of the pointer's scale"
        yield Finding(f"monitor {number}", Health.OK, place)
        yield judge(
            f"capture {number}",
            bool(image.min() != image.max()),
            "shows a picture",
            "is one flat colour",
            "if the game is on it, unlock the screen and run the game in a window, not exclusive "
            "full screen",
            vital=False,
        )
        yield _pointer(device, monitor, number)


def _pointer(device: Device, monitor: Box, number: int) -> Finding:
    home = device.pointer()
    centre = monitor.centre
    misses = []
    # Two places, since the pointer may be at one of them already.
    for offset in (0, 20):
        target = Point(int(centre.x) + offset, int(centre.y))
        device.move(target)
        device.sleep(0.05)
        misses.append(math.dist(device.pointer(), target))
    device.move(home)
    return judge(
        f"pointer {number}",
        max(misses) <= 2,
        "goes where it is sent",
        f"landed {max(misses):.0f} pixels from where it was sent",
        "keep your hand off the mouse; close any program that holds the pointer or runs as "
        "administrator; on macOS allow Accessibility",
    )


def wakefulness() -> Finding:
    with system.screen_awake() as awake:
        return judge(
            "keep awake",
            awake,
            "sleep and the screen saver can be held off",
            "cannot keep the screen awake",
            "turn off sleep and the screen saver before a long run",
            vital=False,
        )
