"""Build the Windows download, with a Python for Windows that has this project installed.

    python -m pip install . pyinstaller
    python scripts/windows/build.py [FOLDER]

It leaves the folder Charlatan and its zip in FOLDER, or else in dist.
"""

import ast
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PYTHON = Path(sys.base_prefix)
MOST_BYTES = 80_000_000
TK_OWNER = b"Scriptics"
"""One of the copyright holders that the licence of Tcl and Tk names."""
LICENCE = re.compile(r"licen[cs]e|copying|notice|lgpl", re.IGNORECASE)


def freeze(out: Path) -> set[str]:
    """Run PyInstaller, and return the top-level modules that it packed into the programs."""
    with tempfile.TemporaryDirectory() as work:
        arguments = ["--noconfirm", "--log-level=WARN", f"--distpath={out}", f"--workpath={work}"]
        spec = HERE / "charlatan.spec"
        subprocess.check_call([sys.executable, "-m", "PyInstaller", *arguments, spec])
        _, modules = ast.literal_eval(Path(work, spec.stem, "PYZ-00.toc").read_text("utf-8"))
    return {name.partition(".")[0] for name, *_ in modules}


def licences(modules: set[str], folder: Path) -> Iterator[tuple[str, list[Path]]]:
    """Each thing in the download, and the files that hold its licence."""
    yield "Charlatan", [ROOT / "LICENSE", ROOT / "docs/credits.md"]
    yield "word lists", [ROOT / "solver/wordle/data/NOTICE.txt"]
    yield "Python", list(PYTHON.glob("LICENSE*.txt"))
    # Tk 9 keeps its files inside its DLL. The licence file of python.org's Python has Tk's too.
    terms = [*folder.glob("_internal/**/license.terms"), *PYTHON.glob("LICENSE*.txt")]
    yield "Tcl and Tk", [file for file in terms if TK_OWNER in file.read_bytes()][:1]
    owners = metadata.packages_distributions()
    unpacked = {path.name for path in (folder / "_internal").iterdir()}  # OpenCV is only there
    names = {name for module in modules | unpacked for name in owners.get(module, ())}
    for name in sorted({*names, "pyinstaller"} - {"charlatan-bot"}):
        files = [file for file in metadata.files(name) or () if LICENCE.match(file.name)]
        yield name, [Path(file.locate()) for file in files if file.suffix not in (".py", ".pyc")]


def main(out: Path) -> None:
    if sys.platform != "win32":
        sys.exit("PyInstaller builds for the system that it runs on. Use Windows, or Wine.")
    folder = out / "Charlatan"
    for name, files in licences(freeze(out), folder):
        if not files:
            sys.exit(f"No licence was found for {name}, so it may not be shipped.")
        text = b"\n\n".join(dict.fromkeys(file.read_bytes() for file in files))
        (folder / "licences").mkdir(exist_ok=True)
        (folder / "licences" / f"{name}.txt").write_bytes(text)
    shutil.copy(HERE / "README.txt", folder)
    # Wine needs Microsoft's C runtime beside the programs. Windows has its own, and ignores this.
    for runtime in PYTHON.glob("ucrtbase.dll"):
        shutil.copy(runtime, folder)
    name = f"Charlatan-{metadata.version('charlatan-bot')}-windows"
    archive = Path(shutil.make_archive(str(out / name), "zip", out, folder.name))
    size = archive.stat().st_size
    print(f"{archive}: {size / 1e6:.1f} MB")
    if size >= MOST_BYTES:
        sys.exit(f"That is over the limit of {MOST_BYTES / 1e6:.0f} MB.")


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else ROOT / "dist").resolve())
