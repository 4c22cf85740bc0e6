"""Starts a Ray cluster, runs a recipe on it and kills one worker: python on_cluster.py RECIPE FOLDER."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
from ray.cluster_utils import Cluster

# The command, with the small stages, and a line in `sent.txt` for each task that it hands to Ray.
LOGGED_COMMAND = """
import runpy
from ray.remote_function import RemoteFunction
from slimlab.stages import STAGES
from tests.engine.small_stages import SMALL_STAGES
STAGES.update(SMALL_STAGES)
send = RemoteFunction._remote
def logged(function, args, **options):
    with open(args[1].parents[1] / "sent.txt", "a") as log:
        print(args[0].stage.name, file=log)
    return send(function, args=args, **options)
RemoteFunction._remote = logged
runpy.run_module("slimlab", run_name="__main__")
"""

recipe, folder = sys.argv[1:]
resources = {"num_cpus": 2, "num_gpus": 0, "object_store_memory": 80 * 2**20}
cluster = Cluster(
    True, head_node_args=resources | {"node_ip_address": "127.0.0.1", "include_dashboard": False}
)
try:
    options = "--workdir", folder, "--ray", cluster.address, "--ray-cpus", "1"
    with subprocess.Popen([sys.executable, "-c", LOGGED_COMMAND, "run", recipe, *options]) as run:
        while run.poll() is None and not any(Path(folder).glob("checkpoints/.store/train-*/.resume.pt")):
            time.sleep(0.01)
        ours = psutil.Process().children(recursive=True)
        (busy,) = [process for process in ours if "_run_remotely" in " ".join(process.cmdline())]
        os.kill(busy.pid, signal.SIGKILL)
finally:
    cluster.shutdown()
sys.exit(run.returncode)
