"""Watches for saves, even during a build or after the source folder has been replaced."""

import os
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread
from typing import Self

from watchfiles import Change, watch

from theorylab.locations import SITE_TEMPLATES
from theorylab.media import media_type
from theorylab.model.problems import BuildError

TICK_SECONDS = 0.2


class Watcher:
    def __init__(self, source: Path) -> None:
        self.saved = Event()
        """Set at each save, and once when watching begins, so that no earlier save is missed."""
        self.own_files_changed = Event()
        """Set when one of theorylab's own templates, styles or scripts is saved."""
        self._source = source.resolve()
        self._working_folder = Path.cwd()
        self._stop = Event()
        self._thread = Thread(target=self._keep_watching, daemon=True)
        self._failure: Exception | None = None

    def wait(self) -> None:
        while not self.saved.wait(TICK_SECONDS):  # On Windows, Ctrl+C cannot end an endless wait.
            pass
        if self._failure:
            raise BuildError(f"cannot watch {self._source} for changes: {self._failure}")
        self.saved.clear()

    def _keep_watching(self) -> None:
        try:
            while not self._stop.is_set():
                try:
                    self._watch_until_replaced()
                except FileNotFoundError:
                    self._stop.wait(TICK_SECONDS)
        except Exception as failure:
            self._failure = failure
            self.saved.set()

    def _watch_until_replaced(self) -> None:
        watched = self._source.stat()
        batches = watch(
            self._source,
            SITE_TEMPLATES,
            step=10,
            rust_timeout=int(TICK_SECONDS * 1000),
            yield_on_timeout=True,
            stop_event=self._stop,
            ignore_permission_denied=True,
        )
        for count, changes in enumerate(batches):
            paths = [Path(path) for _, path in changes]
            if count == 0:
                os.chdir(self._working_folder)  # This may be the folder that was replaced.
            if any(path.is_relative_to(SITE_TEMPLATES) for path in paths):
                self.own_files_changed.set()
            # Check for a deletion too, since a new folder can reuse the old one's inode number.
            gone = (Change.deleted, str(self._source)) in changes or not self._is_still(watched)
            if count == 0 or gone or not all(map(self._is_hidden, paths)):
                self.saved.set()
            if gone:
                return

    def _is_still(self, watched: os.stat_result) -> bool:
        with suppress(OSError):
            return os.path.samestat(watched, self._source.stat())
        return False

    def _is_hidden(self, path: Path) -> bool:
        """Whether the path is hidden, as editors' own files are. Some keep pictures in .assets."""
        inside = path.parts[len(self._source.parts) :] if path.is_relative_to(self._source) else ()
        is_picture = media_type(path.name).startswith("image/") and not path.name.startswith(".")
        return not is_picture and any(name.startswith(".") for name in inside)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        self._thread.join()
