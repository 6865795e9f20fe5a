"""`doctor`, `report` and `replay`, which say what is wrong and what happened."""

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
        Path | None, Argument(help="A run's folder, journal or zip. Without one, the latest run.")
    ] = None,
    out: Annotated[
        Path | None, Option("--out", metavar="FILE", help="Where to write the page.")
    ] = None,
    open_page: Annotated[bool, Option("--open", help="Open the page in your browser.")] = False,
    list_runs: Annotated[
        bool, Option("--list", help="One line for each run, newest first.")
    ] = False,
    bundle: Annotated[
        Path | None, Option("--zip", metavar="FILE", help="Write a bug report, and not the page.")
    ] = None,
    json: flags.Json = False,
) -> None:
    """Write one HTML page about a run: its wins, its incidents and what led to them."""
    from bot.files import pages
    from bot.runs import history
    from bot.runs.report import write

    if list_runs:
        if run or out or open_page or bundle:
            raise BadInput("--list shows every run; give it alone")
        return _list(json)
    run = run or next((each.folder for each in history.latest_first(output.warn)), None)
    if run is None:
        raise CouldNot("there is no run to report on yet; try `charlatan demo` first")
    line = {}
    if bundle:
        run = line["zip"] = _zip(run, bundle)
        (output.note if json else output.say)(
            f"Saved {run}\nSee every picture in it before you send it:\n"
            f"  charlatan report {run} --open"
        )
    if out or open_page or not bundle:
        page = line["report"] = write(run, output.warn, out)
        if not (opened := open_page and pages.show(page)) and open_page:
            output.warn("no browser could be started.")
        if not json:
            output.say(f"Opened {page}" if opened else f"Open this in a browser: {page}")
    if json:
        output.record({key: str(path) for key, path in line.items()})
    return None


def _list(json: bool) -> None:
    from bot.runs import history
    from bot.runs.wording import date

    runs = sorted(history.latest_first(output.warn), key=lambda run: -run.events[-1].time)
    for run in runs:
        (ending, reason), (wins, goal) = run.ending, run.tally.progress
        if json:
            line = {"run": str(run.folder), "game": run.start.game, "time": run.began}
            output.record(
                line | {"wins": wins, "goal": goal, "ending": ending.lower(), "reason": reason}
            )
        else:
            words = f"{date(run.began)}  {run.start.game:9} {run.wins:11} {run.folder.name}"
            output.say(f"{words}  {ending}: {reason.partition(';')[0]}".replace("\n", " "))
    if not runs:
        output.note("There is no run yet.")


def _zip(run: Path, target: Path) -> Path:
    from bot.files import pages
    from bot.jobs import bug_report
    from bot.runs import history, recording

    target = target / bug_report.usual_path().name if target.is_dir() else target
    if target.exists() and target.suffix.lower() != ".zip":
        raise BadInput(f"{target} exists, and is no zip; give --zip another name")
    with recording.opened(run) as folder:
        pages.check_target(target, "--zip", [run])
        earlier = history.load(folder)
        return bug_report.save(target, folder, earlier.ending[1] if earlier.events else "")


def replay(
    run: Annotated[Path, Argument(metavar="RUN_OR_ZIP", help="A run's folder, or a bug report.")],
    save: Annotated[
        Path | None, Option(metavar="DIR", help="Write every picture here, plain and marked.")
    ] = None,
    json: flags.Json = False,
) -> None:
    """Read a recording's pictures again, and show where the reading or the move now differs."""
    from bot.runs import recording
    from bot.runs.replay import Saver, replay
    from bot.runs.wording import clock

    warnings: list[str] = []
    with recording.opened(run) as folder:
        lines = replay(folder, warnings.append, Saver(save).keep)
    for warning in warnings:
        output.warn(warning)
    if not lines:
        raise CouldNot(f"{run} holds no recording", "a run keeps one if it fails, or with --record")
    for each in lines:
        if json:
            output.record(asdict(each))
        elif each.differs:
            output.say(
                f"{clock(each.time)} {each.picture}" + f", saved as {each.file}" * bool(each.file),
                "bold",
            )
            for when, board, error, move in (
                ("then:", each.then, each.error_then, each.move_then),
                ("now: ", each.now, each.error, each.move_now),
            ):
                output.say(
                    f"  {when} {f'refused: {error}' if board is None else board}  {move or ''}"
                )
            if each.seen_then:
                output.say(f"  seen then: {each.seen_then}", "dim")
    refused, differing = [each for each in lines if each.now is None], sum(e.differs for e in lines)
    say = output.note if json else output.say
    say(f"Pictures: {len(lines)}. Refused today: {len(refused)}. Different: {differing}.", "bold")
    for each in (last for last in lines[-1:] if last.now is None):
        say(f"The last picture is refused: {each.error}")
        say(f"If it shows the board plainly: charlatan calibrate {each.game} {each.file}")
    raise Exit(errors.Exit.COULD_NOT if differing or warnings else errors.Exit.DONE)
