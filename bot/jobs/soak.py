"""The soak: many games on a private display, while things go wrong at random."""

import os
import random
import signal
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from pathlib import Path

from bot.desktop.child import Program
from bot.desktop.x11 import servers
from bot.desktop.x11.intruder import Intruder, Stray
from bot.errors import Exit
from templates.geometry import Box, Point

SCREEN = Box(0, 0, 1600, 1100)
TROUBLE_SECONDS = (0.2, 5.0)
ON_ITS_WAY_SECONDS = 0.25
"""The first stray input this soon after a window changes is excused: it was already on its way."""
STOP_SECONDS = 1.0
HANG_SECONDS = 20.0
POP_UP_COLOURS = (0x000000, 0x1E1E1E, 0x2A5C45, 0xE8E8F0, 0xFFFFFF)


@dataclass(frozen=True)
class SoakSetup:
    play: Sequence[str]
    """The arguments of `charlatan play`."""
    table: Sequence[str]
    browser: Sequence[str]
    """Opens the `url` in the table's `ready` event, if the game is a page."""
    manager: Sequence[str]
    seed: int
    calm_seconds: float
    """The mean time from one trouble to the next."""
    home: Path


@dataclass(frozen=True)
class Figures:
    """The line that `soak --json` prints."""

    status: int
    reason: str
    bot_wins: int
    game_wins: int
    illegal_moves: int
    troubles: dict[str, int]
    on_its_way: int
    stray_inputs: int
    left_held: int
    slowest_stop_seconds: float
    seconds: int

    @property
    def passed(self) -> bool:
        counted = self.status == Exit.DONE and self.bot_wins == self.game_wins
        stopped = not self.left_held and self.slowest_stop_seconds <= STOP_SECONDS
        return counted and stopped and not self.stray_inputs


def run_soak(plan: SoakSetup, say: Callable[[str], None]) -> Figures:
    # Under nohup the bot would ignore SIGHUP too. A handler is not handed on.
    if signal.getsignal(signal.SIGHUP) is signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: None)
    with ExitStack() as stack:
        stack.enter_context(servers.on_virtual_display(int(SCREEN.width), int(SCREEN.height)))
        variables = {"CHARLATAN_HOME": str(plan.home), "XAUTHORITY": os.devnull}
        stack.enter_context(servers.environment(variables))

        def start(command: Sequence[str]) -> Program:
            return stack.enter_context(closing(Program(command, quiet=True)))

        intruder = stack.enter_context(closing(Intruder()))
        if plan.manager:
            start(plan.manager)
        table = shown = start(plan.table)
        url = table.await_event("ready").get("url", "")
        if plan.browser:
            shown = start([*plan.browser, url])
            table.await_event("round")
        return stack.enter_context(closing(Soak(plan, intruder, table, shown, say))).run()


class Soak:
    def __init__(
        self,
        plan: SoakSetup,
        intruder: Intruder,
        table: Program,
        shown: Program,
        say: Callable[[str], None],
    ) -> None:
        self._plan, self._intruder, self._say = plan, intruder, say
        self._table, self._shown = table, shown
        self._random = random.Random(plan.seed)
        self._stops: list[tuple[float, bool]] = []
        """For each signal, the seconds until the bot had gone, and whether it left a key down."""
        self._strays: list[Stray] = []
        self._window = 0
        self._bot = self._start_bot()

    def close(self) -> None:
        self._bot.close()

    def run(self) -> Figures:
        began, suffered = time.monotonic(), Counter[str]()
        troubles = {
            "pop-up": self._pop_up,
            "focus theft": self._steal_focus,
            "freeze": self._freeze,
            "window move": self._move_window,
            "signal": self._signal,
        }
        while self._plays_through(self._random.expovariate(1 / self._plan.calm_seconds)):
            self._window = self._bot.latest.get("game", {}).get("window", self._window)
            if self._window and "found" in self._bot.latest:
                name = self._random.choice(list(troubles))
                suffered[name] += 1
                self._say(f"{time.strftime('%X')} {self._table.counts['win']} won; {name}")
                troubles[name]()
            self._note_strays()
        self._bot.close()
        self._note_strays()
        end, strays = self._bot.latest.get("end", {}), self._strays
        on_its_way = sum(stray.first and stray.seconds <= ON_ITS_WAY_SECONDS for stray in strays)
        return Figures(
            status=self._bot.process.returncode,
            reason=end.get("reason", "the bot ended without a word"),
            bot_wins=end.get("wins", 0),
            game_wins=self._table.counts["win"],
            illegal_moves=self._table.counts["illegal"],
            troubles=dict(suffered),
            on_its_way=on_its_way,
            stray_inputs=len(strays) - on_its_way,
            left_held=sum(held for _, held in self._stops),
            slowest_stop_seconds=round(max((took for took, _ in self._stops), default=0), 2),
            seconds=round(time.monotonic() - began),
        )

    def _note_strays(self) -> None:
        for stray in self._intruder.new_strays():
            self._strays.append(stray)
            self._say(f"A {stray.kind} missed the game, {stray.seconds:.3f} s after a change")

    def _start_bot(self) -> Program:
        play = [sys.executable, "-P", "-m", "bot", "play", *self._plan.play]
        return Program([*play, "--resume", "--json"], quiet=True)

    def _plays_through(self, seconds: float) -> bool:
        with suppress(subprocess.TimeoutExpired):
            self._bot.process.wait(seconds)
        return self._bot.process.returncode is None

    def _last_a_while(self) -> None:
        self._plays_through(self._random.uniform(*TROUBLE_SECONDS))

    def _pop_up(self) -> None:
        game, uniform = Box(*self._bot.latest["found"]["window"]), self._random.uniform
        width, height = game.width * uniform(0.1, 1), game.height * uniform(0.1, 1)
        left, top = uniform(game.left, game.right - width), uniform(game.top, game.bottom - height)
        self._show_window(Box(left, top, width, height), focus=self._random.random() < 0.5)

    def _steal_focus(self) -> None:
        self._show_window(Box(SCREEN.right - 130, 30, 100, 60), focus=True)

    def _show_window(self, box: Box, *, focus: bool) -> None:
        window = self._intruder.open_window(box, self._random.choice(POP_UP_COLOURS), focus=focus)
        self._last_a_while()
        self._intruder.close_window(window)

    def _freeze(self) -> None:
        group = self._shown.process.pid  # a browser is many processes
        os.killpg(group, signal.SIGSTOP)
        try:
            self._last_a_while()
        finally:
            os.killpg(group, signal.SIGCONT)

    def _move_window(self) -> None:
        game = Box(*self._bot.latest["found"]["window"])
        room = (max(SCREEN.width - game.width - 40, 0), max(SCREEN.height - game.height - 40, 0))
        self._intruder.move(self._window, Point(*(self._random.uniform(0, most) for most in room)))

    def _signal(self) -> None:
        sent = time.monotonic()
        self._bot.process.send_signal(
            self._random.choice((signal.SIGINT, signal.SIGTERM, signal.SIGHUP))
        )
        self._plays_through(HANG_SECONDS)
        self._stops.append((time.monotonic() - sent, self._intruder.anything_held()))
        self._bot.close()
        self._bot = self._start_bot()
