"""The stages that a recipe can name. Each file holds one stage's options and what it does.

A stage imports torch and the runtimes only when it runs, so that a cached run needs none of them.
"""

from typing import Any

from slimlab.stages.base import Stage
from slimlab.stages.export import Export
from slimlab.stages.facts import Facts
from slimlab.stages.finetune import Finetune
from slimlab.stages.fuse import Fuse
from slimlab.stages.load import Load
from slimlab.stages.prune import Prune
from slimlab.stages.qat import Qat
from slimlab.stages.quantize import Quantize
from slimlab.stages.shrink import Shrink
from slimlab.stages.sparsify import Sparsify
from slimlab.stages.train import Train
from slimlab.stages.tune import Tune

STAGES: dict[str, type[Stage]] = {
    stage.name: stage
    for stage in (Train, Load, Sparsify, Prune, Shrink, Finetune, Tune, Qat, Fuse, Export, Quantize)
}


def read_facts(stage_name: str, stored: dict[str, Any]) -> Facts:
    """The facts that a results file holds of a stage. Of an unknown stage, only the common ones are read."""
    facts_type = STAGES[stage_name].facts_type if stage_name in STAGES else Facts
    return facts_type.model_validate(stored)
