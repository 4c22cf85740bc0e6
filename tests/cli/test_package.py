import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import jsonschema
import pytest
import yaml
from click.shell_completion import ShellComplete

from slimlab.cli.main import main
from slimlab.recipe.file import shipped_recipes
from tests.helpers import EXAMPLE, cli

ROOT = Path(__file__).parents[2]
SCHEMA = json.loads((ROOT / "recipes/schema.json").read_text())


def test_the_wheel_has_all_that_it_needs_outside_the_checkout(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        names = set(wheel.namelist())
    own = (path for path in (ROOT / "slimlab").rglob("*") if path.is_file() and path.suffix != ".pyc")
    assert {path.relative_to(ROOT).as_posix() for path in own} | {"slimlab/recipes/schema.json"} <= names
    script = "from slimlab.recipe.file import find_recipe; print(find_recipe('sugarcane_slim0.6'))"
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    found = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=environment, text=True)
    assert Path(found.strip()).parent == tmp_path / "site/slimlab/recipes"


@pytest.mark.parametrize(("absent", "packages"), [(["PIL"], "pillow"), (["PIL", "click"], "pillow click")])
def test_a_small_install_names_the_packages_that_it_lacks(absent, packages):
    program = f"import sys; sys.modules |= dict.fromkeys({absent}); import slimlab.__main__"
    command = [sys.executable, "-c", program, "predict", "int8.onnx", "photos"]
    outcome = subprocess.run(command, capture_output=True, text=True)
    assert outcome.returncode == 2
    assert outcome.stderr == f"Error: the command line lacks packages; pip install {packages}\n"


def test_the_shipped_schema_has_todays_keys():
    def keys(schema):
        return {
            name: sorted(part.get("properties", ()))
            for name, part in (schema["$defs"] | {"": schema}).items()
        }

    assert keys(SCHEMA) == keys(json.loads(cli("schema").stdout)), "slimlab schema > recipes/schema.json"


@pytest.mark.parametrize(
    "path",
    [*shipped_recipes().values(), EXAMPLE / "recipe.yaml", ROOT / ".ci/gate.yaml"],
    ids=lambda path: path.stem,
)
def test_the_schema_takes_our_recipes(path):
    jsonschema.validate(yaml.safe_load(path.read_text()), SCHEMA)


@pytest.mark.parametrize(
    "text", ["modle: ssd", "model: yolo99", "stages: [{prune: {ratio: 2}}]", "finish: [zip]"]
)
def test_the_schema_refuses_mistakes(text):
    assert not jsonschema.Draft202012Validator(SCHEMA).is_valid(yaml.safe_load(text))


def test_completion(tmp_path, monkeypatch):
    def offers(*words):
        found = ShellComplete(main, {}, "slimlab", "").get_completions(list(words[:-1]), words[-1])
        return [item.value if item.type == "plain" else item.type for item in found]

    monkeypatch.chdir(tmp_path)
    assert offers("imp") == ["import"]
    assert offers("run", "tea") == ["tea_bud", "tea_variety"]
    assert offers("inspect", "yolov5") == ["yolov5s", "yolov5s-flower"]
    assert offers("run", "my") == offers("run", "x", "--data", "") == ["file"]
    assert "_SLIMLAB_COMPLETE=zsh_complete" in cli("completion", "zsh").stdout
