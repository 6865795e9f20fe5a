"""Text as people save it, in; text that cannot command a terminal, out."""

import codecs
import sys
import unicodedata
from pathlib import Path

from calibration import disk
from solver.errors import BadInput

MOST_BYTES = 50_000_000
ENCODINGS = [
    *("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"),
    *("cp1252", "cp1250", "cp932", "gb18030", "cp949"),
]
"""What editors save. A few lines of cards or words are too little to choose among them all."""


def load(path: Path) -> str:
    """A file's text, or standard input's for `-`, with plain newlines and no byte order mark."""
    try:
        if str(path) == "-":
            require_standard_input()
            data = sys.stdin.buffer.read(MOST_BYTES + 1)
        else:
            with disk.patiently(lambda: path.open("rb")) as file:
                data = file.read(MOST_BYTES + 1)
    except OSError as error:
        cure = disk.cure(error, "check the name")
        raise BadInput(f"cannot open {path}: {error.strerror}; {cure}") from None
    if len(data) > MOST_BYTES:
        raise BadInput(f"{path} is over the limit of {MOST_BYTES // 10**6} MB; split it")
    import chardet

    # Notepad puts this mark even before text that was pasted in from another encoding.
    data = data.removeprefix(codecs.BOM_UTF8)
    encoding = chardet.detect(data, max_bytes=MOST_BYTES, include_encodings=ENCODINGS)["encoding"]
    if encoding is None or "\0" in (text := data.decode(encoding, "replace")):
        raise BadInput(f"{path} is not a text file in a known encoding; save it as UTF-8 text")
    if not text.strip():
        raise BadInput(f"{path} is empty; check that it was saved")
    return "\n".join(text.splitlines())


def require_standard_input() -> None:
    if sys.stdin is None:
        raise BadInput("standard input is closed; give the position or a file's name instead")


def printable(text: str) -> str:
    """Spell out control characters, so that a file name cannot move the cursor or hide text."""
    return "".join(
        ascii(char)[1:-1] if char != "\n" and unicodedata.category(char) in _UNSAFE else char
        for char in text
    )


_UNSAFE = {"Cc", "Cf", "Cs"}
