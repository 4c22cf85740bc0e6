import os
import struct
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import torch

import slimlab
from slimlab.checkpoint.file import load_checkpoint
from slimlab.importers.darknet_cfg import read_cfg
from slimlab.models.families.darknet import DarknetTranslation
from slimlab.models.families.darknet_stock import stock_layers
from tests.helpers import cli, put
from tests.models.test_contract import assert_same_maps, pruned_and_masked

OPENCV_4 = Path(sys.prefix, "opencv4")
READ = """
import sys, cv2, numpy
net = cv2.dnn.readNetFromDarknet(*sys.argv[1:3])
net.setInput(numpy.load("images.npy"))
levels = net.forward(net.getUnconnectedOutLayersNames())
numpy.save("expected.npy", numpy.concatenate(sorted(levels, key=len, reverse=True)))
"""


def conv(filters, size=3, stride=1, activation="leaky"):
    norm = "batch_normalize=1\n" * (activation != "linear")
    shape = f"filters={filters}\nsize={size}\nstride={stride}\npad=1"
    return f"[convolutional]\n{norm}{shape}\nactivation={activation}\n"


def yolo(mask, scale):
    anchors = "anchors=10,14, 23,27, 37,58, 81,82, 135,169, 344,319"
    return conv(21, 1, 1, "linear") + f"[yolo]\nmask={mask}\n{anchors}\nclasses=2\nnum=6\nscale_x_y={scale}\n"


CFG = "".join(
    [
        "[net]\nwidth=64\nheight=64\nchannels=3\n",
        conv(16, 3, 2) + conv(32, 3, 2, "mish") + "[route]\nlayers=-1\ngroups=2\ngroup_id=1\n" + conv(32),
        "[shortcut]\nfrom=-3\nactivation=linear\n[maxpool]\nsize=2\nstride=2\n" + conv(32, 3, 2),
        "[maxpool]\nsize=2\nstride=1\n" + yolo("3,4,5", 1),
        "[route]\nlayers=-3\n[upsample]\nstride=2\n[route]\nlayers=-1,5\n" + conv(32) + yolo("1,2,3", 1.2),
    ]
)


def write_weights(cfg, path, header=struct.pack("<3iQ", 0, 2, 5, 0)):  # noqa: B008
    """Random ones, in the order that Darknet documents."""
    rng, channels, parts = np.random.default_rng(0), [], []
    parsed = read_cfg(cfg)
    for layer in parsed.layers:
        width = channels[-1] if channels else 3
        if layer.kind == "convolutional":
            parts.append(rng.normal(0, 0.2, count := layer.filters))
            if layer.batch_normalize:
                parts += [rng.uniform(0.6, 1, count), rng.normal(0, 0.2, count), rng.uniform(0.7, 1.3, count)]
            parts.append(
                rng.standard_normal(count * (fan := width * layer.size**2), np.float32) * (1.2 / fan) ** 0.5
            )
        routed = sum(channels[source] for source in layer.sources) // layer.groups
        channels.append({"convolutional": layer.filters, "route": routed}.get(layer.kind, width))
    path.write_bytes(header + np.concatenate(parts, dtype="<f4").tobytes())
    return path


@pytest.fixture
def cfg(tmp_path):
    return put(tmp_path / "small.cfg", CFG)


def stock_cfg(real_data, name):
    if not (path := real_data.parent / "darknet" / f"{name}.cfg").exists():
        pytest.skip("needs Darknet's cfg files in darknet/ beside SLIMLAB_TEST_DATA")
    return path


@pytest.mark.skipif(not OPENCV_4.is_dir(), reason="needs OpenCV 4 where `make test` installs it")
@pytest.mark.parametrize(
    "name", ["small", "yolov4-tiny", "yolov4-tiny-3l", "yolov3-tiny", "yolov3", "yolov4"]
)
@torch.no_grad()
def test_outputs_match_opencv(name, cfg, request, tmp_path):
    cfg = cfg if name == "small" else stock_cfg(request.getfixturevalue("real_data"), name)
    weights, images = write_weights(cfg, tmp_path / "a.weights"), torch.rand(1, 3, 64, 96)
    np.save(tmp_path / "images.npy", images)
    environment = os.environ | {"PYTHONPATH": str(OPENCV_4)}
    subprocess.run([sys.executable, "-c", READ, cfg, weights], cwd=tmp_path, env=environment, check=True)
    centres, sizes, _, expected = np.split(np.load(tmp_path / "expected.npy"), [2, 4, 5], axis=1)

    model = load_checkpoint(slimlab.import_model(cfg, tmp_path / "a.safetensors", weights=weights))
    (boxes,), (scores,) = (part.numpy() for part in model.detect(images))
    np.testing.assert_allclose(boxes[:, 2:] - boxes[:, :2], sizes * (96, 64), rtol=2e-3)
    np.testing.assert_allclose((boxes[:, 2:] + boxes[:, :2]) / 2, centres * (96, 64), atol=0.02)
    shown = expected > 0  # OpenCV sets scores under 0.2 to zero
    assert shown.any()
    np.testing.assert_allclose(scores[shown], expected[shown], rtol=1e-3)
    assert scores[~shown].max(initial=0) < 0.201


@pytest.mark.parametrize("name", ["yolov3-tiny", "yolov3", "yolov4"])
def test_the_built_in_models_are_darknets(name, real_data):
    layers = read_cfg(stock_cfg(real_data, name)).layers
    # A prediction's filters follow the classes.
    assert [
        one.model_copy(update={"filters": 1}) if one.filters == 255 else one for one in layers
    ] == stock_layers(name)


def test_an_imported_network_is_pruned_exactly(cfg):
    graph = DarknetTranslation(read_cfg(cfg).layers).graph()
    assert_same_maps(*pruned_and_masked({"name": "darknet", "graph": graph}))


def test_a_cfg_as_people_save_it(cfg, tmp_path):
    typed = "\ufeff# mine\n\n" + CFG.replace("=", " = ").replace("[conv", "; note\n[Conv").replace(
        "\n", " # x\r\n"
    )
    assert read_cfg(put(tmp_path / "typed.cfg", typed)) == read_cfg(cfg)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("classes=2", "classes=3", "needs filters=24"),
        ("[upsample]", "[reorg]", r"line \d+: \[reorg\]: slimlab knows only"),
        ("activation=mish", "activation=selu", "activation"),
        ("pad=1", "pad=1\ndilation=2", "dilation"),
        ("layers=-1,5", "layers=-1,1", "differ in shape"),
        ("layers=-3", "layers=99", "does not come before"),
        ("layers=-3", "layers=-2", "reads a prediction"),
        ("mask=3,4,5", "mask=3,4,9", "mask must count"),
        ("filters=16", "filters=many", "filters"),
        ("width=64\n", "", "width is missing"),
        ("[net]\n", "", "neither a"),
        (CFG, "", "not a Darknet cfg"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_cfg_names_its_fault(old, new, cause, tmp_path):
    with pytest.raises(slimlab.InputError, match=cause):
        slimlab.import_model(put(tmp_path / "bad.cfg", CFG.replace(old, new)), tmp_path / "a.safetensors")


def test_weights_must_fit_their_cfg(cfg, tmp_path):
    old = write_weights(cfg, tmp_path / "a.weights", struct.pack("<4i", 0, 1, 0, 0))
    options = "--weights", old, "--names", put(tmp_path / "obj.names", "bud\r\n\r\nleaf \r\n"), "-o"
    assert cli("import", cfg, *options, tmp_path / "a.safetensors").exit_code == 0
    assert slimlab.inspect(tmp_path / "a.safetensors").classes == ["bud", "leaf"]
    for content in (old.read_bytes()[:-4], old.read_bytes() + bytes(4), b""):
        old.write_bytes(content)
        outcome = cli("import", cfg, *options, tmp_path / "b.safetensors")
        assert (outcome.exit_code, "does not fit small.cfg" in outcome.stderr) == (2, True)


def test_a_cfg_alone_gives_a_model_to_train(cfg, patches, tmp_path):
    slimlab.import_model(cfg, tmp_path / "new.safetensors")
    recipe = f"model: new.safetensors\ndata: {patches}\ntraining: {{epochs: 40}}\nfinish: export"
    recipe += "\nruntimes: onnxruntime"
    results = slimlab.run(put(tmp_path / "recipe.yaml", recipe), workdir=tmp_path)
    assert (results.rows[0].ap50 > 0.7, results.rows[0].image_size) == (True, 64)
    assert list(results.rows[0].per_class) == ["green", "red"]
