"""Gathers a set's files, when the user names a part of it, or a config that lies elsewhere."""

from contextlib import suppress
from pathlib import Path

from slimlab.core.errors import InputError
from slimlab.data.formats.class_lists import is_class_list
from slimlab.data.formats.config_search import find_configs, is_config
from slimlab.data.formats.set_files import SetFiles
from slimlab.data.formats.sniffing import head
from slimlab.data.formats.split_names import split_named, split_of_path
from slimlab.data.formats.yolo_config import CONFIG_SUFFIXES, Config
from slimlab.data.formats.yolo_pairs import IMAGE_FOLDERS, mirror_folders
from slimlab.data.listing import Listing, children, list_folder, with_suffix

_LABEL_FOLDERS = "labels", "annotations"


def own_split(folder: Path) -> str | None:
    """The split that `pears/test`, `pears/images/test` and `pears/test/images` stand for."""
    return split_of_path(folder.parent if folder.name.lower() in IMAGE_FOLDERS else folder)


def files_of_config(config: Config) -> SetFiles:
    """A data.yaml may lie in a project's folder, of which the set is a small part."""
    root = config.path.parent
    folders = set()
    for _, source in config.sources():
        bases = [base for base in config.bases() if source.is_relative_to(base)]
        if not source.is_dir():
            folders.add(source.parent)
        elif bases:
            top = _top_of(source).parent
            folders.add(top if top.is_relative_to(bases[0]) else bases[0])
    files = SetFiles(root, Listing(), is_named_by_file=True)
    for folder in sorted(folders if config.entries() else config.bases()[:1]):
        if not any(above in folders for above in folder.parents):
            files.add(list_folder(folder))
    files.add(Listing([file for file in children(root) if file.is_file() and is_class_list(file)]))
    return files


def files_of_folder(root: Path) -> SetFiles:
    """The files below `root`, and those above it that belong to its photos."""
    files = SetFiles(root, list_folder(root))
    top = _top_of(root)
    above = [folder for folder in root.parents if folder.is_relative_to(top.parent)]
    for folder in mirror_folders(root, _LABEL_FOLDERS):
        if not folder.is_relative_to(root):
            files.add(list_folder(folder))
    if any(map(is_config, with_suffix(children(root), *CONFIG_SUFFIXES))):
        return files

    is_part = _is_part_of_a_set(top)
    nearby = [file for folder in above for file in children(folder) if file.is_file()]
    for file in with_suffix(nearby, *CONFIG_SUFFIXES):
        with suppress(InputError):  # a broken file up there need not be this set's
            configs = find_configs([file], None)
            if configs and _describes(configs[0], root, is_part):
                files.configs_above.append(configs[0])
    files.configs_above = _nearest(files.configs_above)
    if is_part or files.configs_above:
        _add_files_of_the_whole(files, top.parent, nearby)
    return files


def _top_of(folder: Path) -> Path:
    """The outermost folder like `images` or `test` that `folder` lies in, or else `folder` itself."""
    if mirror_folders(folder, _LABEL_FOLDERS):
        folder = next((one for one in (folder, *folder.parents) if _is_images(one)), folder)
    while _is_images(folder.parent) or (_is_images(folder) and split_named(folder.parent.name)):
        folder = folder.parent
    return folder


def _is_images(folder: Path) -> bool:
    return folder.name.lower() in IMAGE_FOLDERS


def _is_part_of_a_set(top: Path) -> bool:
    """`Downloads/test` is no part of a set called Downloads."""
    if not _is_images(top) and not split_of_path(top):
        return False
    neighbours = [path for path in children(top.parent) if path != top and path.is_dir()]
    return not neighbours or any(
        split_of_path(one) or one.name.lower() in _LABEL_FOLDERS for one in neighbours
    )


def _describes(config: Config, root: Path, is_part: bool) -> bool:
    entries = config.entries()
    if not entries:
        return is_part
    branch = config.path.parent / root.relative_to(config.path.parent).parts[0]
    for _, entry in entries:
        source = config.locate(entry)
        if source is None or not source.is_relative_to(config.path.parent):
            continue
        if source.is_relative_to(branch) or root.is_relative_to(source):
            return True
        if source.is_file() and f"/{branch.name}/" in "/" + head(source).replace("\\", "/").replace(
            "\n", "/"
        ):
            return True
        source_branch = config.path.parent / source.relative_to(config.path.parent).parts[0]
        if split_of_path(branch) and split_of_path(source_branch):
            return True
    return False


def _nearest(configs: list[Config]) -> list[Config]:
    paths = [config.path for config in configs if config.path.parent == configs[0].path.parent]
    return find_configs(paths, None)


def _add_files_of_the_whole(files: SetFiles, whole: Path, nearby: list[Path]) -> None:
    """Class lists, lists of splits, and the file that labels this split's photos."""
    split = own_split(files.root)
    folders = [path for path in children(whole) if path.is_dir()]
    label_folders = [folder for folder in folders if folder.name.lower() in _LABEL_FOLDERS]
    nearby = nearby + [path for folder in label_folders for path in children(folder)]
    found = []
    if not files.class_lists:
        found = [file for file in nearby if is_class_list(file) and file.is_file()]
        if not found and not files.configs_above:  # labelImg leaves one in each folder that it was used in
            others = [folder for folder in nearby + folders if split_named(folder.name)]
            found = [folder / "classes.txt" for folder in others if (folder / "classes.txt").is_file()]
    if split:
        found += [file for file in with_suffix(nearby, ".json", ".xml") if split_of_path(file) == split]
    elif _is_images(files.root):
        found += [file for file in with_suffix(nearby, ".txt") if split_of_path(file)]
        found += [
            file for folder in folders if folder.name == "ImageSets" for file in list_folder(folder).files
        ]
    files.add(Listing(found))
