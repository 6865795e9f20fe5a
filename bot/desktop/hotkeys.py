"""The keys that pause and stop a run, whichever window has the focus. No other key is heard."""

import os
import threading
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import partial

from bot.desktop import system
from bot.desktop.protocol import Presses
from bot.errors import Cure

PAUSE, STOP = "F8", "F9"
POLL_SECONDS = 0.02
END_SECONDS = 0.2

Claim = Callable[[str], AbstractContextManager[Presses | None]]


@contextmanager
def listening(
    pause: Callable[[], None], stop: Callable[[], None], keys_for_game: Collection[str] = ()
) -> Iterator[list[str]]:
    """Yields a warning for each key that will not work. The actions are called on other threads.

    `keys_for_game` are those that the bot itself is to press.
    """
    warnings, ended = [], threading.Event()
    with ExitStack() as stack:
        for key, action in {PAUSE: pause, STOP: stop}.items():
            if key.lower() in keys_for_game:
                warnings.append(f"{key} is left to the game, since {Cure.NEXT} names it")
            else:
                for claim in _claims():
                    is_taken: Future[bool] = Future()
                    job = partial(_listen, claim(key), action, is_taken, ended)
                    (thread := threading.Thread(target=job, daemon=True)).start()
                    stack.callback(thread.join, END_SECONDS)
                    stack.callback(ended.set)
                    if is_taken.result():
                        warnings.append(f"{key} will not work, since another program has taken it")
        yield warnings


def _listen(
    claim: AbstractContextManager[Presses | None],
    action: Callable[[], None],
    is_taken: Future[bool],
    ended: threading.Event,
) -> None:
    # A display that will not open, or has gone, is the run's to report.
    with suppress(Exception), claim as presses:
        is_taken.set_result(presses is None)
        while presses and not ended.wait(POLL_SECONDS):
            for _ in range(presses()):
                action()
    if not is_taken.done():
        is_taken.set_result(False)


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
