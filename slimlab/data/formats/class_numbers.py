"""Which class list holds for which label file."""

from pathlib import Path

from slimlab.core.errors import InputError
from slimlab.core.text import NameIndex
from slimlab.data.formats.class_lists import ClassList, names_in, read_class_list
from slimlab.data.formats.yolo_config import Config
from slimlab.data.formats.yolo_rows import RowRules
from slimlab.data.listing import folder_text


class ClassNumbers:
    """A folder's numbers are those of the nearest list above it. Classes of different lists meet by name."""

    def __init__(self, configs: list[Config], list_files: list[Path]) -> None:
        self.classes: list[str] = []
        self.files = list(list_files)
        self._configs = {config.path.parent: config for config in configs}
        self._lists: dict[Path, ClassList] = {}
        self._rules: dict[tuple[str, str], RowRules] = {}

        stated = {folder: names_in(config) for folder, config in self._configs.items()}
        for folder, own in stated.items():
            if own:
                self._lists[folder] = own
                self.files.append(own.path)
        for found in map(read_class_list, list_files):
            config = self._config_of(found.path.parent)
            own = stated[config.path.parent] if config else None
            if config and own:
                is_another_sets = (
                    config.is_darknet and found.path.suffix == ".names"
                )  # Darknet ships coco.names
                if not is_another_sets:
                    _refuse_conflict(own, found)
            elif found.names:
                self._add(found)

        lists = list(self._lists.values())
        _refuse_labelimg_conflict(lists)
        longest = max(lists, key=lambda one: len(one.names), default=None)
        self._common = longest if longest and all(map(longest.agrees_with, lists)) else None
        for one in [self._common] if self._common else lists:
            known = NameIndex((name, name) for name in self.classes)
            self.classes += [name for name in one.names if not known.find(name)]
        self._ids = NameIndex((name, class_id) for class_id, name in enumerate(self.classes))
        for config in configs:
            self._check_count(config)

    def rules_for(self, label_file: Path, image: Path) -> RowRules:
        key = folder_text(label_file), folder_text(image)
        if key not in self._rules:
            config = self._config_of(image.parent)
            class_ids = self._class_ids(label_file.parent, image.parent, config)
            self._rules[key] = RowRules(class_ids, config.keypoint_values if config else None)
        return self._rules[key]

    def _class_ids(self, label_folder: Path, image_folder: Path, config: Config | None) -> list[int] | None:
        if not self._lists:
            return list(range(config.class_count)) if config and config.class_count else None
        if config and config.content.get("names") and config.path.parent in self._lists:
            own = self._lists[config.path.parent]
        else:
            own = self._common or self._nearest_list(label_folder, image_folder)
        return [self._ids.find(name)[0] for name in own.names]

    def _nearest_list(self, label_folder: Path, image_folder: Path) -> ClassList:
        above = [label_folder, image_folder, *label_folder.parents, *image_folder.parents]
        folders = [folder for folder in above if folder in self._lists]
        if folders:
            return self._lists[max(folders, key=lambda folder: len(folder.parts))]
        paths = " and ".join(str(one.path) for one in list(self._lists.values())[:2])
        raise InputError(f"{label_folder}: has no class list, and {paths} differ; copy the right one into it")

    def _config_of(self, folder: Path) -> Config | None:
        if len(self._configs) == 1:  # its entries may lead anywhere
            return next(iter(self._configs.values()))
        return next(
            (self._configs[above] for above in (folder, *folder.parents) if above in self._configs), None
        )

    def _add(self, found: ClassList) -> None:
        other = self._lists.setdefault(found.path.parent, found)
        _refuse_conflict(other, found)
        if len(found.names) > len(other.names):
            self._lists[found.path.parent] = found

    def _check_count(self, config: Config) -> None:
        own = self._lists.get(config.path.parent) or self._common
        if own is None and config.is_darknet and "names" in config.content:
            raise InputError(
                f"{config.path}: 'names' names '{config.content['names']}', which does not exist"
            )
        if own and config.class_count not in (None, len(own.names)):
            key = "classes" if config.is_darknet else "nc"
            raise InputError(
                f"{config.path}: '{key}' is {config.class_count}, but {own.path.name} names {len(own.names)} "
                "classes; correct one of them"
            )


def _refuse_labelimg_conflict(lists: list[ClassList]) -> None:
    """labelImg writes classes.txt anew at each save, in the order in which the classes came up.

    Two that differ show that the order has changed, perhaps also between the files of one folder.
    """
    own = [one for one in lists if one.path.name.lower() == "classes.txt"]
    longest = max(own, key=lambda one: len(one.names), default=None)
    for one in own:
        if longest and not longest.agrees_with(one):
            raise InputError(
                f"{one.path}: numbers the classes otherwise than {longest.path}, and labelImg may have "
                "changed the order within a folder too; if each list holds for its whole folder, "
                "rename them to classes.names"
            )


def _refuse_conflict(first: ClassList, second: ClassList) -> None:
    if first.agrees_with(second):
        return
    pairs = enumerate(zip(first.names, second.names, strict=False))
    number = next(number for number, (ours, theirs) in pairs if ours.casefold() != theirs.casefold())
    raise InputError(
        f"{second.path}: calls class {number} '{second.names[number]}', but {first.path} calls it "
        f"'{first.names[number]}'; remove the names that the labels do not follow"
    )
