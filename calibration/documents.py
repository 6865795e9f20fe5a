"""Versioned JSON files, each checked against a schema."""

import json
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from calibration import disk

SchemaT = TypeVar("SchemaT")


class Corrupt(Exception):
    """The message says which field is wrong, and how."""


class _Versioned(msgspec.Struct):
    version: float


def load(path: Path, schema: type[SchemaT]) -> SchemaT:
    """Raises `OSError` or `Corrupt`."""
    data = disk.patiently(path.read_bytes)
    try:
        # Unlike msgspec's parser, this one takes the encodings that Notepad saves.
        return msgspec.convert(json.loads(data), schema)
    except (ValueError, msgspec.ValidationError, RecursionError) as error:
        raise Corrupt(f"{error!s:.200}".replace("`", "")) from error


def is_later(path: Path, version: int) -> bool:
    """Whether a later release wrote this file, whose other fields may then hold anything."""
    with suppress(OSError, Corrupt):
        return load(path, _Versioned).version > version
    return False


def encode(document: msgspec.Struct) -> bytes:
    return json.dumps(msgspec.to_builtins(document, enc_hook=lambda n: n.item())).encode()
