"""The keys that pause and stop a run, whichever window has the focus. No other key is heard."""

import os
import sys
import threading
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial

from bot.desktop import system
from bot.desktop.protocol import Presses
from bot.errors import Cure

PAUSE, STOP = "F8", "F9"
INSTEAD = {
    PAUSE: "to pause a run, move the mouse",
    STOP: "to stop a run, push the pointer into a corner of the screen",
}
POLL_SECONDS = 0.02 if sys.platform == "darwin" else 0.08
"""macOS only says whether a key is down now. Other systems queue its presses."""
END_SECONDS = 0.2

Claim = Callable[[str], AbstractContextManager[Presses | None]]


@contextmanager
def listening(
    pause: Callable[[], None],
    stop: Callable[[], None],
    keys_for_game: Collection[str],
    warn: Callable[[str], None],
) -> Iterator[list[str]]:
    """Yields a warning for each key that will not work, and tells `warn` of one that ceases to.

    All three are called on other threads. `keys_for_game` are those that the bot is to press.
    """
    warnings, ended = [], threading.Event()
    with ExitStack() as stack:
        for key, action in {PAUSE: pause, STOP: stop}.items():
            if key.lower() in keys_for_game:
                warnings.append(f"{key} is left to the game, since {Cure.NEXT} names it")
                continue
            for claim in _claims():
                refusal: Future[str] = Future()
                job = partial(_listen, key, claim, action, refusal, ended, warn)
                (thread := threading.Thread(target=job, daemon=True)).start()
                stack.callback(thread.join, END_SECONDS)
                stack.callback(ended.set)
                if why := refusal.result():
                    warnings.append(f"{key} will not work, since {why}; {INSTEAD[key]}")
        yield warnings


def _listen(
    key: str,
    claim: Claim,
    action: Callable[[], None],
    refusal: Future[str],
    ended: threading.Event,
    warn: Callable[[str], None],
) -> None:
    try:
        with claim(key) as presses:
            refusal.set_result("" if presses else "another program has taken it")
            while presses and not ended.wait(POLL_SECONDS):
                for _ in range(presses()):
                    action()
    except Exception as error:  # each system raises its own kinds
        if not refusal.done():
            refusal.set_result(f"the keyboard cannot be heard ({error})")
        elif not ended.is_set():
            warn(f"{key} has stopped working ({error}); {INSTEAD[key]}")


def _claims() -> list[Claim]:
    """One for each keyboard: on Linux, a hosted screen has its own."""
    if system.platform() == "win32":
        from bot.desktop.windows import desktop as windows

        return [windows.claimed]
    if system.platform() == "darwin":
        from bot.desktop import macos

        return [macos.watched_key]
    from bot.desktop.x11 import hosting
    from bot.desktop.x11 import listening as x11

    screens: list[dict[str, str]] = [] if system.display_obstacle() else [{}]
    if (hosted := hosting.hosted_screen()) and hosted["DISPLAY"] != os.environ.get("DISPLAY"):
        screens.append(hosted)
    return [partial(x11.claimed, overrides=screen) for screen in screens]
