import shutil

from slimlab.inference import model_files
from slimlab.inference.model_files import FileFormat, model_digest, model_parts, model_size_bytes
from tests.helpers import put


def test_a_run_knows_the_name_of_each_file_that_it_may_write():
    endings = [".onnx", ".xml", ".bin", ".ncnn.param", ".ncnn.bin", ".ncnn.json"]
    assert model_files.exported_names("fp16") == [f"fp16{ending}" for ending in endings]


def test_a_folder_is_the_files_that_it_holds(tmp_path, monkeypatch):
    monkeypatch.setitem(model_files.EXPORT_FORMATS, ".kit", FileFormat(".kit", is_folder=True))
    kit = tmp_path / "int8.kit"
    parts = [put(kit / "graph.txt", "abc"), put(kit / "weights/first.txt", "12345")]
    put(kit / ".DS_Store", "left by a file manager")
    assert model_parts(kit) == parts
    assert model_size_bytes(kit) == 8

    digest = model_digest(kit)
    assert model_digest(shutil.copytree(kit, tmp_path / "renamed.kit")) == digest
    parts[1].rename(kit / "weights/second.txt")
    assert model_digest(kit) != digest
    put(tmp_path / "renamed.kit/graph.txt", "abd")
    assert model_digest(tmp_path / "renamed.kit") != digest
