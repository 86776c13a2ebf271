"""Times web pages in headless Chromium and Firefox: the first picture, a slider, and the engine against the program."""
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
os.environ["DESCENT_LAB"] = PROGRAM = sys.argv[1]
sys.path.insert(0, str(HERE.parent / "app"))
from browser import Chromium, Firefox  # noqa: E402
from compare import product  # noqa: E402
from reader import Reader  # noqa: E402

RESOURCES = HERE.parents[1] / "resources"
STUDIES = [*(RESOURCES / "presets" / f"{name}.json" for name in ("first-curve", "polynomial", "random-features")),
           HERE / "mlp-small.json"]
FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0].startTime"
# The session draws the first new points, and then reports a count of fits that is no longer zero.
WATCH = r"""void (window.delay = new Promise(done => {
    let start, begun;
    addEventListener("input", event => start ??= event.timeStamp, true);
    const status = document.querySelector("#status");
    new MutationObserver(() => {
        if (parseInt(status.textContent) == 0) begun = true;
        else if (begun) requestAnimationFrame(() => done(performance.now() - start));
    }).observe(status, {childList: true});
}))"""


def write(*words):
    subprocess.run([PROGRAM, *words], check=True, capture_output=True)


def lessons(reader, folder):
    sizes, painted, live = [], [], []
    for lesson in sorted((RESOURCES / "lessons").glob("*.json")):
        page = folder / f"{lesson.stem}.html"
        if not page.exists():
            write("handout", lesson.stem, "--out", page)
        reader.open(page)
        sizes.append(page.stat().st_size / 1e6)
        live.append(reader.value("performance.now()") / 1000)
        painted.append(reader.value(FIRST_PAINT) / 1000)
    print(f"lessons: {min(sizes):.2f} to {max(sizes):.2f} MB (target 4), the first picture within {max(painted):.2f} s "
          f"(target 1), and the first step ready after {statistics.median(live):.1f} s in the median", flush=True)


def slider(reader, folder):
    reader.open(folder / "two-descents.html")
    delays = []
    for share in (0.2, 0.7, 0.3, 0.8, 0.4):
        reader.value(WATCH)
        reader.slide("noise", share)
        delays.append(reader.value("delay") / 1000)
    print(f"first points after a slider: {statistics.median(delays):.3f} s, {max(delays):.3f} s at worst (target 0.2)")


def engine(reader, folder):
    reader.open(folder / "two-descents.html")
    for study in STUDIES:
        times = []
        for _ in range(3):
            start = time.perf_counter()
            reader.value(f"descentLab.run({json.dumps(study.read_text())}).then(text => text.length)")
            times.append(time.perf_counter() - start)
        page, native = statistics.median(times), product(PROGRAM, study)[0]
        print(f"{study.stem:<16} page {page:.2f} s  program {native:.2f} s  ratio {page / native:.1f} (target 3)")


def main(folder, names):
    write("run", "two-descents", "--figure", folder / "two-descents.html")
    for kind in (Chromium, Firefox):
        print(kind.__name__, flush=True)
        browser = kind(folder / kind.__name__)
        for part in (lessons, slider, engine):
            if not names or part.__name__ in names:
                part(Reader(browser), folder)
        browser.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary), sys.argv[2:])
