"""Downloads the URLs that cells read, if the author asks, and pins their hashes."""

import hashlib
from contextlib import suppress

from pycore.cells.network import place_of
from theorylab import limits
from theorylab.locations import PINS
from theorylab.model.execution import Cause, Obstacle
from theorylab.model.folder import Folder
from theorylab.status import say
from theorylab.toolchain.cache import cached_file, digest
from theorylab.toolchain.http import DownloadError, download
from theorylab.toolchain.pins import Pins

NOT_ASKED = Obstacle(Cause.NOT_DOWNLOADED, "build once with --download-data to fetch and pin it")


class _NotAskedError(Exception):
    pass


class Downloads:
    """One build's downloads. Each one that is available is added to `folder.downloads`."""

    def __init__(self, folder: Folder, *, may_fetch: bool) -> None:
        self.may_fetch = may_fetch
        self.addresses: dict[str, str] = {}
        """The URL of each available download, by its path in a lesson's data."""
        self._folder = folder
        self.pins = Pins(str(folder.root.resolve()))
        self._obstacles: dict[str, Obstacle] = {}
        for address in self.pins.section("data"):
            with suppress(_NotAskedError):
                self._add(address, may_fetch=False)

    def obstacle(self, address: str) -> Obstacle | None:
        """Why the URL's content is unavailable, or None once it is at `place_of(address)`."""
        if place_of(address) not in self.addresses and address not in self._obstacles:
            try:
                self._add(address, may_fetch=self.may_fetch)
            except _NotAskedError:
                self._obstacles[address] = NOT_ASKED
            except DownloadError as error:
                why = f"it could not be downloaded ({error})"
                self._obstacles[address] = Obstacle(Cause.UNREACHABLE, why)
        return self._obstacles.get(address)

    def read_by(self, lesson: str) -> list[str] | None:
        """The URLs that the lesson read when it last ran, for builds that do not run it."""
        return self.pins.section("read_by").get(lesson)

    def note_read_by(self, lesson: str, addresses: list[str]) -> None:
        self.pins.pin("read_by", lesson, sorted(addresses))

    def _add(self, address: str, *, may_fetch: bool) -> None:
        pinned = self.pins.section("data").get(address, {}).get("sha256")

        def fetched() -> tuple[str, bytes]:
            if not may_fetch:
                raise _NotAskedError
            say(f"Downloading {address}")
            got = download(address, limits.DATA_BYTES)
            found = hashlib.sha256(got.content).hexdigest()
            if pinned not in (None, found):
                raise DownloadError(
                    f"it has changed since it was pinned; to accept that, remove it from {PINS}"
                )
            return found, f"{got.media_type}\n".encode() + got.content

        # The cache is keyed by the content's hash, so a URL that is not pinned must be fetched
        # first.
        sha256, content = (pinned, None) if pinned else fetched()
        kind, key = f"data/{digest(address)}", digest(sha256)
        file = cached_file(kind, key, "download", lambda: content or fetched()[1])
        self.pins.pin("data", address, {"sha256": sha256})
        self._folder.downloads[place_of(address)] = file
        self.addresses[place_of(address)] = address
