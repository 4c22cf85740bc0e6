"""A model on disk: one file, a graph with files beside it, or a folder."""

from dataclasses import dataclass
from pathlib import Path

from slimlab.core.files import file_digest, value_digest, visible_files

CHECKPOINT_SUFFIX = ".safetensors"


@dataclass(frozen=True)
class FileFormat:
    """How an exported model lies on disk."""

    suffix: str  # of the file or folder that stands for the model
    beside: tuple[str, ...] = ()  # the suffixes of its other files, which have the same stem
    tag: str = ""  # what slimlab writes before the suffix, to keep two formats' `.bin` files apart
    is_folder: bool = False

    def file_name(self, dtype: str) -> str:
        """The name that a run gives to a model in this format, such as `fp16.ncnn.param`."""
        return dtype + self.tag + self.suffix


ONNX = FileFormat(".onnx")
OPENVINO = FileFormat(".xml", beside=(".bin",))
NCNN = FileFormat(".param", beside=(".bin", ".json"), tag=".ncnn")  # the JSON file holds the metadata
EXPORT_FORMATS = {file_format.suffix: file_format for file_format in (ONNX, OPENVINO, NCNN)}


def format_of(path: Path) -> FileFormat | None:
    """The format that `path` has by its name. None for a checkpoint, and for what is no model."""
    return EXPORT_FORMATS.get(path.suffix.lower())


def is_exported(path: Path) -> bool:
    """Whether `path` is named like an exported model."""
    return format_of(path) is not None


def model_exists(path: Path) -> bool:
    """Whether `path` is a file, or a folder if that is what its format is."""
    return path.is_dir() if _is_folder_format(path) else path.is_file()


def model_suffixes() -> list[str]:
    """Those of exported models, and that of checkpoints."""
    return [*EXPORT_FORMATS, CHECKPOINT_SUFFIX]


def exported_names(dtype: str) -> list[str]:
    """Every name that a run may write for the models of one number type, such as 'int8'."""
    names = []
    for file_format in EXPORT_FORMATS.values():
        parts = _with_files_beside(Path(file_format.file_name(dtype)))
        names += [part.name for part in parts]
    return names


def model_parts(path: Path) -> list[Path]:
    """The files that make up a model. Those of a folder are all that it holds, but for hidden ones."""
    if _is_folder_format(path) and path.is_dir():
        return visible_files(path)
    return _with_files_beside(path)


def model_digest(path: Path) -> str:
    """A hash of the model's content. Renaming the model keeps it, but renaming a file inside one does not."""
    return joint_digest(path, {part: file_digest(part) for part in model_parts(path)})


def joint_digest(path: Path, part_digests: dict[Path, str]) -> str:
    """`model_digest`, for a caller that knows the digest of each of the model's parts, in their order."""
    if _is_folder_format(path):
        by_name = {part.relative_to(path).as_posix(): digest for part, digest in part_digests.items()}
        return value_digest(by_name)
    return value_digest(list(part_digests.values()))


def model_size_bytes(path: Path) -> int:
    """Of all the model's parts together."""
    return sum(part.stat().st_size for part in model_parts(path))


def _is_folder_format(path: Path) -> bool:
    file_format = format_of(path)
    return file_format is not None and file_format.is_folder


def _with_files_beside(path: Path) -> list[Path]:
    file_format = format_of(path)
    beside = file_format.beside if file_format else ()
    return [path, *(path.with_suffix(suffix) for suffix in beside)]
