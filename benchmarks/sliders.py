"""Whether a book's notebooks run, and their sliders move their pictures: see performance.md."""

import argparse
import socket
import time
from collections import Counter
from pathlib import Path
from typing import Any

from benchmarks.same_results import NOT_COUNTED, SECONDS, Jupyter
from tests import browsers
from theorylab.load.course import load_course

TRIAL = Path(__file__).with_name("sliders.js").read_text("utf-8").partition("\n")[2]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("book", type=Path, help="the source folder")
    parser.add_argument("site", type=Path, help="what was built from it")
    parser.add_argument("--peer", help="a Python with nbclient and jupytext, to say which count")
    parser.add_argument("--keep", type=Path, help="a folder that keeps Jupyter's results")
    parser.add_argument("--only", default="*", help="a pattern for the lessons' paths")
    parser.add_argument("--browser", choices=["chromium", "firefox", "webkit"], default="chromium")
    options = parser.parse_args()
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        raise SystemExit("This runs other people's code, so give it no network but loopback.")
    files = load_course(options.book, [], with_drafts=False).files
    verdicts = Counter[str]()
    with getattr(browsers, options.browser)() as browser:
        for file in (x for x in files if Path(x.path).match(options.only)):
            page = (options.site / file.address).resolve()
            if 'id="tl-cells"' not in page.read_text("utf-8"):
                continue
            jupyter = Jupyter(options.peer, options.book, file.path, options.keep)
            theirs = jupyter.results(1) if options.peer else []
            verdict, detail = (
                (NOT_COUNTED, theirs) if isinstance(theirs, str) else tried(browser, page)
            )
            print(f"{file.path}: {verdict}: {detail}", flush=True)
            verdicts[verdict] += 1
    for verdict, count in verdicts.most_common():
        print(count, verdict)


def tried(browser: Any, page: Path) -> tuple[str, str]:
    browser.open(page.as_uri())
    time.sleep(1)  # The cells' script loads after the page.
    deadline = time.monotonic() + 3 * SECONDS
    while not (report := browser.evaluate(TRIAL)):
        if time.monotonic() > deadline:
            return "stops", "it did not finish"
        time.sleep(1)
    if not report["offered"]:
        return "is not offered", ""
    detail = f"{report['moved']} sliders move their pictures"
    detail += "".join(f"\n    does not: {x}" for x in report["still"])
    detail += "".join(f"\n    error: {x}" for x in report["errors"])
    return "has errors" if report["errors"] else "has still sliders" if report[
        "still"
    ] else "runs", detail


if __name__ == "__main__":
    main()
