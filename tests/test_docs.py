import doctest
import re
from pathlib import Path

import pytest

from tests.loop.stage import NEARLY_WON
from tests.screenshots import saved

ROOT = Path(__file__).parents[1]


def test_the_library_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saved("molek", tmp_path / "screenshot.png", NEARLY_WON["molek"])
    saved("molek", tmp_path / "deal.png")
    failed, tried = doctest.testfile(str(ROOT / "docs/library.md"), module_relative=False)
    assert tried > failed == 0


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))])
def test_links_lead_somewhere(page):
    for file, heading in re.findall(r"]\(([^)#:]*)#?([^):]*)\)", page.read_text("utf-8")):
        target = page.parent / (file or page.name)
        assert target.is_file()
        if heading:
            assert f"# {heading.replace('-', ' ')}\n" in target.read_text("utf-8").lower()
