"""Our own SHENZHEN I/O glyphs, made by scripts/make_shenzhen_templates.py.

Each PNG holds one label's square looks side by side.
"""

from functools import cache
from importlib import resources

import cv2
import numpy as np

from templates.matching import Glyphs, Pixels

LABELS = (*"123456789", "rD", "gD", "bD", "FL")
"""A number has one shape in all three suits."""


@cache
def glyphs() -> Glyphs:
    return {label: _looks(label) for label in LABELS}


def _looks(label: str) -> list[Pixels]:
    png = resources.files(__name__).joinpath(f"{label}.png").read_bytes()
    sheet = np.asarray(cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_GRAYSCALE), np.uint8)
    return [look.copy() for look in np.hsplit(sheet, sheet.shape[1] // sheet.shape[0])]
