"""Runs the loop on a thread of its own, so that a call that hangs cannot keep a run from ending."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar, cast

from bot.desktop.protocol import Desktop
from bot.engine import limits
from bot.engine.user import IN_A_CORNER, Requests, User, pushed_into_corner
from bot.errors import CouldNot, Cure, Kind, Problem, StoppedByUser

ResultT = TypeVar("ResultT")


class Watchdog:
    """Give the loop `desktop` and `user`, then `supervise` it. It serves once."""

    def __init__(self, desktop: Desktop, requests: Requests) -> None:
        self._real, self._requests = desktop, requests
        self._calls = _Calls(desktop)
        self.desktop = cast(Desktop, self._calls)
        self.user = User(self.desktop, requests)
        self.left_running = False
        """Whether the loop's thread was still stuck in some call when the run ended."""

    def supervise(self, work: Callable[[], ResultT]) -> ResultT:
        """Return or raise as `work` does, or raise without it. Nothing is held afterwards."""
        future: Future[ResultT] = Future()
        try:
            for target in (partial(_complete, future, work), partial(self._watch_corners, future)):
                threading.Thread(target=target, daemon=True).start()
            return self._await(future)
        finally:
            self._calls.cut_off = True
            self.left_running = not future.done()
            self._real.let_go()

    def _await(self, future: Future[ResultT]) -> ResultT:
        call, stuck, stopping = None, 0, 0
        while not future.done():
            try:
                wait([future], limits.TICK_SECONDS)
                earlier, call = call, self._calls.under_way
                stuck = stuck + 1 if call and call is earlier else 0
                stopping += bool(self._requests.stop)
            except KeyboardInterrupt:
                self._requests.stop = "interrupted"
            if stopping > limits.STOP_TICKS:
                raise StoppedByUser(self._requests.stop)
            if call and stuck > limits.HANG_TICKS:
                what = "a capture of the screen" if call.name == "grab" else "the mouse or keyboard"
                cause = f"{what} hung for {limits.HANG_TICKS * limits.TICK_SECONDS:.0f} seconds"
                cure = f"check that the display still works, then {Cure.RESUME}"
                raise CouldNot(Problem(Kind.DISPLAY_LOST, cause, cure))
        return future.result()

    def _watch_corners(self, future: Future[ResultT]) -> None:
        """Looks at the pointer while the loop is too busy to. It may hang too, so has a thread."""
        real, checks = self._real, None
        with suppress(CouldNot):
            while not wait([future], limits.POINTER_TICKS * limits.TICK_SECONDS).done:
                earlier, checks = checks, self.user.checks
                left_at = self.user.left_at
                if checks == earlier and pushed_into_corner(real, left_at, real.pointer()):
                    self._requests.stop = IN_A_CORNER


@dataclass(eq=False)
class _Call:
    name: str


class _Calls:
    """Stands in for a desktop: notes the call under way, and can refuse all later ones."""

    def __init__(self, desktop: Desktop) -> None:
        self._desktop = desktop
        self.under_way: _Call | None = None
        self.cut_off = False
        self.now, self.sleep = desktop.now, desktop.sleep

    def __getattr__(self, name: str) -> Callable[..., Any]:
        return partial(self._call, name)

    def _call(self, name: str, *arguments: Any, **keywords: Any) -> Any:
        if self.cut_off:
            raise StoppedByUser("the run has ended")
        self.under_way = _Call(name)
        try:
            return getattr(self._desktop, name)(*arguments, **keywords)
        finally:
            self.under_way = None


def _complete(future: Future[ResultT], work: Callable[[], ResultT]) -> None:
    try:
        future.set_result(work())
    except BaseException as error:  # raised again on the supervising thread
        future.set_exception(error)
