"""Connects to an X display with the cookie that any other program would use."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Any

from Xlib import error, xauth
from Xlib.display import Display

from bot.desktop.x11 import servers
from bot.errors import CouldNot

ANY_ADDRESS = 0xFFFF
COOKIE = b"MIT-MAGIC-COOKIE-1"


def variables(overrides: Mapping[str, str]) -> dict[str, str]:
    """DISPLAY and XAUTHORITY: these, or else this process's."""
    authority = os.environ.get("XAUTHORITY") or str(Path.home() / ".Xauthority")
    # Xlib insists on a file, even an empty one.
    found = authority if os.access(authority, os.R_OK) else os.devnull
    return {"DISPLAY": os.environ.get("DISPLAY", ""), "XAUTHORITY": found, **overrides}


@contextmanager
def leading_to(environment: Mapping[str, str]) -> Iterator[None]:
    """The libraries take their display and its cookie from the environment alone."""
    xauth.Xauthority.get_best_auth = _best_cookie
    with servers.environment(environment), redirect_stdout(None):  # Xlib prints warnings
        yield


def connect(environment: Mapping[str, str]) -> Any:
    try:
        with leading_to(environment):
            return Display()
    except error.DisplayConnectionError as refusal:
        if isinstance(refusal.__context__, OSError):  # no server is there
            raise
        words = str(refusal.msg).strip()
        raise CouldNot(
            f"the display {environment['DISPLAY']} does not admit this program ({words})",
            "set XAUTHORITY to what `echo $XAUTHORITY` prints in a terminal on that desktop, and "
            "run Charlatan as the user who is logged in there",
        ) from None


def _best_cookie(
    file: Any, family: int, address: str | bytes, display: int, types: Sequence[bytes] = (COOKIE,)
) -> tuple[bytes, bytes]:
    """Xlib wants an exact match. Like libX11, this takes any address, and no display number."""
    host = family, address.encode("latin-1") if isinstance(address, str) else address
    for its_family, its_address, number, scheme, cookie in file.entries:
        is_for_host = its_family == ANY_ADDRESS or (its_family, its_address) == host
        if is_for_host and number in (b"", b"%d" % display) and scheme in types:
            return scheme, cookie
    raise error.XNoAuthError((family, address, display))
