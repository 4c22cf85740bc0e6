"""Starts the command line. It needs only the standard library, so it can say what a small install lacks."""

import sys
from importlib.util import find_spec

from slimlab.core.errors import InputError

# By module, the packages of a board, where slimlab is installed without its dependencies.
BOARD_PACKAGES = {
    "numpy": "numpy",
    "cv2": "opencv-python-headless",
    "onnxruntime": "onnxruntime",
    "PIL": "pillow",
    "click": "click",
    "pydantic": "pydantic",
    "rich": "rich",
    "cpuinfo": "py-cpuinfo",
}


def launch() -> None:
    """Runs `slimlab`. A package that is not installed gives a line of advice instead of a traceback."""
    try:
        from slimlab.cli.main import main

        main(prog_name="slimlab")
    except ModuleNotFoundError as error:
        module = (error.name or "").partition(".")[0]
        if module in ("", "slimlab"):
            raise
        sys.stderr.write(f"Error: {_advice(module)}\n")
        sys.exit(InputError.exit_code)


def _advice(module: str) -> str:
    if module not in BOARD_PACKAGES:
        return (
            f"this needs the module '{module}'; pip install slimlab without --no-deps, "
            "or on a board use predict and bench with exported files"
        )
    missing = [package for name, package in BOARD_PACKAGES.items() if name == module or not find_spec(name)]
    return f"the command line lacks packages; pip install {' '.join(missing)}"
