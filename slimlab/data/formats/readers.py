"""Chooses the reader for a set's files, and makes sure that no other format holds labels that it lacks."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from slimlab.core.errors import InputError
from slimlab.core.files import read_json
from slimlab.core.text import folded
from slimlab.data.formats import voc
from slimlab.data.formats.accounting import MAX_UNLISTED_SHARE, all_samples, path_of, refuse_many_loose
from slimlab.data.formats.coco import read_coco
from slimlab.data.formats.config_search import find_configs
from slimlab.data.formats.cvat import read_cvat
from slimlab.data.formats.finder import ImageFinder
from slimlab.data.formats.label_studio import read_label_studio
from slimlab.data.formats.labelme import is_labelme, read_labelme
from slimlab.data.formats.labels import LabelledSet
from slimlab.data.formats.mixed import refuse_lost_labels
from slimlab.data.formats.set_files import SetFiles
from slimlab.data.formats.split_lists import GivenSplits, fill_in_splits
from slimlab.data.formats.surroundings import own_split
from slimlab.data.formats.survey import COCO, CVAT, LABEL_STUDIO, LABELME, UNREAD, VOC, YOLO, Survey, survey
from slimlab.data.formats.xml_text import read_xml
from slimlab.data.formats.yolo import read_yolo
from slimlab.data.formats.yolo_config import Config
from slimlab.data.listing import list_folder, with_suffix
from slimlab.data.problems import Place

# Where several formats label the same photos, the first is read. YOLO cannot mark difficult boxes.
_PREFERENCE = COCO, LABEL_STUDIO, CVAT, VOC, YOLO, LABELME
_READERS: dict[str, Callable[[LabelledSet, ImageFinder, dict[Path, Any]], None]] = {
    COCO: read_coco,
    LABEL_STUDIO: read_label_studio,
    CVAT: read_cvat,
}


def read_set(labelled_set: LabelledSet, files: SetFiles, config: Config | None = None) -> None:
    """With `config`, which the user named, the set is read as YOLO."""
    found = survey(files)
    formats = [format for format in _PREFERENCE if format in found.documents or format in found.sidecars]
    configs = []
    if config:
        configs = [config]
    elif YOLO in formats or not formats:
        configs = find_configs(files.listing.files, files.archive_folder)
    if found.broken and not configs:
        raise found.broken[0]

    chosen = YOLO if configs else _most_complete(found, formats, files)
    if chosen == YOLO:
        read_yolo(labelled_set, files, configs)
    elif chosen in _READERS:
        _read_documents(labelled_set, files, chosen, found.documents[chosen])
    else:
        _read_sidecars(labelled_set, files, chosen, found)
    if not configs:
        _fill_in_from_lists(labelled_set, files, chosen)
    for other in (*formats, UNREAD):
        if other != chosen:
            refuse_lost_labels(labelled_set, files, found, chosen, other)


def read_file_of_labels(labelled_set: LabelledSet, root: Path, path: Path) -> SetFiles:
    """Reads one COCO, CVAT or Label Studio file, whatever else lies in its folder."""
    found = Survey()
    if path.suffix.lower() == ".json":
        read_json(path)  # names the fault of a broken file
    if path.suffix.lower() in (".json", ".xml"):
        found.take(path, is_sidecar=False)
    if found.broken:
        raise found.broken[0]
    if not found.documents:
        raise InputError(
            f"{path}: name the set's folder or zip archive, its data.yaml or obj.data, or a COCO, CVAT or "
            "Label Studio file"
        )
    files = SetFiles(root, list_folder(root), is_named_by_file=True)
    for format, documents in found.documents.items():
        _read_documents(labelled_set, files, format, documents)
    return files


def _most_complete(found: Survey, formats: list[str], files: SetFiles) -> str:
    if not formats:
        return VOC if with_suffix(found.unknown, ".xml") else YOLO
    if len(formats) == 1:
        return formats[0]
    return max(
        formats, key=lambda format: len({stem for stem, _ in found.labelled(format)} & files.image_stems)
    )


def _read_documents(
    labelled_set: LabelledSet, files: SetFiles, format: str, documents: dict[Path, Any]
) -> None:
    finder = ImageFinder(files.root, files.listing.files)
    _READERS[format](labelled_set, finder, documents)
    files.used.update(documents)


def _read_sidecars(labelled_set: LabelledSet, files: SetFiles, format: str, found: Survey) -> None:
    """A broken file that is named like an image is an error, or the image would become background."""
    suffix = ".xml" if format == VOC else ".json"
    documents: dict[Path, Any] = {}
    for file in sorted(found.sidecars.get(format, []) + with_suffix(found.unknown, suffix)):
        with labelled_set.attempt(Place(file)):
            documents[file] = read_xml(file) if format == VOC else read_json(file)
    for link in with_suffix(files.listing.broken_links, suffix):
        if files.is_sidecar(link):
            labelled_set.refuse(Place(link), "is a link that leads nowhere; restore the label file")
    if format == VOC:
        documents = {file: tree for file, tree in documents.items() if tree.tag == voc.ROOT_TAG}
        voc.read_voc(labelled_set, files.root, files.listing.files, documents)
        files.used.update(file for file in files.text_files if _is_image_set(file))
        _refuse_many_unlisted(labelled_set, files, list(documents))
    else:
        documents = {file: content for file, content in documents.items() if is_labelme(content)}
        read_labelme(labelled_set, files.root, files.listing.files, documents)
    files.used.update(documents)


def _refuse_many_unlisted(labelled_set: LabelledSet, files: SetFiles, label_files: list[Path]) -> None:
    """The photos that the lists in ImageSets leave out."""
    if any(problem.severity == "error" for problem in labelled_set.problems):
        return
    unread = files.image_stems - {folded(path_of(sample).stem) for sample in all_samples(labelled_set)}
    unlisted = [file for file in label_files if folded(file.stem) in unread]
    refuse_many_loose(labelled_set, unlisted, len(label_files), MAX_UNLISTED_SHARE)


def _is_image_set(file: Path) -> bool:
    return "imagesets" in (file.parent.name.lower(), file.parent.parent.name.lower())


def _fill_in_from_lists(labelled_set: LabelledSet, files: SetFiles, format: str) -> None:
    """Lists and configs also split a set in another format, and a folder that is part of a larger set."""
    if not labelled_set.samples.get(None):
        return
    configs = [] if own_split(files.root) else list(files.configs_above)
    sources = []
    with suppress(InputError):  # a config that does not fit is left over from another export
        configs += find_configs(files.listing.files, files.archive_folder) if format != YOLO else []
        sources = [source for config in configs for source in config.sources()]
        files.used.update(config.path for config in configs if sources)
    if not sources and format != YOLO:
        sources = [(split, file) for split, file in files.split_lists if file not in files.used]
    if not sources:
        return
    given = GivenSplits(labelled_set, files, configs)
    given.read(sources)
    fill_in_splits(labelled_set, given.split_of)
