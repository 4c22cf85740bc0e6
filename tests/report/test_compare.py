import csv
import json

import pytest

import slimlab
from slimlab.cli.show import show_results
from slimlab.report.formats import render
from slimlab.report.merging import ACCURACY_KEYS
from tests.helpers import cli, put

ROWS = [
    ("baseline", "fp32", 1000, 0.9, 10),
    ("slim", "fp32", 400, 0.88, 5),
    ("slim", "int8", 100, 0.88, 2),
    ("mobile", "int8", 200, 0.7, 1),
]
DRAWN = {
    "name": "builtin:sugarcane",
    "synthetic": True,
    "fingerprint": "f",
    "classes": ["a"],
    "images": {"test": 3},
}


def test_ratios_and_the_pareto_front(write_results):
    rows = json.loads(cli("compare", write_results(ROWS), "--format", "json").stdout)["rows"]
    assert [row["pareto"] for row in rows] == [True, False, True, True]
    assert [rows[2][key] for key in ("size_ratio", "speedup", "ap50_change")] == pytest.approx([10, 5, -0.02])


def test_without_a_baseline_there_are_no_ratios(write_results):
    assert [row.speedup for row in slimlab.compare(write_results(ROWS[1:]))[0].rows] == [None] * 3


@pytest.mark.parametrize("format", ["table", "markdown", "csv", "json"])
def test_drawn_scenes_are_called_synthetic(format, write_results):
    drawn, real = (
        render(slimlab.compare(write_results(ROWS, data=DRAWN | {"synthetic": flag})), format)
        for flag in (True, False)
    )
    assert "synthetic" in drawn
    assert drawn != real


def test_the_table_fits_80_columns_with_a_line_a_row(write_results):
    lines = render(
        slimlab.compare(write_results([*ROWS, ("mobilenet_v3", "int8", 9, 1, 1)])), "table", 80
    ).splitlines()
    assert max(map(len, lines)) <= 80
    assert next(line for line in lines if line.startswith("mobilenet_v3")).endswith("10.0x")


def test_names_stay_text(write_results):
    runs = slimlab.compare(write_results([("=1+1|<b>[red]_x_\x1b[2J\n甘蔗", "fp32", 1, 0.5, 1)]))
    assert next(csv.DictReader(render(runs, "csv").splitlines()))["variant"].startswith("'=1+1")
    assert r"=1+1\|&lt;b&gt;\[red\]\_x\_\\x1b\[2J\\n甘蔗" in render(runs, "markdown")
    assert r"[red]_x_\x1b[2J\n甘蔗" in render(runs, "table", 200)


def test_the_output_name_picks_the_format_and_results_are_never_overwritten(write_results, tmp_path):
    path = write_results(ROWS)
    assert cli("compare", tmp_path, "-o", tmp_path / "table.csv").exit_code == 0
    assert len(list(csv.DictReader((tmp_path / "table.csv").read_text().splitlines()))) == 4
    before = path.read_text()
    assert cli("compare", path, "-o", path).exit_code == 2
    assert path.read_text() == before


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"format": 2}, "format 2 is newer"),
        ({"data": 1}, "data: "),
        ({"gate": {"max_size": "\ud800"}}, "Unicode"),
    ],
)
def test_unreadable_results(more, cause, write_results):
    outcome = cli("compare", write_results(ROWS, **more))
    assert outcome.exit_code == 2
    assert cause in outcome.stderr


def test_latex_keeps_names_as_text(write_results):
    text = render(slimlab.compare(write_results([(r"[a]_\input{x}&%~甘蔗", "fp32", 1, 0.5, 1)])), "latex")
    assert r"{}[a]\_\textbackslash{}input\{x\}\&\%\textasciitilde{}甘蔗 & fp32* &" in text


@pytest.mark.parametrize(
    ("options", "sizes"),
    [
        ("--dtype int8", [100, 200]),
        ("--variant *l* --max-size 400", [400, 100, 200]),
        ("--variant baseline --variant mobile", [1000, 200]),
        ("--variant s* --variant mobile --dtype int8 --dtype fp32", [400, 100, 200]),
        ("--sort latency", [200, 100, 400, 1000]),
        ("--sort AP50 --max-latency 3ms", [100, 200]),
        ("--best latency --max-ap-drop 2", [100]),
        ("--best size --min-ap50 89", [1000]),
        ("--best latency --max-ap-drop 0", [1000]),
    ],
)
def test_filtering_sorting_and_picking(options, sizes, write_results):
    rows = json.loads(cli("compare", write_results(ROWS), "--format=json", *options.split()).stdout)["rows"]
    assert [row["size_bytes"] for row in rows] == sizes


def test_no_row_within_the_constraints(write_results):
    assert cli("compare", write_results(ROWS), "--best=ap50", "--max-size=10").exit_code == 1


def test_the_file_to_ship_is_not_a_baseline_that_another_leaves_far_behind(write_results):
    rows = [
        ("baseline", "fp32", 10, 0.2, 1),
        ("tiled", "fp32", 10, 0.65, 20),
        ("tiled", "int8", 3, 0.645, 12),
    ]
    assert slimlab.compare(write_results(rows))[0].featured_row().size_bytes == 3


def test_choices_go_by_validation_ap(write_results):
    content = json.loads((path := write_results(ROWS)).read_text())
    for row, val_ap50 in zip(content["rows"], [0.9, 0.9, 0.5, 0.5], strict=True):
        row["val_ap50"] = val_ap50
    path.write_text(json.dumps(content))
    assert slimlab.compare(path, best="latency", max_ap_drop=3)[0].rows[0].size_bytes == 400
    assert slimlab.compare(path)[0].featured_row().size_bytes == 400


@pytest.mark.parametrize(
    ("other", "refused", "cause"),
    [
        ({"data": DRAWN | {"fingerprint": "g"}}, "ap50", "same test data"),
        ({"machine": {"cpu": "b"}}, "latency", "(a and b)"),
    ],
)
def test_what_cannot_be_compared_is_not_ranked(other, refused, cause, write_results, tmp_path):
    setting = {"data": DRAWN, "machine": {"cpu": "a"}}
    runs = (
        write_results(ROWS, **setting).rename(tmp_path / "first.json"),
        write_results(ROWS, **setting | other),
    )
    for key in ("ap50", "latency", "size"):
        outcome = cli("compare", *runs, "--sort", key)
        assert (outcome.exit_code, cause in outcome.stderr) == ((2, True) if key == refused else (0, False))


@pytest.mark.parametrize("format", ["markdown", "latex", "html"])
def test_the_caption_counts_the_photos_left_out_of_scoring(format, write_results):
    left_out = {"val": {"twins": 2, "seen": 0}, "test": {"twins": 3, "seen": 1}}
    text = render(slimlab.compare(write_results(ROWS[:1], data=DRAWN | {"left_out": left_out})), format)
    assert (
        "Left out of scoring: 2 validation photos with a twin in an earlier split, "
        "3 test photos with a twin in an earlier split, 1 test photo that the model was trained on."
    ) in text


def with_figures(path, **figures):
    """Gives the rows of a results file a value each for every key."""
    content = json.loads(path.read_text())
    for key, values in figures.items():
        for row, value in zip(content["rows"], values, strict=True):
            row[key] = value
    return put(path, json.dumps(content))


def test_each_name_must_match_a_row(write_results):
    outcome = cli("compare", write_results(ROWS), "--variant=slmi", "--variant=mobile")
    assert (outcome.exit_code, "'slmi'" in outcome.stderr) == (1, True)


def test_an_option_with_one_value_is_not_taken_twice(write_results):
    outcome = cli("compare", write_results(ROWS), "--best=size", "--best=latency")
    assert (outcome.exit_code, "--best is given more than once" in outcome.stderr) == (2, True)


@pytest.mark.parametrize("key", ACCURACY_KEYS)
def test_the_best_is_chosen_on_validation_data_or_not_at_all(key, write_results):
    path = with_figures(write_results(ROWS[:2]), **{key: [0.9, 0.5], f"val_{key}": [0.5, 0.9]})
    assert slimlab.compare(path, best=key)[0].rows[0].variant == "slim"
    assert slimlab.compare(path, sort=key)[0].rows[0].variant == "baseline"
    with_figures(path, **{f"val_{key}": [None, None]})
    with pytest.raises(slimlab.InputError, match="for test data only"):
        slimlab.compare(path, best=key)


def test_limits_on_a_choice_never_fall_back_to_test_data(write_results):
    path = with_figures(write_results(ROWS[:2]), val_ap50=[None, None])
    with pytest.raises(slimlab.InputError, match="for test data only"):
        slimlab.compare(path, best="size", min_ap50=50)
    assert slimlab.compare(path, best="size")[0].ranking == "best by size_bytes"


def test_a_choice_between_runs_needs_the_same_validation_data(write_results, tmp_path):
    data = DRAWN | {"test_fingerprint": "t", "val_fingerprint": "v"}
    first = write_results(ROWS, data=data).rename(tmp_path / "first.json")
    second = write_results(ROWS, data=data | {"fingerprint": "g"})
    assert slimlab.compare(first, second, best="ap50")[0].rows[0].variant == "baseline"
    write_results(ROWS, data=data | {"fingerprint": "g", "val_fingerprint": "w"})
    with pytest.raises(slimlab.InputError, match="share their validation data"):
        slimlab.compare(first, second, best="ap50")


@pytest.mark.parametrize(
    ("more", "figures", "said"),
    [
        ({}, {}, "Ship"),
        ({"name": "forest-smoke", "data": DRAWN | {"images": {"test": 50}}}, {}, "Ship"),
        ({"name": "cane-smoke", "data": DRAWN}, {}, "A smoke run"),
        ({"smoke": True}, {}, "A smoke run"),
        ({}, {"val_ap50": [0.0]}, "almost nothing in the validation"),
        ({}, {"val_recall": [0.0]}, "almost nothing in the validation"),
        ({}, {"ap50": [0.0]}, "almost nothing in the test"),
        ({}, {"val_ap50": [None]}, "no validation AP50"),
    ],
)
def test_only_a_model_that_is_known_to_work_is_recommended(more, figures, said, write_results, capsys):
    (run,) = slimlab.compare(with_figures(write_results(ROWS[:1], **more), **figures))
    show_results(run.results)
    for text in (capsys.readouterr().out, slimlab.render([run], "html")):
        assert said in text
        assert ("Ship" in text) == (said == "Ship")


@pytest.mark.parametrize("selection", [{"min_ap50": 89}, {"max_ap_drop": 1}, {"best": "size"}])
def test_rows_picked_by_test_accuracy_or_rank_give_no_advice(selection, write_results):
    assert slimlab.compare(write_results(ROWS), **selection)[0].advice.index is None


def test_the_output_replaces_only_its_own_file(write_results, tmp_path):
    path = write_results(ROWS)
    bench = put(path.with_name("bench-pi.json"), json.dumps({"format": 1, "device": "pi", "rows": []}))
    for kept in (path, bench, tmp_path / "0.onnx"):
        before = kept.read_bytes()
        assert cli("compare", path, "--variant=slim", "-o", kept, "--force").exit_code == 2
        assert kept.read_bytes() == before
    notes = put(tmp_path / "notes.md", "mine")
    assert cli("compare", path, "-o", notes).exit_code == 2
    assert notes.read_text() == "mine"
    assert cli("compare", path, "-o", notes, "--force").exit_code == 0
    assert cli("compare", path, "-o", notes, "--variant=slim").exit_code == 0
    assert "mobile" not in notes.read_text()


def test_figures_replace_only_their_own_files(write_results, tmp_path):
    path = write_results(ROWS)
    folder = tmp_path / "figures"
    assert cli("compare", path, "--figures", folder).exit_code == 0
    assert cli("compare", path, "--figures", folder, "--variant=slim").exit_code == 0
    figure = next(folder.glob("*.png"))
    assert cli("compare", path, "--figures", folder, "-o", figure).exit_code == 2
    put(figure, "mine")
    before = {file: file.read_bytes() for file in folder.iterdir()}
    assert cli("compare", path, "--figures", folder, "-o", folder / "table.md").exit_code == 2
    assert {file: file.read_bytes() for file in folder.iterdir()} == before


@pytest.mark.parametrize(
    "figures",
    [
        {"ap50": [90]},
        {"size_bytes": [10**400]},
        {"latency_ms": [1e-320]},
        {"file": ["a\0.onnx"]},
        {"photo_wh": [[10**6, 10**6]]},
        {"confusion": [[[1], [1, 2]]]},
    ],
)
def test_an_edited_row_is_refused_in_one_line(figures, write_results):
    outcome = cli("compare", with_figures(write_results(ROWS[:1]), **figures), "--format=html")
    assert outcome.exit_code == 2
    assert len(outcome.stderr.splitlines()) == 1
    assert "results.json" in outcome.stderr
