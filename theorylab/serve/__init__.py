"""`theorylab serve`: a preview on localhost that is rebuilt at every save."""

from pathlib import Path
from threading import Thread
from typing import Any

from theorylab.builder import Builder
from theorylab.load.course import source_folder
from theorylab.model.problems import BuildError
from theorylab.serve.preview import Preview
from theorylab.serve.server import Server
from theorylab.serve.watcher import Watcher
from theorylab.status import say
from theorylab.toolchain import bundler


def serve(source: Path, port: int, **options: Any) -> None:
    source = source_folder(source)
    preview = Preview(source)
    try:
        server = Server(port, preview)
    except OSError as error:
        raise BuildError(f"cannot use port {port}: {error.strerror}; try another --port") from None
    serving = Thread(target=server.serve_forever, daemon=True)
    with Watcher(source) as watcher:
        watcher.wait()
        while True:
            # A builder keeps theorylab's own scripts and styles, so a change needs a new one.
            watcher.own_files_changed.clear()
            bundler.sources.cache_clear()
            with Builder(source, preview=True, **options) as builder:
                while not watcher.own_files_changed.is_set():
                    preview.rebuild(builder, cancelled=watcher.saved)
                    if preview.latest.name and not serving.is_alive():
                        serving.start()
                        say(f"Serving http://127.0.0.1:{server.server_address[1]}/ (Ctrl+C stops)")
                    watcher.wait()
