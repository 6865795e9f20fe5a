"""Text as people save it, in; text that cannot command a terminal, out."""

import codecs
import sys
import unicodedata
from pathlib import Path

from solver.errors import BadInput

MOST_BYTES = 50_000_000
_MARKED_ENCODINGS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def load(path: Path) -> str:
    """A file's text, or standard input's for `-`, with plain newlines and no byte order mark."""
    try:
        if str(path) == "-":
            data = sys.stdin.buffer.read(MOST_BYTES + 1)
        else:
            with path.open("rb") as file:
                data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise BadInput(f"cannot open {path}: {error.strerror}; check the name") from None
    if len(data) > MOST_BYTES:
        raise BadInput(f"{path} is over the limit of {MOST_BYTES // 10**6} MB; split it")
    text = _decode(data)
    if "\0" in text:
        raise BadInput(f"{path} is not a text file; save it as plain text")
    if not (text := text.replace("\ufeff", "").replace("\x1a", "")).strip():
        raise BadInput(f"{path} is empty; check that it was saved")
    return "\n".join(text.splitlines())


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKED_ENCODINGS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    # Unmarked UTF-16 of Latin text has a zero for nearly every other byte.
    for high_bytes, encoding in ((data[1::2], "utf-16-le"), (data[::2], "utf-16-be")):
        if high_bytes.count(0) > 0.6 * len(high_bytes) > 0:
            return data.decode(encoding, errors="replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def printable(text: str) -> str:
    """Spell out control characters, so that a file name cannot move the cursor or hide text."""
    return "".join(
        ascii(char)[1:-1] if char != "\n" and unicodedata.category(char) in _UNSAFE else char
        for char in text
    )


_UNSAFE = {"Cc", "Cf", "Cs"}
