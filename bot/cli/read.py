from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option

from bot import errors
from bot.cli import flags, output
from bot.games import registry
from bot.games.game import Options
from solver.errors import BadInput


@flags.with_game_options
def read(
    pictures: Annotated[
        list[str] | None, Argument(metavar="IMAGE...", help="Screenshots, or folders of them.")
    ] = None,
    clipboard: flags.Clipboard = False,
    game: Annotated[
        str | None, Option("--game", metavar="GAME", help=f"{flags.GAME_HELP} Found if not told.")
    ] = None,
    profile: flags.Profile = None,
    annotate: Annotated[
        Path | None, Option(metavar="DIR", help="Write each picture here with its reading on it.")
    ] = None,
    expect: Annotated[
        Path | None,
        Option(metavar="FILE", help="Your own answers: read's JSON, or columns file and board."),
    ] = None,
    report: Annotated[
        Path | None, Option(metavar="PAGE", help="Write one page with the marked pictures.")
    ] = None,
    *,
    options: Options,
    json: flags.Json = False,
) -> None:
    """Read the board in saved screenshots."""
    from bot.files import images, pages
    from bot.games import profiles
    from bot.games.recognise import holds_another, recognise
    from bot.jobs import verdict
    from bot.vision.annotate import annotated
    from bot.vision.reading import Unreadable

    if bool(pictures) == clipboard:
        raise BadInput("name the screenshots to read, or give --clipboard, but not both")
    name = game or ("wordle" if options.length or options.rows else None)
    readers = profiles.readers(name and registry.load(name, options), profile, output.warn)
    files = list(_files(pictures)) if pictures else ["clipboard"]
    listed = verdict.Answers(expect) if expect else None
    answers = [listed.of(file) if listed else None for file in files]
    if report:
        report = report / "report.html" if report.is_dir() else report
        pages.check_target(report, "--report", [*map(Path, files), *filter(None, [expect])])
    status, entries = errors.Exit.DONE, []
    written: set[Path] = set()
    for file, answer in zip(files, answers, strict=True):
        line: dict[str, Any] = {"file": file, "game": game and game.lower(), "board": None}
        line["win_count"], source = None, ""
        try:
            if not clipboard and Path(file).is_dir():
                raise BadInput(f"{file} holds no pictures; name the folder with your screenshots")
            image = images.from_clipboard() if clipboard else images.load(Path(file))
            with images.within_memory(file):
                line["game"], result = recognise(image, readers)
                if isinstance(result, Unreadable):
                    line["error"] = str(result)
                else:
                    line |= {"board": str(result.position), **result.details}
                    line["win_count"] = result.win_count
                    if holds_another(image, result, readers):
                        output.warn(
                            f"{file} holds more than one board; crop it to the one you mean."
                        )
                if annotate or report:
                    marked = annotated(image, result)
                    source = pages.source_of(marked) if report else ""
                if annotate:
                    target = _unused(annotate, Path(file).stem, written)
                    images.save(marked, target)
                    line["annotated"] = str(target)
        except BadInput as error:
            line["error"] = str(error)
            status = errors.Exit.BAD_INPUT
        entry = verdict.Entry.of(file, line["game"], line["board"], line.get("error", ""), answer)
        has_failed = entry.verdict not in (None, verdict.Verdict.RIGHT)
        if has_failed if expect else entry.board is None:
            status = max(status, errors.Exit.COULD_NOT)
        line |= {"verdict": entry.verdict} if expect else {}
        entries.append(replace(entry, source=source))
        output.record(line) if json else _tell(line, entry.expected)
    summary = verdict.summary(entries, is_compared=bool(expect))
    if report:
        pages.write(report, verdict.report(entries, summary).encode(), "--report")
        output.note(f"Open this in a browser: {report}")
    if expect:
        if not any(answers):
            output.warn(f"{expect} lists none of these pictures; check the names in it.")
        (output.note if json else output.say)(summary, "bold")
    raise Exit(status)


def _files(names: list[str]) -> Iterator[str]:
    from bot.files import images

    for name in names:
        inside = images.in_folder(Path(name)) if Path(name).is_dir() else []
        yield from map(str, inside) if inside else [name]


def _unused(folder: Path, stem: str, written: set[Path]) -> Path:
    """A name that overwrites neither the screenshot nor its namesake's annotation."""
    path, count = folder / f"{stem}.annotated.png", 1
    while path in written:
        count += 1
        path = folder / f"{stem}-{count}.annotated.png"
    written.add(path)
    return path


def _tell(line: dict[str, Any], expected: str | None) -> None:
    file = line["file"].replace("\n", "\\n")
    if line["board"] is not None:
        typed = f" (typed: {line['typed']})" if line.get("typed") else ""
        output.say(f"{file}: {line['game']}: {line['board'] or 'an empty board'}{typed}")
        if line["win_count"] is not None:
            output.note(f"  win count: {line['win_count']}", "dim")
    if error := line.get("error"):
        output.error(error if line["file"] in error else f"{file}: {error}")
    if found := line.get("verdict"):
        due = "no board" if expected is None else expected or "an empty board"
        output.say(f"  {found}" + f": expected {due}" * (found != "right"))
    if "annotated" in line:
        output.note(f"  annotated: {line['annotated']}", "dim")
