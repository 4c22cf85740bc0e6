import pytest

from tests.helpers import cli, put

ROWS = [("baseline", "fp32", 1000, 0.9, 10), ("slim", "int8", 100, 0.9, 2)]


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ("--max-size 1KB", 0),
        ("--max-size 999", 1),
        ("--max-size 100B --variant slim", 0),
        ("--max-size 99B --dtype int8", 1),
        ("--max-size 1GB --variant absent", 1),
        ("--max-size large", 2),
        ("", 2),
    ],
)
def test_exit_codes(options, code, write_results):
    assert cli("gate", write_results(ROWS).parent, *options.split()).exit_code == code


def test_it_measures_the_file_and_fails_without_one(write_results, tmp_path):
    path = write_results(ROWS)
    put(tmp_path / "1.onnx", "x" * 5000)
    (tmp_path / "0.onnx").unlink()
    outcome = cli("gate", path, "--max-size", "2KB")
    assert outcome.exit_code == 1
    assert outcome.stdout.count("FAIL") == 2
    assert "5,000 bytes" in outcome.stdout


def test_results_without_rows_fail(write_results):
    assert cli("gate", write_results([]), "--max-size", "1GB").exit_code == 1


def test_an_openvino_model_counts_its_weights(tmp_path):
    put(tmp_path / "int8.bin", "x" * 90)
    graph = put(tmp_path / "int8.xml", "x" * 10)
    assert [cli("gate", graph, "--max-size", limit).exit_code for limit in (100, 99)] == [0, 1]
