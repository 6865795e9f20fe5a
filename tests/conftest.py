import os
from pathlib import Path

import pytest
from hypothesis import settings

# As the command does. With a test on each core, further threads only spin.
for library in ("OPENCV_FOR_THREADS_NUM", "OPENBLAS_NUM_THREADS"):
    os.environ.setdefault(library, "1")

SHARED = Path(__file__).parents[2] / "shared"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


def require(present, what):
    """Skip for want of something outside the project; in CI, fail."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


@pytest.fixture(scope="session")
def shared():
    require(SHARED.is_dir(), "the test material in ../shared")
    return SHARED


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("CHARLATAN_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
