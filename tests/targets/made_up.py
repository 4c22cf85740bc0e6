"""A target, a runtime, a file format and a device that slimlab does not have. Its models are folders."""

import shutil

from slimlab.devices.base import Device, Times
from slimlab.inference.model_files import EXPORT_FORMATS, FileFormat, model_size_bytes
from slimlab.inference.runtimes import RUNTIMES, Runtime, load_session
from slimlab.metrics.prices import Prices
from slimlab.targets.base import Converter, Target
from slimlab.targets.file_cost import COST_READERS, file_cost
from slimlab.targets.int8 import Int8Scheme
from slimlab.targets.table import TARGETS

KIT = FileFormat(".kit", is_folder=True)
SCHEME = Int8Scheme(reduce_range=False, symmetric_activations=True, float_predictions=False)
PRICES = Prices(mac=3, layer=7)


def graph_in(kit):
    return kit / "network" / "graph.onnx"


class ForKit(Converter):
    def convert(self, source, folder, dtype):
        kit = folder / KIT.file_name(dtype)
        graph_in(kit).parent.mkdir(parents=True)
        shutil.copy(source, graph_in(kit))
        return kit

    def quantize(self, source, folder, calibration):
        kit = self.convert(source, folder, "int8")
        (kit / "scheme.txt").write_text(repr(calibration.scheme))
        return kit


class Tractor(Target):
    name = "tractor"
    converters = {"kit": ForKit()}
    default_runtimes = ("kit",)
    decodes_in_file = False

    def int8_scheme(self, reduce_range):
        return SCHEME

    def prices(self, runtime, device, threads):
        return PRICES


class Board(Device):
    """It takes `ms_per_byte` for each byte of a model."""

    def __init__(self, ms_per_byte):
        self.ms_per_byte = ms_per_byte

    def describe(self):
        return {"cpu": f"a board of {self.ms_per_byte} ms a byte"}

    def time_files(self, files, photo, options):
        return [Times(latency_ms=self.ms_per_byte * model_size_bytes(path)) for path, _ in files]

    def time_networks(self, runs, options):
        raise AssertionError("the tractor's prices need no timing")


def plug_in(monkeypatch):
    """One entry in each table."""
    runtime = Runtime((KIT,), ("numpy",), lambda kit, threads, _: load_session(graph_in(kit), None, threads))
    monkeypatch.setitem(EXPORT_FORMATS, KIT.suffix, KIT)
    monkeypatch.setitem(COST_READERS, KIT.suffix, lambda kit: file_cost(graph_in(kit)))
    monkeypatch.setitem(RUNTIMES, "kit", runtime)
    monkeypatch.setitem(TARGETS, Tractor.name, Tractor())
