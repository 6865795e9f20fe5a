from collections.abc import Iterator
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
    *,
    options: Options,
    json: flags.Json = False,
) -> None:
    """Read the board in saved screenshots."""
    from bot.files import images
    from bot.games import profiles
    from bot.games.recognise import holds_another, recognise
    from bot.vision.annotate import annotated
    from bot.vision.reading import Unreadable

    if bool(pictures) == clipboard:
        raise BadInput("name the screenshots to read, or give --clipboard, but not both")
    name = game or ("wordle" if options.length or options.rows else None)
    readers = profiles.readers(name and registry.load(name, options), profile, output.warn)
    status = errors.Exit.DONE
    written: set[Path] = set()
    for file in _files(pictures) if pictures else ["clipboard"]:
        line: dict[str, Any] = {"file": file, "game": game and game.lower(), "board": None}
        line["win_count"] = None
        try:
            if not clipboard and Path(file).is_dir():
                raise BadInput(f"{file} holds no pictures; name the folder with your screenshots")
            image = images.from_clipboard() if clipboard else images.load(Path(file))
            with images.within_memory(file):
                line["game"], result = recognise(image, readers)
                if isinstance(result, Unreadable):
                    line["error"] = str(result)
                    status = max(status, errors.Exit.COULD_NOT)
                else:
                    line |= {"board": str(result.position), **result.details}
                    line["win_count"] = result.win_count
                    if holds_another(image, result, readers):
                        output.warn(
                            f"{file} holds more than one board; crop it to the one you mean."
                        )
                if annotate:
                    target = _unused(annotate, Path(file).stem, written)
                    images.save(annotated(image, result), target)
                    line["annotated"] = str(target)
        except BadInput as error:
            line["error"] = str(error)
            status = errors.Exit.BAD_INPUT
        output.record(line) if json else _tell(line)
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


def _tell(line: dict[str, Any]) -> None:
    file = line["file"].replace("\n", "\\n")
    if line["board"] is not None:
        typed = f" (typed: {line['typed']})" if line.get("typed") else ""
        output.say(f"{file}: {line['game']}: {line['board'] or 'an empty board'}{typed}")
        if line["win_count"] is not None:
            output.note(f"  win count: {line['win_count']}", "dim")
    if error := line.get("error"):
        output.error(error if line["file"] in error else f"{file}: {error}")
    if "annotated" in line:
        output.note(f"  annotated: {line['annotated']}", "dim")
