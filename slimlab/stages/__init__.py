"""The stages that a recipe can name. Each file holds one stage's options and what it does.

A stage imports torch and the runtimes only when it runs, so that a cached run needs none of them.
"""

from slimlab.stages.base import Stage
from slimlab.stages.export import Export
from slimlab.stages.finetune import Finetune
from slimlab.stages.fuse import Fuse
from slimlab.stages.prune import Prune
from slimlab.stages.quantize import Quantize
from slimlab.stages.sparsify import Sparsify
from slimlab.stages.train import Train

STAGES: dict[str, type[Stage]] = {
    stage.name: stage for stage in (Train, Sparsify, Prune, Finetune, Fuse, Export, Quantize)
}
