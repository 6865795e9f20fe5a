"""HTML pages that are one file each, and need no network."""

import base64
import html
import os
import re
import webbrowser
from collections.abc import Iterable
from hashlib import sha256
from importlib import resources
from pathlib import Path
from string import Template

import cv2

from bot.errors import CouldNot
from bot.files import home
from bot.files.texts import printable
from calibration import disk
from solver.errors import BadInput
from templates.pixels import Pixels

STORED_SUFFIXES = (".jsonl", ".json", ".png")
WIDEST = 1600
"""Pixels of a picture in a page. The files that it was made from keep their own size."""


def text(value: object) -> str:
    return html.escape(printable(str(value)))


def source_of(picture: Pixels) -> str:
    """For the `src` of an image."""
    zoom = min(WIDEST / max(picture.shape[:2]), 1)
    size = (max(round(side * zoom), 1) for side in picture.shape[1::-1])
    small = cv2.resize(picture, tuple(size), interpolation=cv2.INTER_AREA)
    jpeg = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, 88])[1].tobytes()
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"


def page(title: str, body: str) -> str:
    """`title` is plain text, and `body` is HTML."""
    template = resources.files(__package__).joinpath("page.html").read_text("utf-8")
    scripts = re.findall("<script>(.*?)</script>", body, re.DOTALL)
    digests = (base64.b64encode(sha256(each.encode()).digest()).decode() for each in scripts)
    allowed = " ".join(f"'sha256-{each}'" for each in digests) or "'none'"
    return Template(template).substitute(title=text(title), body=body, scripts=allowed)


def check_target(target: Path, flag: str, sources: Iterable[Path] = ()) -> None:
    """Raises `BadInput` if this is one of the sources or of Charlatan's files, by whatever name."""
    place = Path(os.path.realpath(target))
    ours = (home.profiles(), home.runs(), home.options())
    is_ours = any(place.is_relative_to(each.resolve()) for each in ours)
    is_ours |= (place.parent / home.JOURNAL).exists()
    is_source = place.exists() and any(each.exists() and place.samefile(each) for each in sources)
    if is_source or (is_ours and place.suffix.lower() in STORED_SUFFIXES):
        raise BadInput(f"{target} would replace a file that must be kept; give {flag} another name")


def write(target: Path, content: bytes, flag: str = "") -> None:
    """Any file that the user has asked for. `flag` is the option that names it, if one does."""
    try:
        disk.write_whole({target: content})  # so that a full disk spares the last one
    except OSError as error:
        cure = disk.cure(error, "choose another place" + f" with {flag}" * bool(flag))
        raise CouldNot(f"cannot write {target}: {error.strerror}", cure) from None


def show(page: Path) -> bool:
    """Open a page in the user's browser, and say whether one started."""
    return webbrowser.open(page.resolve().as_uri())
