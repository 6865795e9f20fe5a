"""A run's clips on disk, and a bug report's zip opened as if it were a run's folder."""

import re
import shutil
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from bot.engine import clip
from bot.engine.clip import Clip, Index
from bot.files import home
from calibration import documents
from solver.errors import BadInput

INDEX = "clip.json"
MOST_BYTES, MOST_FILES, MOST_FILE_BYTES = 400_000_000, 100_000, 64_000_000
"""Of a zip, unpacked."""
_OURS = re.compile(r"(clip-\d{1,9}/)?\w[\w.-]{0,99}\.(png|json|jsonl|txt)", re.ASCII)
_DEVICES = re.compile(r"(^|/)(con|prn|aux|nul|com\d|lpt\d)\.", re.IGNORECASE)


def folders(run: Path) -> list[Path]:
    """Of its clips, oldest first."""
    found = (each for each in run.glob("clip-*") if re.fullmatch(r"clip-\d{1,9}", each.name))
    return sorted(found, key=lambda each: int(each.name[5:]))


def write(run: Path, taken: Clip) -> Path:
    """Raises `OSError`, and then leaves nothing."""
    last = folders(run)[-1:]
    folder = run / f"clip-{int(last[0].name[5:]) + 1 if last else 1:04}"
    try:
        folder.mkdir()
        for name in taken.files:
            (folder / name).write_bytes(taken.read(name))
        (folder / INDEX).write_bytes(documents.encode(taken.index))
    except OSError:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return folder


def clips(run: Path, warn: Callable[[str], None]) -> dict[Path, Clip]:
    """By folder, oldest first. One that is damaged is left out, with a warning."""
    found = {}
    for folder in folders(run):
        try:
            found[folder] = Clip(documents.load(folder / INDEX, Index), partial(_read, folder))
        except (OSError, documents.Corrupt) as error:
            if documents.is_later(folder / INDEX, clip.VERSION):
                raise BadInput("this was recorded by a newer Charlatan; upgrade") from None
            warn(f"{folder.name} is damaged, and is left out: {getattr(error, 'strerror', error)}")
    return found


def _read(folder: Path, name: str) -> bytes:
    try:
        return (folder / name).read_bytes()
    except OSError as error:
        raise ValueError(f"cannot read {name}: {error.strerror}") from None


@contextmanager
def opened(run: Path) -> Iterator[Path]:
    """The folder of a run that is named by its folder, its journal or its zip."""
    if not run.exists() and (home.runs() / run).exists():
        run = home.runs() / run
    if (folder := run.parent if run.name == home.JOURNAL else run).is_dir():
        if (folder / home.JOURNAL).is_file():
            yield folder
            return
    elif run.is_file():
        with TemporaryDirectory(prefix="charlatan-") as scratch:
            yield _unpacked(run, Path(scratch, re.sub(r"[^\w-]", "_", run.stem)[:60] + "_zip"))
        return
    raise BadInput(f"{run} is not a run, its journal or its zip; see `charlatan report --list`")


def _unpacked(path: Path, folder: Path) -> Path:
    """Only files with names like ours come out, so no name in it can lead anywhere else."""
    try:
        with ZipFile(path) as bundle:
            for name, member in _members(bundle, path).items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                with bundle.open(member) as file:
                    (folder / name).write_bytes(file.read(member.file_size))
    except (
        BadZipFile,
        zlib.error,
        EOFError,
        RuntimeError,
        NotImplementedError,
        UnicodeError,
    ) as error:
        cure = "name a run, or save its bug report again"
        raise BadInput(
            f"{path} is not a run's zip, or is damaged ({error!s:.100}); {cure}"
        ) from None
    except OSError as error:
        raise BadInput(f"cannot unpack {path}: {error.strerror or error}") from None
    return folder


def _members(bundle: ZipFile, path: Path) -> dict[str, ZipInfo]:
    members = bundle.infolist()
    sizes = [member.file_size for member in members]
    if (
        len(sizes) > MOST_FILES
        or sum(sizes) > MOST_BYTES
        or max(sizes, default=0) > MOST_FILE_BYTES
    ):
        raise BadInput(f"{path} unpacks to more than any bug report holds; ask for it again")
    # Somebody may have unpacked it, looked, and zipped the folder again.
    named = {member.filename.replace("\\", "/"): member for member in members}
    journals = [name for name in named if PurePosixPath(name).name == home.JOURNAL]
    if not journals:
        raise BadInput(f"{path} holds no journal, so no run had begun; read its about.txt")
    top = min(journals, key=len).removesuffix(home.JOURNAL)
    inside = {name[len(top) :]: member for name, member in named.items() if name.startswith(top)}
    ours = {n: each for n, each in inside.items() if _OURS.fullmatch(n) and not _DEVICES.search(n)}
    # Other methods unpack all of a block at once, however large its header says that it is.
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in ours.values()):
        raise BadInput(f"{path} is packed in an unusual way; unpack it, and name its folder")
    return ours
