"""What `predict` does with files, using a network that finds one object in every picture."""

import io
import json
import os
import struct
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image

import slimlab
from slimlab.api import predicting
from slimlab.core.output_record import RECORD_NAME
from slimlab.inference.metadata import Metadata
from tests.helpers import cli, new_model, put, textured


@pytest.fixture(autouse=True)
def one_box_network(monkeypatch, tmp_path):
    def session(_images):
        return np.float32([[[20, 20, 44, 44]]]), np.float32([[[0.9, 0.0]]])

    session.metadata = Metadata.of(new_model(name="yolov4-tiny", width=0.1).card)
    monkeypatch.setattr(predicting, "open_model", lambda *_: (session, None, None))
    monkeypatch.chdir(tmp_path)


def predict(*arguments):
    return cli("predict", "model.onnx", "in", "-o", "out", *arguments)


def written():
    return json.loads(Path("out/detections.json").read_text())


def film(path, frames=5):
    path.parent.mkdir(exist_ok=True)
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), 10, (320, 240))
    for number in range(frames):
        writer.write(textured(number))
    writer.release()
    return path


def matroska(times_ms, duration_ms):
    def element(tag, *parts):
        body = b"".join(part.to_bytes(4) if isinstance(part, int) else part for part in parts)
        return bytes.fromhex(tag) + (len(body) | 1 << 56).to_bytes(8) + body

    jpeg = io.BytesIO()
    Image.new("RGB", (96, 64)).save(jpeg, "JPEG")
    info = element("1549A966", element("2AD7B1", 10**6), element("4489", struct.pack(">d", duration_ms)))
    numbers = [element(tag, 1) for tag in ("D7", "73C5", "83")]
    picture = element("E0", element("B0", 96), element("BA", 64))
    track = element("AE", *numbers, element("86", b"V_MJPEG"), element("23E383", 40 * 10**6), picture)
    blocks = [element("A3", struct.pack(">BhB", 0x81, ms, 0x80), jpeg.getvalue()) for ms in times_ms]
    cluster = element("1F43B675", element("E7", 0), *blocks)
    header = element("1A45DFA3", element("4282", b"matroska"))
    return header + element("18538067", info, element("1654AE6B", track), cluster)


def test_every_file_is_used_or_passed_over_with_its_reason():
    put(Path("in/a.jpg"), textured(0))
    put(Path("in/.git/b.jpg"), textured(0))
    put(Path("in/.DS_Store"), "")
    for number in range(5):
        put(Path(f"in/labels/{number}.txt"), "")
    Path("in/circle").symlink_to(".")
    outcome = predict()
    assert outcome.exit_code == 0
    reasons = {entry["file"]: entry["reason"] for entry in written()["passed_over"]}
    assert set(reasons) == {".git/", ".DS_Store", "circle/", *(f"labels/{number}.txt" for number in range(5))}
    assert f"5 ({reasons['labels/0.txt']}): labels/0.txt, labels/1.txt, labels/2.txt and 2" in outcome.stderr

    put(Path("in/broken.heic"), "no photo")
    assert predict().exit_code == 2
    assert {"file": "broken.heic", "reason": "could not be read"} in written()["passed_over"]


def test_a_photo_put_among_earlier_predictions_is_used_and_they_are_not():
    slimlab.predict("model.onnx", put(Path("other/a.jpg"), textured(0)), "in/earlier")
    put(Path("in/earlier/mine.jpg"), textured(1))
    result = slimlab.predict("model.onnx", "in", "out")
    assert [image.file for image in result.images] == ["earlier/mine.jpg"]
    assert {one.file: one.reason for one in result.passed_over}["earlier/a.jpg"] == "files that slimlab wrote"


def test_frames_are_not_added_to_the_count():
    film(Path("in/walk.mp4"))
    assert slimlab.predict("model.onnx", "in", "out").totals() == {}
    put(Path("in/a.jpg"), textured(0))
    outcome = predict()
    assert "green: 1\n" in outcome.stdout
    assert "green per frame: 1.0 on average, 1 at most" in outcome.stdout
    assert written()["totals"] == {"green": 1, "red": 0}
    assert [(video["frames"], video["max_per_frame"]["green"]) for video in written()["videos"]] == [(5, 1)]


@pytest.mark.parametrize("duration_ms", [2000, 9000], ids=["slowing", "with a held last frame"])
def test_a_video_of_varying_rate_is_cut_off_only_if_it_is(duration_ms):
    content = matroska([*range(0, 400, 40), *range(400, 2000, 160)], duration_ms)
    half = content[: len(content) // 2]
    for stored, is_whole in [(content, True), (half, False), (half.ljust(len(content), b"\0"), False)]:
        Path("walk.mkv").write_bytes(stored)
        result = slimlab.predict("model.onnx", "walk.mkv", "out", pictures=False)
        assert (len(result.images) == 20, not result.unreadable) == (is_whole, is_whole)


def test_a_cut_off_avi_is_reported():
    path = film(Path("in/walk.avi"), frames=30)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 3 // 4])
    assert "of its 30 frames" in predict().stderr


def test_odd_sizes_and_names_are_done():
    latin = os.fsdecode(b"caf\xe9")
    put(Path("in/long.png"), np.zeros((2, 70_000, 3), np.uint8))
    for ending in "ab":
        put(Path("in", "n" * 247 + f"{ending}.png"), textured(0))
    put(Path("in", latin, f"{latin}.jpg"), textured(0))
    film(Path("in/walk.mp4")).rename(Path("in", latin, f"{latin}.mp4"))
    assert predict().exit_code == 0
    assert len(written()["images"]) == 4 + 5
    assert len([*Path("out").rglob("*.jpg"), *Path("out").rglob("*.mp4")]) == 5


def test_boxes_and_counts_are_written_though_the_copies_cannot_be():
    put(Path("in/a.jpg"), textured(0))
    film(Path("in/part/walk.mp4"))
    Path("out/a.jpg").mkdir(parents=True)
    put(Path("out/part"), "mine")
    outcome = predict()
    assert (outcome.exit_code, "2 of the annotated copies" in outcome.stderr) == (2, True)
    assert len(Path("out/counts.csv").read_text().splitlines()) == 1 + 1 + 5


def test_a_users_photo_among_the_predictions_needs_force_and_a_source_is_never_replaced():
    source = put(Path("in/a.jpg"), textured(0))
    assert [predict().exit_code, predict("--confidence", "0.95").exit_code] == [0, 0]
    mine = put(Path("out/a.jpg"), textured(1)).read_bytes()
    assert (predict().exit_code, Path("out/a.jpg").read_bytes()) == (2, mine)
    assert predict("--no-pictures").exit_code == predict("--force").exit_code == 0
    assert Path("out/a.jpg").read_bytes() != mine

    before = source.read_bytes()
    Path("out/a.jpg").unlink()
    Path("out/a.jpg").symlink_to(source.resolve())
    assert (predict("--force").exit_code, source.read_bytes()) == (2, before)


def test_predictions_without_a_record_can_be_made_again():
    put(Path("in/a.jpg"), textured(0))
    predict()
    Path("out", RECORD_NAME).unlink()
    put(Path("in/b.jpg"), textured(1))
    assert predict().exit_code == 0
    assert len(written()["images"]) == 2
