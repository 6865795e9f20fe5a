"""Pictures from the stand-in tables in ../shared, in the games' own art and in other looks."""

import importlib.util
import json
import sys
import tempfile
from functools import cache
from pathlib import Path
from unittest import mock

import cv2
import numpy as np
import pygame

from tests.conftest import SHARED


def loaded(name, path):
    spec = importlib.util.spec_from_file_location(name, path)
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@cache
def molek_table():
    return loaded("molek_table", SHARED / "molek" / "table.py")


def redrawn(look):
    """A copy of the MOLEK-SYNTEZ stand-in in a look: the name of one in ../shared, or a dict."""
    if isinstance(look, str):
        look = json.loads((SHARED / "molek" / "looks" / f"{look}.json").read_text())
    with tempfile.TemporaryDirectory() as folder, mock.patch.dict(sys.modules):
        path = Path(folder, "look.json")
        path.write_text(json.dumps(look))
        table = loaded("table", SHARED / "molek" / "table.py")
        with mock.patch.object(sys, "argv", ["redrawn.py", str(path)]):
            loaded("redrawn", SHARED / "molek" / "redrawn.py")
    return table


def quirks_for(table):
    """The habits in ../shared, for this copy of the MOLEK-SYNTEZ stand-in."""
    with mock.patch.dict(sys.modules, table=table):
        return loaded("quirks", SHARED / "molek" / "quirks.py")


def pixels(surface):
    rgb = np.frombuffer(pygame.image.tobytes(surface, "RGB"), np.uint8)
    return cv2.cvtColor(rgb.reshape(surface.height, surface.width, 3), cv2.COLOR_RGB2BGR)


def paint(scene, scale=1, table=None):
    return pixels((table or molek_table()).paint(scene, float(scale)))


def draw(board, scale=1, faces="glitch", pointer=None, table=None):
    table = table or molek_table()
    return paint(table.Table(board, faces).scene(1.0, pointer), scale, table)
