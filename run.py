"""Run Charlatan from this folder, on a machine that has only Python 3.11 or later.

    python run.py demo     any Charlatan command
    python run.py test     the tests; further arguments go to pytest

The first run installs what is needed into .venv, beside this file, and nowhere else.
"""

import hashlib
import importlib.util
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extra: str) -> None:
    """Install the project, unless it stands installed from this folder and these requirements."""
    wanted = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / f"installed{extra}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    what = "Charlatan's test tools" if extra else "Charlatan"
    print(f"Installing {what} in {VENV}. This takes a minute, once.", file=sys.stderr)
    # Debian and Ubuntu leave ensurepip out of Python, but a pip outside can fill the environment.
    own_pip = importlib.util.find_spec("ensurepip") is not None
    if not (own_pip or importlib.util.find_spec("pip")):
        sys.exit("This Python has no pip. On Debian or Ubuntu: sudo apt install python3-venv")
    try:
        # A copy of uv's, mise's or Homebrew's Python cannot find its library, so it is linked.
        has_worked = PYTHON.exists() and any(VENV.glob("installed*"))
        venv.create(VENV, with_pip=own_pip, symlinks=os.name != "nt", clear=not has_worked)
    except PermissionError:
        # Windows cannot replace a python.exe that is running, and one that runs will do.
        if not PYTHON.exists():
            raise
    pip = [PYTHON, "-m", "pip"] if own_pip else [sys.executable, "-m", "pip", "--python", PYTHON]
    # An older system has wheels only of an older OpenCV, and pip would rather compile the newest.
    flags = ["--quiet", "--disable-pip-version-check", "--prefer-binary"]
    arguments = ["install", *flags, "--editable", f".{extra}"]
    if subprocess.call([*pip, *arguments], cwd=ROOT, stdout=sys.stderr):
        sys.exit(
            "The installation failed, as pip explains above. If a file is in use, close any "
            "running Charlatan. Then try again."
        )
    stamp.write_text(wanted)


def hand_over(*arguments: str) -> None:
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no true exec. Ctrl-C reaches the child too, which must have time to let go.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - nothing has checked it yet
        sys.exit("Charlatan needs Python 3.11 or later. Install it from python.org.")
    testing = arguments[:1] == ["test"]
    try:
        install("[dev]" if testing else "")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Cannot set up {VENV} ({error}). Move this folder to where you can write.")
    except KeyboardInterrupt:
        sys.exit(130)
    if testing:
        os.chdir(ROOT)
        hand_over("-m", "pytest", *arguments[1:])
    else:
        hand_over("-P", "-m", "bot", *arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
