"""Visits to a page in a fresh Chromium profile, and what they cost in bytes."""

import gzip
import shutil
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Page, Playwright

SETTLE_MS = 3000
# A peer, or the browser itself, could otherwise spend measured time on the network.
ONLY_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


@contextmanager
def fresh_page(playwright: Playwright) -> Iterator[Page]:
    program = shutil.which("chromium")
    with playwright.chromium.launch(executable_path=program, args=[ONLY_LOOPBACK]) as browser:
        page = browser.new_page()
        page.wait_for_timeout(SETTLE_MS)  # The browser's own start is no part of a visit.
        yield page


@contextmanager
def served(folder: Path) -> Iterator[tuple[str, set[Path]]]:
    """An address on loopback, and the files that have been asked for there."""
    sent: set[Path] = set()

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, code: int | str = "", size: int | str = "") -> None:
            if code == 200:
                sent.add(Path(self.translate_path(self.path)))

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", sent
        server.shutdown()


def gzipped_kilobytes(files: Iterable[Path]) -> float:
    return sum(map(_gzipped_size, files)) / 1000


@cache
def _gzipped_size(file: Path) -> int:
    return len(gzip.compress(file.read_bytes(), 6))
