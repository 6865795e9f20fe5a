"""The doctor's examination of the desktop."""

import math
import string
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from enum import StrEnum

from bot.desktop import real, system
from bot.desktop.native import SWITCH_LAYOUT, NativeDesktop
from bot.desktop.protocol import Desktop
from bot.desktop.windows import settings
from bot.errors import CouldNot
from templates.geometry import Box, Point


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

    @classmethod
    def failure(cls, check: str, error: Exception) -> "Finding":
        """Our errors read "cause; cure"."""
        cause, _, cure = str(error).partition("; ")
        return cls(check, Health.FAILED, cause, cure)


def judge(
    check: str, passed: bool, good: str, bad: str, cure: str, *, vital: bool = True
) -> Finding:
    if passed:
        return Finding(check, Health.OK, good)
    return Finding(check, Health.FAILED if vital else Health.WARNING, bad, cure)


def examine_desktop(*, move_pointer: bool = True) -> Iterator[Finding]:
    """Opens the desktop just as a run does, so whatever stops one there fails here."""
    remarks: list[str] = []
    try:
        with real.open_desktop(remarks.append) as desktop:
            usual = "a desktop that allows capture and input"
            yield Finding("session", Health.OK, " ".join(remarks) or usual)
            if desktop.locked():
                raise CouldNot("the screen is locked", "unlock it")
            if system.platform() == "win32":
                yield from windows_settings()
            with ExitStack() as stack:
                if move_pointer:
                    try:
                        stack.enter_context(desktop.reserved())
                    except CouldNot:
                        move_pointer = False
                        cause = "is not tried, since a run is going on this display"
                        yield Finding("pointer", Health.WARNING, cause, "ask again after the run")
                yield from screens(desktop, move_pointer=move_pointer)
            yield _keyboard(desktop)
    except CouldNot as error:
        yield Finding.failure("session", error)
    else:
        yield _wakefulness()


def windows_settings() -> Iterator[Finding]:
    """Ask after opening the screen, which is when Windows fixes how it scales for us."""
    yield judge(
        "scaling",
        settings.sees_true_pixels(),
        "every monitor is seen in its true pixels",
        "Windows scales coordinates for this program, so clicks may miss",
        "untick the high DPI override in its Properties > Compatibility, "
        "or play on the main monitor",
        vital=False,
    )
    rights = (
        "running as administrator"
        if settings.is_administrator()
        else "running as a normal user; a game run as administrator would ignore the bot"
    )
    yield Finding("permission", Health.OK, rights)
    yield judge(
        "HDR",
        not settings.hdr_is_on(),
        "no monitor reports it",
        "is on, and can overexpose what the bot sees",
        "if the board is not read, turn it off in Settings > System > Display",
        vital=False,
    )
    yield judge(
        "saver",
        not settings.screen_saver_is_on(),
        "the screen saver is off",
        "a screen saver may start while the bot waits, and it would pause the run",
        "if you have chosen one, set it to None before a long run",
        vital=False,
    )


def screens(desktop: Desktop, *, move_pointer: bool = True) -> Iterator[Finding]:
    if others := desktop.other_screens():
        cause = f"this display has {len(others) + 1} X screens, and only one can be seen at a time"
        yield Finding("X screens", Health.WARNING, cause, system.cure_for_other_screens(others))
    for number, monitor in enumerate(desktop.monitors(), 1):
        image = desktop.grab(monitor)
        left, top, width, height = map(int, monitor)
        zoom = image.shape[1] / width
        place = f"{width}x{height} at {left},{top}, captured at {zoom:.0%} of the pointer's scale"
        yield Finding(f"monitor {number}", Health.OK, place)
        yield judge(
            f"capture {number}",
            bool(image.min() != image.max()),
            "shows a picture",
            "is one flat colour",
            f"if the game is on it, {system.LEAVE_FULL_SCREEN}",
            vital=False,
        )
        if move_pointer:
            yield _pointer(desktop, monitor, number)


def _pointer(desktop: Desktop, monitor: Box, number: int) -> Finding:
    home = desktop.pointer()
    centre = monitor.centre
    misses = []
    # Two places, since the pointer may be at one of them already.
    for offset in (0, 20):
        target = Point(int(centre.x) + offset, int(centre.y))
        desktop.move(target)
        desktop.sleep(0.05)
        misses.append(math.dist(desktop.pointer(), target))
    desktop.move(home)
    return judge(
        f"pointer {number}",
        max(misses) <= 2,
        "goes where it is sent",
        f"landed {max(misses):.0f} pixels from where it was sent",
        f"keep your hand off the mouse, and {system.cure_for_dropped_input()}",
    )


def _keyboard(desktop: NativeDesktop) -> Finding:
    missing = "".join(key for key in string.ascii_lowercase if desktop.key_code(key) is None)
    return judge(
        "keyboard",
        not missing,
        "the layout has every letter",
        f"Wordle cannot be typed, as the layout lacks {missing}",
        SWITCH_LAYOUT,
    )


def _wakefulness() -> Finding:
    held_off = "sleep" if system.platform() == "win32" else "sleep and the screen saver"
    with system.screen_awake() as awake:
        return judge(
            "keep awake",
            awake,
            f"{held_off} can be held off",
            "cannot keep the screen awake",
            "turn off sleep and the screen saver before a long run",
            vital=False,
        )
