"""Options that several commands share."""

import shutil

import click

as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON alone.")
image_size = click.option("--image-size", type=int, help="Side of the square input, a multiple of 32.")
workdir = click.option("--workdir", metavar="DIR", default=".", help="Where checkpoints/ and reports/ are.")
device = click.option("--device", default="auto", show_default=True, help="auto, cpu, cuda or cuda:N.")
runtime = click.option("--runtime", help="onnxruntime or openvino. By default the one of the file's format.")
assignments = click.option(
    "--set", "assignments", metavar="KEY=VALUE", multiple=True, help="Change a setting: image_size=256."
)
max_size = click.option("--max-size", metavar="SIZE", help="Like 500KB, 2MB or 1.5MiB.")
max_macs = click.option("--max-macs", metavar="COUNT", help="Like 150M or 0.2G.")
max_latency = click.option("--max-latency", metavar="TIME", help="Like 2ms.")
max_ap_drop = click.option(
    "--max-ap-drop", metavar="POINTS", type=float, help="Of AP50, against the baseline."
)
min_ap50 = click.option("--min-ap50", metavar="POINTS", type=float, help="From 0 to 100.")
only_variant = click.option("--variant", help="Only this variant's files.")
only_dtype = click.option("--dtype", help="Only fp32, fp16 or int8 files.")
only_runtime = click.option("--runtime", help="Only this runtime's files.")


def terminal_width() -> int:
    return shutil.get_terminal_size((120, 24)).columns
