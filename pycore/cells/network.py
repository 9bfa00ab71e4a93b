"""Answers a lesson's HTTP requests from the copies that the build downloaded."""

import io
import re
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

from pycore.importing import when_imported

FOLDER = ".downloads"


def place_of(address: str) -> str:
    """The path of a URL's copy in the lesson's data, however a library percent-encodes the URL."""
    from hashlib import sha256
    from urllib.parse import unquote

    whole = re.sub(r"^(\w+://[^/?]*)/?", r"\1/", address.strip().partition("#")[0])
    whole = re.sub(r"(?i)%(?![\da-f]{2})", "%25", whole)
    # These signs have another meaning when they are escaped: a+b is not a%2Bb.
    plain = unquote(re.sub(r"(?i)%(2[56bf]|3[bdf])", lambda x: f"%25{x[1].upper()}", whole))
    return f"{FOLDER}/{sha256(plain.encode()).hexdigest()[:16]}"


class Copies:
    def __init__(self) -> None:
        self.root = ""
        self.on_miss: Callable[[str], object] = lambda _: None

    def get(self, address: str, method: str = "GET") -> tuple[str, bytes]:
        """The media type and content of the URL's copy. Raises ConnectionError if there is none."""
        if method != "GET":
            raise ConnectionError(f"a page cannot send a {method} request to {address}")
        try:
            kind, _, content = Path(self.root, place_of(address)).read_bytes().partition(b"\n")
        except FileNotFoundError:
            self.on_miss(address)
            raise ConnectionError(f"this site has no copy of {address}") from None
        return kind.decode(), content


copies = Copies()


def serve(root: str, on_miss: Callable[[str], object]) -> None:
    is_first, copies.root, copies.on_miss = not copies.root, root, on_miss
    if is_first:
        when_imported("urllib.request", _serve_urllib)
        when_imported("requests.adapters", _serve_requests)
        # This module of urllib3 reaches the network through Pyodide's JavaScript bridge, and cannot
        # be imported without it.
        unplugged: Any = SimpleNamespace(inject_into_urllib3=lambda: None)
        sys.modules["urllib3.contrib.emscripten"] = unplugged


def _serve_urllib(module: Any) -> None:
    from email.message import Message
    from urllib.error import URLError
    from urllib.response import addinfourl

    usual = module.OpenerDirector.open

    def open(opener: object, fullurl: Any, data: Any = None, *given: Any, **named: Any) -> Any:
        request = module.Request(fullurl, data) if isinstance(fullurl, str) else fullurl
        if request.type not in ("http", "https"):
            return usual(opener, fullurl, data, *given, **named)
        try:
            kind, content = copies.get(request.full_url, request.get_method())
        except ConnectionError as error:
            raise URLError(str(error)) from None
        headers = Message()
        headers["Content-Type"], headers["Content-Length"] = kind, str(len(content))
        response = addinfourl(io.BytesIO(content), headers, request.full_url, 200)
        vars(response).update(reason="OK", getheader=headers.get, getheaders=headers.items)
        return response

    module.OpenerDirector.open = open
    # The real build_opener loads TLS certificates, which a page does not have.
    module.build_opener = partial(_opener, module)


def _opener(module: ModuleType, *_: object) -> Any:
    opener = module.OpenerDirector()
    for handler in (module.FileHandler, module.DataHandler, module.UnknownHandler):
        opener.add_handler(handler())
    return opener


def _serve_requests(module: ModuleType) -> None:
    def send(adapter: Any, request: Any, **_: object) -> Any:
        try:
            kind, content = copies.get(request.url, request.method)
        except ConnectionError as error:
            raise module.ConnectionError(str(error), request=request) from None
        headers = {"Content-Type": kind, "Content-Length": str(len(content))}
        response = sys.modules["urllib3"].HTTPResponse(
            io.BytesIO(content), headers, 200, reason="OK", preload_content=False
        )
        return adapter.build_response(request, response)

    module.HTTPAdapter.send = send
