"""The typed facts against the results files that earlier runs have stored."""

from pathlib import Path

import pytest

from slimlab.results.file import Results
from slimlab.stages import STAGES, read_facts
from slimlab.stages.facts import Facts

ROOT = Path(__file__).parents[2]
STORED = [ROOT / "tests/stored/results-1.json", *sorted(ROOT.glob("reports/*/results.json"))]


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.parent.name)
def test_stored_facts_are_read_whole(path):
    stages = [stage for variant in Results.read(path).variants.values() for stage in variant.stages]
    assert stages
    for stage in stages:
        assert read_facts(stage.stage, stage.facts).as_json() == stage.facts


def test_every_stage_declares_its_facts():
    assert [name for name, stage in STAGES.items() if stage.facts_type is Facts] == []


def test_a_stage_of_a_later_release_keeps_its_common_facts():
    assert read_facts("unheard-of", {"macs": 7, "other": 1}).macs == 7
