"""Serves the preview, and adds to each page its problems and a script that reloads it."""

import os
import re
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from urllib.parse import unquote, urlsplit

from theorylab.media import media_type
from theorylab.render.templates import Templates
from theorylab.serve.preview import Preview, described
from theorylab.toolchain import bundle

NEXT_BUILD = "_next-build/"
RANGE = re.compile(r"bytes=(\d{0,15})-(\d{0,15})", re.ASCII)


class Server(ThreadingTCPServer):
    daemon_threads = True
    # On Windows this would let two servers share a port.
    allow_reuse_address = os.name != "nt"
    # A page requests all its files at once, and a connection that overflows the queue waits a
    # second.
    request_queue_size = 64

    def __init__(self, port: int, preview: Preview) -> None:
        super().__init__(("127.0.0.1", port), Handler)
        self.preview = preview
        self.templates = Templates(Path(), {})
        self.reloader = bundle("scripts/reload.ts").read_text("utf-8")
        self.last_shown: dict[str, bytes] = {}
        """Each page as last served. Errors are shown over it, to keep the scroll position."""


class Handler(BaseHTTPRequestHandler):
    server: Server

    def handle(self) -> None:
        # A page that reloads drops the requests that it had under way.
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self) -> None:
        path = unquote(urlsplit(self.path).path).removeprefix("/")
        # Guard against DNS rebinding, by which another site could read the drafts.
        if self.headers.get("Host", "").partition(":")[0] not in ("127.0.0.1", "localhost"):
            self._send(HTTPStatus.FORBIDDEN, "refusal.txt", b"Use 127.0.0.1 or localhost.")
        elif path.startswith(NEXT_BUILD):
            state = self.server.preview.state_after(path.removeprefix(NEXT_BUILD), seconds=20)
            self._send(HTTPStatus.OK, "state.txt", state.encode())
        else:
            self._send_file(f"{path}index.html" if path[-1:] in "/" else path)

    def _send_file(self, path: str) -> None:
        build, render = self.server.preview.latest, self.server.templates.render
        site, error = build.site, build.error
        is_page = path.endswith(".html") and path != "progress.html" and "assets/" not in path
        status, content = HTTPStatus.OK, b""
        if error and is_page:
            status = HTTPStatus.INTERNAL_SERVER_ERROR
        elif path not in site:
            status, error = HTTPStatus.NOT_FOUND, f"The site has no {path}"
        else:
            try:
                content = site[path]()
            except Exception as failure:
                status, error = HTTPStatus.INTERNAL_SERVER_ERROR, described(failure)
        if status != HTTPStatus.OK:
            content = self.server.last_shown.get(path) or render("problems.html").encode()
            path, is_page = "problems.html", True
        elif is_page:
            self.server.last_shown[path] = content
        if is_page:
            content += render("preview.html", error=error, warnings=build.warnings).encode()
            content += f'<script data-build="{build.name}">{self.server.reloader}</script>'.encode()
        self._send(status, path, content)

    def _send(self, status: HTTPStatus, name: str, content: bytes) -> None:
        # Safari plays a video only from a server that supports range requests.
        wanted = RANGE.fullmatch(self.headers.get("Range", "")) if status == HTTPStatus.OK else None
        if wanted and (wanted[1] or wanted[2]):
            first = int(wanted[1]) if wanted[1] else max(0, len(content) - int(wanted[2]))
            whole = len(content)
            content = content[first : int(wanted[2]) + 1 if wanted[1] and wanted[2] else None]
            sent = f"{first}-{first + len(content) - 1}" if content else "*"
            self.send_response(
                HTTPStatus.PARTIAL_CONTENT
                if content
                else HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE
            )
            self.send_header("Content-Range", f"bytes {sent}/{whole}")
        else:
            self.send_response(status)
        self.send_header("Accept-Ranges", "bytes")
        self.send_header("Content-Type", f"{media_type(name)}; charset=utf-8")
        self.send_header("Content-Length", str(len(content)))
        hashed = name.startswith("assets/")
        self.send_header("Cache-Control", "max-age=86400, immutable" if hashed else "no-store")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, format: str, *args: object) -> None:
        """Requests are not logged: the terminal is for the author's problems."""
