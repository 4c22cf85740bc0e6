import html
import json
import re
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image

import slimlab
from slimlab.report.accuracy_figures import bars
from slimlab.report.canvas import as_png, styled
from tests.helpers import cli, needs_chinese_font, put

HOSTILE = '</pre><script>document.title="taken"</script>"$x^$甘蔗'
# Loads the page in a frame of each width, and writes down what the browser made of it.
PROBE = """<body><pre id="out"></pre><script>
const found = {};
for (const width of [1280, 375]) {
  const frame = Object.assign(document.createElement("iframe"), {width, height: 800, src: "page.html"});
  frame.onload = () => {
    const page = frame.contentDocument, heads = [...page.querySelector(".sortable").tHead.rows[0].cells];
    const size = heads.find(head => head.textContent === "size");
    const rows = size.closest("table").tBodies[0].rows;
    const column = () => [...rows].map(row => +row.cells[size.cellIndex].dataset.value);
    const orders = [1, 2].map(() => (size.querySelector("button").click(), column()));
    const overflow = page.documentElement.scrollWidth - page.documentElement.clientWidth;
    const broken = [...page.images].filter(image => !image.naturalWidth).length;
    const images = page.images.length, text = page.body.textContent;
    found[width] = {orders, overflow, broken, images, title: page.title, text};
    out.textContent = JSON.stringify(found);
  };
  document.body.append(frame);
}
</script>"""


@pytest.fixture(scope="module")
def renamed(results, tmp_path_factory):
    """The shared run, with a class and a variant named to break out of any markup."""
    folder = tmp_path_factory.mktemp("renamed")
    text = (
        results.path.read_text()
        .replace('"green"', json.dumps(HOSTILE))
        .replace('"slim0.5"', json.dumps(HOSTILE))
    )
    shutil.copy(results.path.with_name("examples.json"), folder)
    assert (
        cli(
            "compare",
            put(folder / "results.json", text),
            "-o",
            folder / "page.html",
            "--figures",
            folder / "f",
        ).exit_code
        == 0
    )
    return folder


def test_a_run_writes_a_page_that_stands_alone_and_its_figures(results):
    page = results.path.with_name("report.html").read_text()
    assert all(address.startswith(("data:", "#")) for address in re.findall(r'(?:src|href)="([^"]*)', page))
    assert (
        page.index("Ship")
        < page.index("<table")
        < page.index("data:image/jpeg")
        < page.index(results.data.fingerprint)
    )
    svgs, pngs = (
        {path.stem for path in results.path.parent.glob(f"figures/*.{kind}")} for kind in ("svg", "png")
    )
    assert svgs == pngs > {"ap50-latency-openvino", "slim0.5-gammas", "slim0.5-channels", "precision-recall"}
    assert page.count("data:image/svg+xml") == len(svgs)


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on the PATH")
def test_in_a_browser_it_sorts_fits_a_phone_and_keeps_names_as_text(renamed):
    flags = (
        "--headless --no-sandbox --disable-gpu --disable-quic --no-first-run --disable-background-networking"
    )
    flags += " --disable-component-update --no-proxy-server --allow-file-access-from-files --dump-dom"
    command = [
        "chromium",
        *flags.split(),
        "--host-resolver-rules=MAP * ~NOTFOUND",
        f"--user-data-dir={renamed / 'b'}",
    ]
    dom = subprocess.run(
        [*command, put(renamed / "probe.html", PROBE).as_uri()], capture_output=True, text=True, timeout=120
    )
    seen = json.loads(html.unescape(re.search(r'<pre id="out">(.*?)</pre>', dom.stdout, re.DOTALL)[1]))
    assert seen.keys() == {"1280", "375"}
    for page in seen.values():
        rising, falling = page["orders"]
        assert rising == sorted(rising) == falling[::-1] != falling
        assert (page["overflow"], page["broken"], page["images"] > 10) == (0, 0, True)
        assert page["title"] == "small: slimlab report"
        assert HOSTILE in page["text"]


def test_names_are_escaped(renamed):
    assert HOSTILE not in (renamed / "page.html").read_text()
    assert "$x^$甘蔗" in (renamed / "f/ap-by-class.svg").read_text()


@needs_chinese_font
def test_chinese_names_are_drawn_as_their_own_glyphs(tmp_path):
    with styled():
        for name in ("甘蔗", "苹果"):
            (tmp_path / f"{name}.png").write_bytes(as_png(bars("", {"a": {name: 1}})))
    one, other = (np.asarray(Image.open(path)) for path in tmp_path.glob("*.png"))
    assert 50 < (one != other).any(axis=2).sum() < 2000


def test_runs_on_other_data_share_a_page_but_no_ranking(write_results, tmp_path):
    first = shutil.copy(write_results([("baseline", "fp32", 9, 0.9, 9)], name="one"), tmp_path / "one.json")
    page = slimlab.render(slimlab.compare(first, write_results([("baseline", "fp32", 1, 0.5, 1)])), "html")
    assert "are not ranked against each other" in page
    assert page.count('class="sortable"') == 2
