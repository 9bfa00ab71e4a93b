"""Whether memory stays flat while a heatmap plays: python -m benchmarks.playing"""

import argparse
import re
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.controls import PYTHON
from benchmarks.memory import memory_samples, private_to_chromium
from benchmarks.sites import lesson_with
from benchmarks.table import Row, report
from benchmarks.visits import ONLY_LOOPBACK

# Chromium keeps the last thousand images that it decoded, and a picture has two.
PICTURES_CACHED = 500
PLAYER = """<script>
let pictures = 0;
addEventListener("load", () => {
  const form = document.querySelector("form[data-experiment]");
  new MutationObserver(() => {
    if (form.dataset.state !== "ready") return;
    if (++pictures === 1) setTimeout(() => form.querySelector("[data-action=play]").click());
    console.log("picture", pictures);
  }).observe(form, { attributeFilter: ["data-state"] });
});
</script>"""
ROWS = [
    Row("start", "Memory at the first picture, MB"),
    Row("after", "Memory after playing, against that when the cache was full, MB", peer="before"),
    Row("pictures", "Pictures played"),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10, help="of playing (default: 10)")
    minutes = parser.parse_args().minutes
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        lesson, log = lesson_with(Path(scratch), PYTHON, "ripples"), Path(scratch, "log")
        lesson.write_text(lesson.read_text("utf-8").replace("</head>", f"{PLAYER}</head>"), "utf-8")
        # With no driver attached: one would keep a copy of every image that the page shows.
        command = ["chromium", "--headless", "--no-sandbox", "--remote-debugging-port=0"]
        command += [f"--user-data-dir={scratch}/profile", "--window-size=1280,800"]
        command += ["--enable-logging=stderr", ONLY_LOOPBACK, lesson.as_uri()]
        with log.open("w") as output, subprocess.Popen(command, stderr=output) as browser:
            try:
                measured = {"start": [memory_at(log, 1)]}
                measured["before"] = [memory_at(log, PICTURES_CACHED + 100)]
                time.sleep(60 * minutes)
                measured["after"] = [memory_at(log, played(log) + 1)]
                measured["pictures"] = [played(log)]
            finally:
                browser.terminate()
    report(ROWS, measured)


def played(log: Path) -> int:
    return max(map(int, re.findall(r'"picture (\d+)"', log.read_text(errors="replace"))), default=0)


def memory_at(log: Path, picture: int) -> float:
    deadline = time.monotonic() + 900
    while played(log) < picture:
        if time.monotonic() > deadline:
            raise SystemExit(f"The page stopped at picture {played(log)}.")
        time.sleep(1)
    with memory_samples(private_to_chromium) as samples:
        time.sleep(10)
    return median(samples)


if __name__ == "__main__":
    main()
