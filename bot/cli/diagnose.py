"""`doctor` and `report`, which say what is wrong and what happened."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from bot import errors
from bot.cli import flags, output
from bot.errors import CouldNot
from solver.errors import BadInput

STYLES = {"ok": "green", "warning": "yellow", "failed": "bold red"}


def doctor(json: flags.Json = False) -> None:
    """Check this desktop, and say how to mend what is wrong."""
    from bot.jobs.doctor import Health, examine

    status = errors.Exit.DONE
    for finding in examine():
        if json:
            output.record(asdict(finding))
        else:
            cure = f"\n{'':21}To mend: {finding.cure}" if finding.cure else ""
            line = f"{finding.health:8} {finding.check:11} {finding.detail}{cure}"
            output.say(line, STYLES[finding.health])
        if finding.health is Health.FAILED:
            status = errors.Exit.COULD_NOT
    raise Exit(status)


def report(
    run: Annotated[
        Path | None, Argument(help="A run's folder or journal. Without one, the latest run.")
    ] = None,
    out: Annotated[
        Path | None, Option("--out", metavar="FILE", help="Where to write the page.")
    ] = None,
    open_page: Annotated[bool, Option("--open", help="Open the page in your browser.")] = False,
    json: flags.Json = False,
) -> None:
    """Write one HTML page about a run's wins and incidents."""
    from bot.files import home
    from bot.runs import journal
    from bot.runs.report import show, write

    if run is None:
        if not (runs := journal.all_runs()):
            raise CouldNot("there is no run to report on yet; try `charlatan demo` first")
        run = runs[-1]
    elif not run.exists() and (home.runs() / run).exists():
        run = home.runs() / run
    folder = run.parent if run.is_file() else run
    if not (folder / journal.NAME).exists() or (run.is_file() and run.name != journal.NAME):
        raise BadInput(f"{run} is not a run or its journal; name a folder in {home.runs()}")
    page = write(folder, output.warn, out)
    if json:
        output.record({"report": str(page)})
    opened = open_page and show(page)
    if open_page and not opened:
        output.warn("no browser could be started.")
    if not json:
        output.say(f"Opened {page}" if opened else f"Open this in a browser: {page}")
