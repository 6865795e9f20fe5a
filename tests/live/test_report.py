"""The report's timeline, in a real browser."""

import base64
import hashlib
import html
import json
import os
import re
import shutil
import subprocess

import numpy as np
import pytest

from bot.runs import recording, report
from templates.pixels import from_png
from tests.conftest import require
from tests.live.desk import BROWSER_FLAGS, PATIENCE
from tests.loop.test_recording import pictures, stopped

HOSTILE = "</script><img src=x onerror=alert(1)>"
VISITOR = """
const seen = [], settle = () => new Promise(done => setTimeout(done, 500));
const key = key => dispatchEvent(new KeyboardEvent("keydown", {key}));
(async () => {
  const back = () => key("ArrowLeft");
  let text = "";
  for (const act of [() => {}, back, back, () => byId("on").click()]) {
    await settle(); act(); await settle();
    seen.push([byId("place").textContent, byId("after").toDataURL()]);
    text += document.body.innerText;
  }
  document.title = JSON.stringify({seen, text});
})();
"""


def test_it_steps_by_key_and_click_and_draws_each_picture_as_it_was(tmp_path):
    require(shutil.which("chromium"), "Chromium")
    run = stopped(moves=4)
    index = recording.folders(run)[-1] / recording.INDEX
    index.write_text(index.read_text().replace('"words": "', f'"words": "{HOSTILE}'))
    page = report.write(run, pytest.fail)
    # The page's own policy stays in force, and allows our visitor as well.
    digest = base64.b64encode(hashlib.sha256(VISITOR.encode()).digest()).decode()
    text = page.read_text().replace("script-src ", f"script-src 'sha256-{digest}' ")
    page.write_text(f"{text}<script>{VISITOR}</script>")
    flags = [*BROWSER_FLAGS, "--headless", "--virtual-time-budget=20000", "--dump-dom"]
    flags += ["--no-sandbox"] * (os.geteuid() == 0) + [f"--user-data-dir={tmp_path / 'browser'}"]
    shown = subprocess.run(
        ["chromium", *flags, page.as_uri()],
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        check=True,
    )
    found = json.loads(html.unescape(re.search("<title>(.*?)</title>", shown.stdout)[1]))
    kept = [image for _, image in pictures(run)]
    numbers = [int(place.split()[1]) for place, _ in found["seen"]]
    assert [len(kept) - number for number in numbers] == [1, 2, 3, 2]
    for number, (_, source) in zip(numbers, found["seen"], strict=True):
        assert np.array_equal(from_png(base64.b64decode(source.partition(",")[2])), kept[number])
    assert f"chose: {HOSTILE}" in found["text"]
    assert "Expected: " in found["text"]
