"""The addresses that cells read, against a server on loopback."""

import hashlib
import json
import os
import ssl
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import trustme

from tests.command import theorylab, write_files
from tests.load.books import code, notebook, printed
from tests.published import attempted, built, cell, exercise
from theorylab.locations import cache_folder
from theorylab.toolchain.cache import digest


class Handler(BaseHTTPRequestHandler):
    """Each address holds its own name. /busy fails once, /cut always, and /moved redirects."""

    def do_GET(self):
        name = self.path.rpartition("/")[2]
        self.server.asked.append(name)
        body = f"<{name}{self.server.edition}>".encode()
        is_busy = name == "busy" and self.server.asked.count(name) == 1
        self.send_response(
            503 if is_busy else {"moved": 302, "loop": 302, "gone": 404}.get(name, 200)
        )
        self.send_header("Location", "/loop" if name == "loop" else "/there")
        self.send_header("Content-Type", "text/plain; charset=utf-8")
        self.send_header("Content-Length", str(len(body) + 99 * (name == "cut")))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def server(tls=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as made:
        made.asked, made.edition, made.address = [], "", f"http://127.0.0.1:{made.server_port}"
        made.socket = tls.wrap_socket(made.socket, server_side=True) if tls else made.socket
        threading.Thread(target=made.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield made
        finally:
            made.shutdown()


def reading(address):
    return f"from urllib.request import urlopen\nprint(urlopen({address}).read().decode())"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("downloads")
    with server() as host:
        at = host.address
        files = {
            "a.md": "---\nrequirements: [requests==2.32.5]\n---\n"
            + cell(reading(f"'{at}/moved'"))
            + cell(f"import requests\nrequests.get('{at}/q', params={{'n': 1}}).text")
            + cell(f"!wget -q {at}/saved -O d/x.txt\nopen('d/x.txt').read()")
            + cell(reading(f"'{at}/' + 'ysub'[::-1]")),
            "host.md": cell(f"import imagesize\n{reading(repr(f'{at}/host'))}"),
            "raw.md": cell(
                f"import imagesize, socket\nsocket.create_connection({host.server_address})"
            ),
            "stored.ipynb": notebook(
                code(reading(f"'{at}/' + 'derots'[::-1]"), printed("as stored"))
            ),
        }
        without = built(folder, files)
        without.outputs = {name: without.outputs(name) for name in ("a", "raw")}
        unasked = list(host.asked)
        (folder / "source/raw.md").unlink()
        fetched = built(folder, {}, "--download-data", "--strict")
    return folder, at, without, unasked, fetched


def test_without_the_flag_nothing_is_fetched_and_the_build_says_what_is_missing(course):
    _, at, without, unasked, _ = course
    assert unasked == []
    told = "\n".join(x for x in without.problems if "--download-data" in x)
    for name in ("moved", "q?n=1", "saved", "busy", "host"):
        assert f"this code lacks {at}/{name}: " in told
    assert "stored.ipynb:cell 1:1: warning: this code lacks what it downloads" in told
    assert f"This site has no copy of {at}/moved" in without.outputs["a"][0]
    assert "a cell may use the network only with --download-data" in without.outputs["raw"][0]


def test_what_is_pinned_needs_no_flag_and_no_server(course):
    folder, at, *_ = course
    edited = "Now with words.\n\n" + cell("1") + (folder / "source/host.md").read_text()
    site = built(folder, {"host.md": edited}, "--strict")
    assert site.outputs("a") == ["<there>", "'<q?n=1>'", "'<saved>'", "<busy>"]
    assert (site.outputs("host")[1], site.outputs("stored")) == ("<host>", ["as stored"])
    assert site.holds(["<stored>"])
    assert f"{at}/saved" in site.said
    pins = json.loads((folder / "source/theorylab.lock").read_text())["data"]
    assert pins[f"{at}/saved"] == {"sha256": hashlib.sha256(b"<saved>").hexdigest()}


def test_a_download_that_fails_or_has_changed_leaves_nothing(tmp_path):
    with server() as host:
        addresses = [f"{host.address}/{name}" for name in ("cut", "gone", "changed")]
        lock = {"version": 1, "data": {addresses[2]: {"sha256": "0" * 64}}}
        files = {"a.md": cell("\n".join(f"urlopen({x!r})" for x in addresses))}
        files["theorylab.lock"] = json.dumps(lock)
        site = attempted(tmp_path, files, "--download-data", "--no-execute")
    causes = ["the connection broke off", "HTTP status 404", "it has changed since it was pinned"]
    assert [cause for cause in causes if cause in "\n".join(site.problems)] == causes
    assert host.asked.count("cut") == 3
    for address in addresses:
        assert not list((cache_folder() / "toolchain/data" / digest(address)).rglob("download"))
    assert json.loads((tmp_path / "source/theorylab.lock").read_text()) == lock


def test_an_address_that_redirects_for_ever_does_not_cost_the_next(tmp_path):
    with server() as host:
        lesson = "".join(cell(reading(f"'{host.address}/{x}'")) for x in ("loop", "next"))
        assert attempted(tmp_path, {"a.md": lesson}, "--download-data").outputs("a")[1] == "<next>"


def test_addresses_that_differ_in_an_escape_or_a_slash_are_fetched_apart(tmp_path):
    with server() as host:
        endings = ["q?a+b", "q?a%2Bb", "z", "z/"]
        lesson = "".join(cell(reading(f"'{host.address}/{x}'")) for x in endings)
        outputs = built(tmp_path, {"a.md": lesson}, "--download-data").outputs("a")
    assert outputs == ["<q?a+b>", "<q?a%2Bb>", "<z>", "<>"]


def test_wget_and_curl_give_what_the_real_ones_do_or_are_not_run(tmp_path):
    with server() as host:
        at = host.address
        commands = [
            f"!wget {at}/own\n!wget -nc {at}/own -O own",
            f"!wget {at}/x?1\n!wget {at}/x?2",
            f"!wget -N {at}/x?3",
        ]
        reads = ["open('own').read()", "open('x').read(), open('x.1').read()", "open('x').read()"]
        unsure = [
            f"!wget {at}/a {at}/b -O c",
            f"!curl {at}/a >> c",
            f"!curl -G {at}/a --data-raw b",
        ]
        lesson = "".join(cell(f"{x}\n{y}") for x, y in zip(commands, reads, strict=True))
        files = {"a.md": lesson + "".join(map(cell, unsure)), "own": "mine"}
        outputs = built(tmp_path, files, "--download-data").outputs("a")
    assert outputs[:3] == ["'mine'", "('<x?1>', '<x?2>')", "'<x?3>'"]
    assert ["was not run" in x for x in outputs[3:]] == [True] * 3


def test_a_build_that_cannot_fetch_every_address_of_a_loop_says_to_build_again(tmp_path):
    with server() as host:
        loop = f"[urlopen(f'{host.address}/{{n}}').read() for n in range(21)][-1]"
        files = {"a.md": cell(f"from urllib.request import urlopen\n{loop}")}
        first, second = (built(tmp_path, x, "--download-data") for x in (files, {}))
    assert any("build again with --download-data" in x for x in first.problems)
    assert (second.problems, second.outputs("a")) == ([], ["b'<20>'"])


def test_an_address_that_only_a_solution_reads_is_named_and_not_published(tmp_path):
    with server() as host:
        task = exercise("x = 0", reading(f"'{host.address}/key'") + "\nx = 1", "assert x")
        site = attempted(tmp_path, {"a.md": task}, "--download-data", "--no-answers")
    assert f"only a solution uses {host.address}/key," in site.problems[0]
    assert not site.holds(["<key>"])


def test_a_certificate_counts_only_if_the_system_trusts_it(tmp_path):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "trusted.pem")
    with server(tls) as host:
        address = f"https://127.0.0.1:{host.server_port}/safe"
        source = write_files(tmp_path / "source", {"a.md": cell(f"urlopen({address!r})")})
        command = ["check", source, "--download-data", "--no-execute"]
        assert "certificate verify failed" in theorylab(*command).stderr
        trusting = os.environ | {"SSL_CERT_FILE": str(tmp_path / "trusted.pem")}
        assert (theorylab(*command, env=trusting).stderr, host.asked) == ("", ["safe"])


def test_a_proxy_is_used(tmp_path):
    source = write_files(tmp_path, {"a.md": cell("urlopen('http://127.0.0.1:9/proxied')")})
    with server() as proxy:
        others = {x: y for x, y in os.environ.items() if not x.lower().endswith("_proxy")}
        flags, environment = ["--download-data", "--no-execute"], {"http_proxy": proxy.address}
        finished = theorylab("check", source, *flags, env=others | environment)
    assert (finished.stderr, proxy.asked) == ("", ["proxied"])
