import pytest

from slimlab import InputError
from slimlab.core.units import format_count
from slimlab.core.yaml_text import parse_yaml, read_yaml_mapping
from slimlab.results.budget import Budget


@pytest.mark.parametrize(
    ("text", "size"),
    [("500KB", 500_000), ("2 mb", 2_000_000), ("1.5MiB", 1_572_864), ("12", 12), ("3k", 3000), ("7B", 7)],
)
def test_sizes(text, size):
    assert Budget.parse({"max_size": text}, "here").max_size == size


@pytest.mark.parametrize("text", ["", "MB", "-1MB", "1,5MB", "2 apples", "nan"])
def test_bad_sizes(text):
    with pytest.raises(InputError, match="not a size"):
        Budget.parse({"max_size": text}, "here")


def test_counts_and_times():
    budget = Budget.parse({"max_macs": "0.2G", "max_latency": "1500 us"}, "here")
    assert (budget.max_macs, budget.max_latency) == (200_000_000, 1.5)


def test_counts_keep_three_digits():
    counts = [999, 5_874_116, 788_000, 999_700, 1_290_000_000]
    assert list(map(format_count, counts)) == ["999", "5.87 M", "788 K", "1.00 M", "1.29 G"]


def test_duplicate_key_names_its_line():
    with pytest.raises(InputError, match="r line 3: duplicate key 'b'"):
        parse_yaml("a:\n  b: 1\n  b: 2\n", "r")


ALIAS_CHAIN = "a0: &a0 [1, 1]\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(40))


@pytest.mark.parametrize("text", ["[" * 5000, ALIAS_CHAIN, "a: &a [*a]"])
def test_yaml_past_the_limits_is_refused(text):
    with pytest.raises(InputError, match="past the limit"):
        parse_yaml(text, "r")


def test_anchors_and_merges_work():
    assert parse_yaml("a: &a {x: 1, y: 1}\nb: {<<: *a, y: 2}", "r")["b"] == {"x": 1, "y": 2}


def test_oversized_yaml_is_refused(tmp_path):
    (path := tmp_path / "r.yaml").write_text("#" * (2**20 + 1))
    with pytest.raises(InputError, match="limit of 1 MiB"):
        read_yaml_mapping(path)
