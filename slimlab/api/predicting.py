"""Finding objects in new photos and videos."""

from collections.abc import Iterator
from contextlib import nullcontext, suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from slimlab.api.annotated_copies import AnnotatedCopies
from slimlab.api.opening import open_model
from slimlab.api.prediction_folder import check_outputs, default_folder
from slimlab.api.predictions import CSV_NAME, JSON_NAME, Prediction, Predictions, counts_csv, detections_json
from slimlab.core.errors import InputError
from slimlab.core.outputs import Outputs
from slimlab.core.parallel import parallel_map
from slimlab.core.progress import Progress
from slimlab.data.bit_depth import fit_range
from slimlab.data.media import Media, find_media
from slimlab.data.photos import Photo
from slimlab.data.video import Video
from slimlab.inference.model_files import model_parts
from slimlab.inference.predictor import Predictor
from slimlab.report.fonts import font_notes

_UNREADABLE = "could not be read"


def predict(
    model: str | Path,
    source: str | Path,
    output: str | Path | None = None,
    *,
    confidence: float | None = None,
    runtime: str | None = None,
    pictures: bool = True,
    force: bool = False,
    progress: Progress | None = None,
) -> Predictions:
    """Finds and counts objects in photos and videos. Writes `detections.json` and `counts.csv`.

    Args:
        model: A checkpoint or an exported file.
        source: An image, a video or a folder of them.
        output: The folder to write. By default it is a new one, `predictions/<the source's name>`.
        confidence: The lowest score that counts, in place of the threshold that the model carries.
        runtime: Runs an exported file, like 'openvino'. By default it is the one of the file's format.
        pictures: Also writes a copy of each photo and video with its boxes drawn in.
        force: Allows replacing files in `output` that are not earlier predictions.
        progress: Is told how the work goes. By default nothing is printed.

    Returns:
        The boxes of each image and frame. A damaged file stops nothing, and is named in `unreadable`.

    Raises:
        InputError: The model cannot be read, `source` gives no image, or `output` may not be written.

    Example:
        >>> count_by_class = slimlab.predict("int8.onnx", "new-photos").totals()
    """
    progress = progress or Progress()
    model_path = Path(model).expanduser()
    source_path = Path(source).expanduser().resolve()
    if not source_path.exists():
        raise InputError(f"{source}: no such file or folder")
    media = find_media(source_path)
    files = [*media.photos, *media.videos]
    if not files:
        raise InputError(f"{source}: {_nothing_found(media)}")
    folder = default_folder(source_path) if output is None else Path(output).expanduser()
    outputs = Outputs("predict", [*files, *model_parts(model_path)], force)
    copied_names = [media.name_of(file) for file in files] if pictures else []
    check_outputs(outputs, folder, source_path, copied_names)

    session, _, _ = open_model(model_path, runtime)
    predictor = Predictor(session, confidence=confidence)
    result = Predictions(
        folder, predictor.classes, passed_over=media.passed_over, unreadable=media.unreadable
    )
    copies = AnnotatedCopies(result, outputs) if pictures else None
    for note in font_notes(result.classes if pictures else []):
        progress.note(note)
    progress.begin("predicting")
    _predict_photos(predictor, media, result, copies, progress)
    for file in media.videos:
        _predict_video(predictor, file, media, result, copies, progress)
    if not result.images:
        raise InputError(result.unreadable[0])

    result.unwritten.sort()
    content = result.content(predictor.confidence)
    outputs.write_text(folder / JSON_NAME, detections_json(content))
    outputs.write_text(folder / CSV_NAME, counts_csv(content))
    progress.end(f"{len(result.images):,} images or frames, at confidence {predictor.confidence:.2f}")
    return result


def _predict_photos(
    predictor: Predictor,
    media: Media,
    result: Predictions,
    copies: AnnotatedCopies | None,
    progress: Progress,
) -> None:
    pixel_range = predictor.metadata.pixel_range or fit_range(_possibly_deep_photos(media.photos))

    def read(path: Path) -> np.ndarray | InputError:
        try:
            return replace(Photo.open(path), pixel_range=pixel_range).read()
        except InputError as error:
            return error

    def drawn_photos() -> Iterator[tuple[AnnotatedCopies, str, np.ndarray]]:
        images = parallel_map(read, media.photos)
        for done, (file, image) in enumerate(zip(media.photos, images, strict=True)):
            progress.update(done, len(media.photos), file.name)
            if isinstance(image, InputError):
                media.pass_over(file, _UNREADABLE)
                result.unreadable.append(str(image))
                continue
            found = predictor(image)
            name = media.name_of(file)
            height, width = image.shape[:2]
            result.images.append(Prediction(name, None, (width, height), found))
            if copies:
                yield copies, name, copies.draw(image, found)

    # Reading and saving run in threads, beside the network.
    list(parallel_map(lambda job: AnnotatedCopies.save_photo(*job), drawn_photos()))


def _possibly_deep_photos(paths: list[Path]) -> list[Photo]:
    """The photos that open and can have over 8 bits. What is wrong with others shows when they are read."""
    photos = []
    for path in paths:
        if path.suffix.lower() not in (".jpg", ".jpeg"):
            with suppress(InputError):
                photos.append(Photo.open(path))
    return photos


def _predict_video(
    predictor: Predictor,
    file: Path,
    media: Media,
    result: Predictions,
    copies: AnnotatedCopies | None,
    progress: Progress,
) -> None:
    try:
        video = Video(file)
    except InputError as error:
        media.pass_over(file, _UNREADABLE)
        result.unreadable.append(str(error))
        return
    name = media.name_of(file)
    annotated_copy = copies.of_video(name, video) if copies else nullcontext()
    with annotated_copy as add_frame:
        for number, frame in enumerate(video):
            progress.update(number, max(number + 1, video.stated_frames), file.name)
            found = predictor(frame)
            result.images.append(Prediction(name, number, video.size_wh, found))
            if copies and add_frame:
                add_frame(copies.draw(frame, found))
    if video.is_cut_off():
        result.unreadable.append(
            f"{file}: ends after {video.frames_read} of its {video.stated_frames} frames"
        )


def _nothing_found(media: Media) -> str:
    if not media.passed_over:
        return "found no image or video"
    first = media.passed_over[0]
    count = len(media.passed_over)
    return f"found no image or video; passed over {count:,}, first {first.file} ({first.reason})"
