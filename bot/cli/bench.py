"""`bench` and `soak`, which measure the bot."""

import statistics
import sys
import tempfile
import time
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

from typer import Exit, Option

from bot import errors
from bot.cli import flags, output
from bot.files import texts
from bot.games import registry
from bot.games.game import Game, Options
from solver.errors import BadInput

BAR_WIDTH = 40
MOST_GAMES = 1_000_000
LIVE_SCREEN = (2560, 1440)
LIVE_WINS = 10
PHASES = {
    "between": "deals and typing",
    "plan": "solving",
    "act": "making moves",
    "verify": "waiting for moves to show",
    "look": "finding and recovering",
}


@flags.with_game_options
def bench(
    game: flags.GameName,
    file: Annotated[
        Path | None,
        Option("--file", "--secrets", metavar="F", help="The deals or secrets to play."),
    ] = None,
    count: Annotated[
        int | None,
        Option(
            "--count",
            "--wins",
            min=1,
            max=MOST_GAMES,
            metavar="N",
            help="Play only this many games.",
        ),
    ] = None,
    seed: Annotated[int | None, Option(help="For random deals and the naive player (1).")] = None,
    live: Annotated[
        bool, Option("--live", help="Time whole wins, through the screen of a new Xvfb.")
    ] = False,
    table: Annotated[
        str | None,
        Option(metavar="COMMAND", help="With --live: the game to start, if not the practice one."),
    ] = None,
    *,
    options: Options,
    json: flags.Json = False,
) -> None:
    """Measure the solver, or with --live the whole bot."""
    rules = registry.load(game, options)
    rules.note, naive = output.note, options.naive
    is_random = not table if live or table else naive or (rules.has_cards and not file)
    if seed is not None and not is_random:  # not refused, as scripts give it to every benchmark
        output.warn("--seed changes nothing here, since these games are not dealt at random.")
    seed = 1 if seed is None else seed
    if live or table:
        if file or naive:
            flag = "--naive" if naive else "--file"
            raise BadInput(f"{flag} does not apply with --live, where the game deals; leave it out")
        raise Exit(_time_wins(rules.for_practice(), table, count or LIVE_WINS, seed, json))
    cases = rules.cases(texts.load(file) if file else None, count, seed)
    if not cases:
        raise BadInput(f"{file} holds no game to play; write one on each line")
    if not naive:
        with output.progress("Preparing, once for these words") as rules.progress:
            rules.prepare()
        rules.progress = lambda done, total: None
    results: list[int | str] = []
    seconds = []
    with output.progress(f"Playing {len(cases):,} games") as progress:
        for case in cases:
            start = time.process_time()
            trial = rules.trial(case, seed)
            seconds.append(time.process_time() - start)
            results.append(trial.result)
            progress(len(results), len(cases))
            if json:
                output.record({**trial.record, "cpu_seconds": round(seconds[-1], 3)})
    (output.note if json else output.say)("\n".join(_summary(results, seconds, rules.unit)))


def _summary(results: list[int | str], seconds: list[float], unit: str) -> list[str]:
    lengths = [result for result in results if isinstance(result, int)]
    counts = Counter(results)
    others = sorted(result for result in counts if isinstance(result, str))
    rows: list[int | str] = [*range(min(lengths, default=1), max(lengths, default=0) + 1), *others]
    tallest = max(counts.values())
    block = "█" if output.out.encoding.startswith("utf") else "#"
    lines = [
        f"{row:>10} {counts[row]:6,} {block * -(-counts[row] * BAR_WIDTH // tallest)}".rstrip()
        for row in rows
    ]
    unwon = ", ".join(f"{counts[other]:,} {other}" for other in others) or "no losses"
    lines += ["", f"Won {len(lengths):,} of {len(results):,}; {unwon}."]
    if lengths:
        lines.append(f"Mean {statistics.mean(lengths):.4f} {unit} a win, {sum(lengths):,} in all.")
    lines.append(
        f"CPU seconds a game: median {statistics.median(seconds):.3f}, most {max(seconds):.2f}."
    )
    return [f"{unit:>10} {'games':>6}", *lines]


def _time_wins(
    rules: Game[Any], table: str | None, wins: int, seed: int, json: bool
) -> errors.Exit:
    from bot.cli.display import Display
    from bot.desktop import child, real
    from bot.desktop.x11 import servers
    from bot.jobs.run import Settings

    command = flags.command("--table", table or "")
    display = Display(rules, Settings(wins, practice=True), json=json)
    with (
        servers.on_virtual_display(*LIVE_SCREEN),
        child.running(command or child.practice_command(rules.name, f"--seed={seed}")) as counts,
        real.own_desktop() as desktop,
    ):
        result = display.play(desktop)
    say = output.note if json else output.say
    if won := result.tally.wins:
        say(f"{result.tally.seconds / won:6.2f} s a win")
        for phase, words in PHASES.items():
            if spent := result.tally.spent_ms.get(phase):
                say(f"{spent / 1000 / won:6.2f}   {words}")
    events = ", ".join(f"{count} {event}" for event, count in sorted(counts.items()))
    say(f"By the game's own count: {events}")
    return result.status


def soak(
    game: flags.GameName,
    wins: Annotated[int, Option(min=1, max=100_000, metavar="N", help="Games to win.")] = 100,
    seed: Annotated[int, Option(help="For the troubles, and the practice game's deals.")] = 1,
    calm: Annotated[
        float, Option(min=0.1, max=3600, metavar="SECONDS", help="The mean time between troubles.")
    ] = 8,
    table: Annotated[
        str, Option(metavar="COMMAND", help="The game to start, if not the practice one.")
    ] = "",
    browser: Annotated[
        str, Option(metavar="COMMAND", help="Opens the address that --table prints.")
    ] = "",
    manager: Annotated[str, Option(metavar="COMMAND", help="A window manager to start.")] = "",
    json: flags.Json = False,
) -> None:
    """Linux: play on a new Xvfb through pop-ups, freezes and signals, and check the count."""
    if sys.platform != "linux":
        raise errors.CouldNot("the soak needs Linux, with Xvfb")
    from bot.desktop import child
    from bot.jobs.soak import SoakSetup, run_soak

    rules = registry.load(game).for_practice()
    next_round = [f"--next={rules.options.next}"] if rules.options.next else []
    plan = SoakSetup(
        play=[rules.name, f"--wins={wins}", *next_round],
        table=flags.command("--table", table)
        or child.practice_command(rules.name, f"--seed={seed}"),
        browser=flags.command("--browser", browser),
        manager=flags.command("--manager", manager),
        seed=seed,
        calm_seconds=calm,
        home=Path(tempfile.mkdtemp(prefix="charlatan-soak-")),
    )
    output.note(f"The bot's journal and frames go to {plan.home}")
    figures = run_soak(plan, output.note)
    if json:
        output.record({"game": rules.name, "passed": figures.passed, **asdict(figures)})
    else:
        output.say("PASSED" if figures.passed else "FAILED", "bold")
        for name, value in asdict(figures).items():
            output.say(f"{name.replace('_', ' '):>20}: {value}")
    raise Exit(errors.Exit.DONE if figures.passed else errors.Exit.COULD_NOT)
