"""Where profiles, runs and caches are kept."""

import os
from pathlib import Path

import platformdirs

JOURNAL = "journal.jsonl"
"""The file that makes a folder a run's."""


def home() -> Path:
    chosen = os.environ.get("CHARLATAN_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("charlatan", False)


def profiles() -> Path:
    return home() / "profiles"


def runs() -> Path:
    return home() / "runs"


def cache() -> Path:
    return home() / "cache"


def options() -> Path:
    return home() / "app.json"
