"""Pictures as people save them, in; PNG, out."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageGrab, ImageOps, UnidentifiedImageError

from calibration import disk
from solver.errors import BadInput
from templates.pixels import MOST_PIXELS, Pixels

MOST_BYTES = 500_000_000
FORMATS = ("PNG", "JPEG", "BMP", "DIB", "WEBP", "GIF", "TIFF", "AVIF")
SUFFIXES = {".png", ".jpg", ".jpeg", ".jfif", ".bmp", ".webp", ".gif", ".tif", ".tiff", ".avif"}
UNREAD_SUFFIXES = {".heic", ".heif", ".hif", ".jxl", ".jxr"}
"""Pictures that are refused by name, so that a folder's are not passed over in silence."""
CLIPBOARD = "the clipboard"

_HEIC = re.compile(rb"....ftyp(....)*?(he[iv][cxms])", re.DOTALL)
_OUT_OF_MEMORY = re.compile(r"memory|alloc|unknown C\+\+ exception", re.IGNORECASE)


def load(path: Path) -> Pixels:
    """The picture in 8-bit BGR, upright, whatever the file's name says it is."""
    with within_memory(path):
        return _load(path)


def from_clipboard() -> Pixels:
    """The picture that was last copied, or the first picture among the files that were."""
    with within_memory(CLIPBOARD):
        try:
            copied = ImageGrab.grabclipboard()
            if isinstance(copied, Image.Image):
                return _pixels(copied, CLIPBOARD)
        except NotImplementedError:
            raise BadInput(
                "reading the clipboard on Linux needs a desktop with xclip, or on Wayland with "
                "wl-clipboard; install that, or save the picture and give its name"
            ) from None
        except Image.DecompressionBombError:
            raise _too_large(CLIPBOARD) from None
        except OSError:  # what the system's tool, or Pillow, makes of a clipboard full of text
            copied = None
    if pictures := [path for path in map(Path, copied or ()) if _is_picture(path)]:
        return load(pictures[0])
    raise BadInput("the clipboard holds no picture; copy a screenshot first")


@contextmanager
def within_memory(name: Path | str) -> Iterator[None]:
    """Refuses a picture by name if loading or reading it runs out of memory."""
    try:
        yield
    except (MemoryError, cv2.error) as error:
        if isinstance(error, cv2.error) and not _OUT_OF_MEMORY.search(str(error)):
            raise
        raise BadInput(
            f"{name} is too big for the memory that is free; crop it to the game, or close "
            "other programs"
        ) from None


def _too_large(name: Path | str) -> BadInput:
    return BadInput(
        f"{name} is over the limit of {MOST_PIXELS // 10**6} megapixels and "
        f"{MOST_BYTES // 10**6} MB; crop it to the game"
    )


def _load(path: Path) -> Pixels:
    try:
        if (size := path.stat().st_size) == 0:
            raise BadInput(f"{path} is empty; save the screenshot again")
        if size > MOST_BYTES:
            raise _too_large(path)
        with warnings.catch_warnings(action="ignore"), _open(path) as image:
            return _pixels(image, path)
    except BadInput:
        raise
    except Image.DecompressionBombError:
        raise _too_large(path) from None
    except UnidentifiedImageError:
        if _is_heic(path):
            raise BadInput(
                f"{path} is a HEIC picture, which cannot be read; export it as PNG or JPEG"
            ) from None
        raise BadInput(
            f"{path} is not a picture in a known format; save it as PNG or JPEG"
        ) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        if isinstance(error, OSError) and (cause := error.strerror):
            cure = disk.cure(error, "check the name")
            raise BadInput(f"cannot open {path}: {cause}; {cure}") from None
        if _OUT_OF_MEMORY.search(str(error)):  # as Pillow's decoders report it
            raise MemoryError from error
        raise BadInput(f"{path} is cut off or damaged; save the screenshot again") from None


def _open(path: Path) -> Image.Image:
    return disk.patiently(lambda: Image.open(path, formats=FORMATS))


def _pixels(image: Image.Image, name: Path | str) -> Pixels:
    if image.width * image.height > MOST_PIXELS:  # only the header has been read
        raise _too_large(name)
    ImageOps.exif_transpose(image, in_place=True)
    return np.asarray(cv2.cvtColor(_rgb(image), cv2.COLOR_RGB2BGR), np.uint8)


def _rgb(image: Image.Image) -> Pixels:
    if image.mode.startswith("I"):  # Pillow would clip 16-bit grey, not scale it
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if not image.has_transparency_data:
        return np.asarray(image if image.mode == "RGB" else image.convert("RGB"))
    image = image.convert("RGBA")
    pixels = np.asarray(image)
    clear = pixels[..., 3] == 0
    if clear.all():  # some capture tools leave the channel at zero
        return np.asarray(image.convert("RGB"))
    # One flat backdrop, so that nothing hidden under the transparency comes to light.
    backdrop = np.median(pixels[clear][::97, :3], axis=0) if clear.any() else (0, 0, 0)
    flat = Image.new("RGB", image.size, tuple(map(int, backdrop)))
    flat.paste(image, mask=image)
    return np.asarray(flat)


def in_folder(folder: Path) -> list[Path]:
    """A folder's pictures, by suffix or by content, in the order a file manager shows them."""
    try:
        files = [path for path in folder.iterdir() if path.is_file() and path.name[0] != "."]
    except OSError as error:
        raise BadInput(f"cannot open {folder}: {error.strerror}") from None
    suffixes = SUFFIXES | UNREAD_SUFFIXES
    pictures = [path for path in files if path.suffix.lower() in suffixes or _is_picture(path)]
    return sorted(pictures, key=lambda path: _natural(path.name.casefold()))


def _natural(name: str) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(20), name)


def _is_picture(path: Path) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=FORMATS):
            return True
    except (OSError, ValueError, RuntimeError, Image.DecompressionBombError):
        return _is_heic(path)


def _is_heic(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return bool(_HEIC.match(file.read(64)))
    return False


def png(image: Pixels) -> bytes:
    # Bytes, because OpenCV cannot open a non-ASCII path on Windows.
    return cv2.imencode(".png", image, [cv2.IMWRITE_PNG_COMPRESSION, 3])[1].tobytes()


def save(image: Pixels, path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        disk.patiently(lambda: path.write_bytes(png(image)))
    except OSError as error:
        cure = disk.cure(error, "choose another folder")
        raise BadInput(f"cannot write {path}: {error.strerror}; {cure}") from None
