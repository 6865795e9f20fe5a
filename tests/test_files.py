"""Pictures and text as people save them."""

import io
import struct
import zlib
from contextlib import suppress

import cv2
import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image, ImageGrab

from bot import api
from bot.files import images, texts
from solver.errors import BadInput
from tests.loop.stage import GAMES
from tests.screenshots import DEALS, screenshot


def by_pillow(form, change=lambda image: image, **options):
    def encode(pixels):
        file = io.BytesIO()
        change(Image.fromarray(pixels[..., ::-1])).save(file, form, **options)
        return file.getvalue()

    return encode


def turned_upright_by_exif():
    exif = Image.Exif()
    exif[0x0112] = 6
    return by_pillow("JPEG", lambda image: image.rotate(90, expand=True), quality=90, exif=exif)


def with_alpha(alpha):
    return by_pillow("PNG", lambda image: Image.merge("RGBA", [*image.split(), alpha(image.size)]))


SAVINGS = {
    "BMP": by_pillow("BMP"),
    "WebP": by_pillow("WEBP", quality=90),
    "AVIF": by_pillow("AVIF", quality=90, speed=10),
    "JPEG": by_pillow("JPEG", progressive=True),
    "rotated": turned_upright_by_exif(),
    "palette": by_pillow("PNG", lambda image: image.quantize()),
    "opaque": with_alpha(lambda size: Image.new("L", size, 255)),
    "alpha left at zero": with_alpha(lambda size: Image.new("L", size, 0)),
    "16-bit": lambda pixels: cv2.imencode(".png", pixels.astype(np.uint16) * 257)[1].tobytes(),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("game", GAMES)
def test_a_picture_reads_the_same_however_it_was_saved_or_named(tmp_path, game, saving):
    path = tmp_path / "Снимок экрана (1).jpg"
    path.write_bytes(SAVINGS[saving](screenshot(game)))
    assert api.read_image(path, game).board == DEALS[game]


def test_16_bit_grey_is_scaled_rather_than_clipped(tmp_path):
    ramp = np.arange(256, dtype=np.uint16).reshape(16, 16)
    Image.fromarray(ramp * 257).save(tmp_path / "grey.png")
    assert np.array_equal(images.load(tmp_path / "grey.png")[..., 0], ramp)


def test_a_desktop_of_three_4k_monitors_is_read():
    desktop, game = np.full((2160, 3 * 3840, 3), 60, np.uint8), screenshot("molek")
    desktop[900 : 900 + game.shape[0], 9000 : 9000 + game.shape[1]] = game
    assert desktop[..., 0].size < images.MOST_PIXELS
    assert api.read_image(desktop).board == DEALS["molek"]


@pytest.mark.parametrize("side", [10_001, 100_000])
def test_a_huge_picture_is_refused_by_its_header_alone(tmp_path, side):
    data = images.png(np.zeros((1, 1, 3), np.uint8))
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    path = tmp_path / "huge.png"
    path.write_bytes(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])
    with pytest.raises(BadInput, match="over the limit"):
        images.load(path)


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(saving=st.sampled_from(["BMP", "WebP", "JPEG", "palette"]), rng=st.randoms())
def test_a_damaged_file_is_read_rightly_or_refused(tmp_path, saving, rng):
    data = bytearray(SAVINGS[saving](screenshot("molek")))
    start = rng.randrange(rng.choice((100, len(data))))
    data[start : start + rng.choice((8, len(data)))] = rng.randbytes(8)
    (tmp_path / "damaged").write_bytes(data)
    with suppress(BadInput, api.Unreadable):
        assert api.read_image(tmp_path / "damaged", "molek").board == DEALS["molek"]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_text_is_the_same_in_any_encoding(tmp_path, encoding, newline):
    text = "# Zoë's words\ncrane\n\nhappy"
    (tmp_path / "words").write_text(text, encoding, newline=newline)
    assert texts.load(tmp_path / "words") == text


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"\xef\xbb\xbf\r\n", "empty"), (b"PK\3\4\0\0\0\0sheet", "not a text"), (b"x" * 101, "limit")],
)
def test_what_is_no_usable_text_is_refused_by_name(tmp_path, monkeypatch, data, cause):
    monkeypatch.setattr(texts, "MOST_BYTES", 100)
    (tmp_path / "words").write_bytes(data)
    with pytest.raises(BadInput, match=f"words is .*{cause}"):
        texts.load(tmp_path / "words")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("crane=⬛🟨⬛⬛🟩", "utf-8"),
        ("crane=⬛🟨⬛⬛🟩", "utf-16-le"),
        ("6♠ 7♥ K♦", "utf-8"),
        ("“crane”, “happy”", "cp1252"),
        ("# 今日の配り\n#\u3000#\u3000TKDV06", "cp932"),
    ],
)
def test_a_few_characters_that_are_no_prose_still_decode(tmp_path, text, encoding):
    (tmp_path / "text").write_text(text, encoding)
    assert texts.load(tmp_path / "text") == text


def failing(error):
    def fail(*arguments):
        raise error

    return fail


def test_the_clipboard_may_hold_a_copied_file(tmp_path, monkeypatch):
    (tmp_path / "notes.txt").write_text("no picture")
    images.save(screenshot("molek"), tmp_path / "shot.png")
    monkeypatch.setattr(ImageGrab, "grabclipboard", lambda: sorted(map(str, tmp_path.iterdir())))
    assert np.array_equal(images.from_clipboard(), screenshot("molek"))


@pytest.mark.parametrize(
    ("grab", "cure"),
    [
        (lambda: None, "copy a screenshot"),
        (failing(ChildProcessError()), "copy a screenshot"),
        (failing(NotImplementedError()), "xclip"),
    ],
)
def test_a_clipboard_without_a_picture_names_the_cure(monkeypatch, grab, cure):
    monkeypatch.setattr(ImageGrab, "grabclipboard", grab)
    with pytest.raises(BadInput, match=cure):
        images.from_clipboard()


@pytest.mark.parametrize("error", [MemoryError(), cv2.error("(-4:Insufficient memory)")])
def test_a_picture_too_big_for_the_memory_is_refused_by_name(tmp_path, monkeypatch, error):
    images.save(screenshot("molek"), tmp_path / "big.png")
    monkeypatch.setattr(cv2, "cvtColor", failing(error))
    with pytest.raises(BadInput, match=r"big\.png is too big for the memory"):
        images.load(tmp_path / "big.png")


def test_other_faults_are_not_blamed_on_memory():
    with pytest.raises(cv2.error), images.within_memory("shot.png"):
        cv2.resize(np.zeros((0, 0), np.uint8), (1, 1))


def test_a_cut_off_or_damaged_avif_is_refused_by_name(tmp_path):
    data = SAVINGS["AVIF"](screenshot("wordle"))
    for damaged in (data[:40], data[: len(data) // 2], data[:300] + bytes(len(data) - 300)):
        (tmp_path / "shot").write_bytes(damaged)
        with pytest.raises(BadInput, match="shot is "):
            images.load(tmp_path / "shot")
