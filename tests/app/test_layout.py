import sys

import pytest


@pytest.mark.parametrize("screen", ["1366 768", "1366 768 -dpi 144"], indirect=True)
def test_no_caption_is_clipped_on_any_page(screen, request):
    tour = screen.start(sys.executable, "-m", "tests.app.tour", request.node.callspec.id)
    assert tour.wait_for("end")["unseen"] == [], "give each page a step in tour.py"
    assert {each["name"]: each["clipped"] for each in tour.all("state") if each["clipped"]} == {}
