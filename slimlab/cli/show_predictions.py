"""What `predict` found, and what it left aside."""

from collections import defaultdict

import click

from slimlab.api.predictions import Predictions
from slimlab.core.text import printable

MAX_NAMED = 3  # files for each reason
MAX_MESSAGES = 10


def show_predictions(result: Predictions) -> None:
    """Prints the counts, and on standard error the files that gave no result."""
    for line in _counts(result):
        click.echo(printable(line))
    click.echo(printable(f"Boxes and counts: {result.folder}"))
    for line in [*_passed_over(result), *_first(result.unreadable), *_first(result.unwritten)]:
        click.echo(printable(line), err=True)


def _counts(result: Predictions) -> list[str]:
    totals = result.totals()
    videos = result.videos()
    lines = ["In the photos:"] if totals and videos else []
    lines += [f"{name}: {total:,}" for name, total in totals.items()]
    for video in videos:
        lines.append(f"In the {video.frames:,} frames of {video.file}, where objects are not tracked:")
        for name, mean in video.mean_per_frame.items():
            lines.append(f"  {name} per frame: {mean:,.1f} on average, {video.max_per_frame[name]:,} at most")
    return lines


def _passed_over(result: Predictions) -> list[str]:
    by_reason = defaultdict(list)
    for passed in result.passed_over:
        by_reason[passed.reason].append(passed.file)
    lines = []
    for reason, files in by_reason.items():
        named = ", ".join(files[:MAX_NAMED])
        if len(files) > MAX_NAMED:
            named += f" and {len(files) - MAX_NAMED:,} more"
        lines.append(f"Passed over {len(files):,} ({reason}): {named}")
    return lines


def _first(messages: list[str]) -> list[str]:
    if len(messages) <= MAX_MESSAGES:
        return messages
    return [*messages[:MAX_MESSAGES], f"and {len(messages) - MAX_MESSAGES:,} more, named in detections.json"]
