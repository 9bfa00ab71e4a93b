"""`theorylab serve`, as an author meets it: in a terminal, an editor and a browser."""

import os
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from http.client import HTTPConnection

import psutil
import pytest
from playwright.sync_api import expect

from tests.browsers import PATIENCE, chromium
from tests.command import PROJECT, theorylab, wait_until, write_files
from tests.reader import SAVE_DATA

LESSON = {"a.md": "# A\n\nIt is {{ value }}, and $x$.\n", "a.py": "value = 41\n"}


@contextmanager
def serving(source, *flags, **options):
    """The process, in a group of its own as in a terminal, and its port."""
    command = [sys.executable, "-m", "theorylab", "serve", source, "--port", "0", *flags]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, start_new_session=True, **pipes, **options) as process:
        try:
            announcement = next(line for line in process.stdout if "http://127.0.0.1:" in line)
            yield process, int(announcement.split(":")[2].partition("/")[0])
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def get(port, path, **headers):
    connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
    connection.request("GET", path, headers=headers)
    with connection.getresponse() as response:
        return response.status, response.read().decode()


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=PATIENCE * 1000)
    with chromium() as started:
        started.page.add_init_script(SAVE_DATA)  # Or each reload would start an experiment.
        yield started


@pytest.fixture
def shows(browser):
    browser.requests.clear()
    yield lambda text: expect(browser.page.locator("body")).to_contain_text(text)
    browser.open("about:blank")


def test_the_page_follows_a_save_of_the_built_in_styles(source, browser, tmp_path):
    for package in ("theorylab", "pycore", "site_templates"):
        left_out = shutil.ignore_patterns("node_modules")
        shutil.copytree(PROJECT / package, tmp_path / package, ignore=left_out)
    with serving(write_files(source, {"a.md": "# A"}), cwd=tmp_path) as (_, port):
        browser.open(f"http://127.0.0.1:{port}/en/a.html")
        with (tmp_path / "site_templates/styles/base.css").open("a") as styles:
            styles.write("h1 { z-index: 7 }")
        expect(browser.page.locator("h1")).to_have_css("z-index", "7")
        browser.open("about:blank")


def test_the_page_follows_every_save(source, browser, shows):
    write_files(source, LESSON | {"a.md": "$\\nosuch$"})
    with serving(source) as (_, port):
        browser.open(f"http://127.0.0.1:{port}/en/a.html")
        shows("a.md:1: bad TeX")
        write_files(source, LESSON)
        shows("It is 41")
        write_files(source, {"a.py": "value = 42\n"})
        shows("It is 42")
        write_files(source, {"templates/parts/footer.html": "First footer"})
        shows("First footer")
        write_files(source, {"templates/parts/footer.html": "Second footer"})
        shows("Second footer")

        write_files(source, {".a.md.tmp": "Moved into place: {{ value }}"})
        (source / ".a.md.tmp").replace(source / "a.md")
        shows("Moved into place: 42")
        (source / "a.md").rename(source / "a.md~")
        write_files(source, {"a.md": "Written anew: {{ value }}"})
        (source / "a.md~").unlink()
        shows("Written anew: 42")

        write_files(source, {"a.py": "\nraise ValueError('<b>no</b>')\n"})
        shows("a.py:2: ValueError: <b>no</b>")
        write_files(source, {"a.py": "import os\nos._exit(1)\n"})
        shows("stopped abruptly")
        write_files(source, {"a.py": "value = 43\n", "templates/parts/footer.html": "{{ nope }}"})
        shows("footer.html:1: UndefinedError")
        (source / "templates/parts/footer.html").unlink()
        shows("Written anew: 43")
        assert all(x.startswith((f"http://127.0.0.1:{port}/", "data:")) for x in browser.requests)


@pytest.mark.parametrize(
    "condition", ["True", "sys.platform == 'emscripten'"], ids=["host", "browser"]
)
def test_a_slow_build_shows_and_a_save_cancels_it(source, browser, shows, condition):
    code = "from helper import value\ndef f(): return {'value': value}"
    lesson = "It is {{ value }}." + "\n\n::: experiment f\n:::" * (condition != "True")
    write_files(source, {"a.md": lesson, "a.py": code, "helper.py": "value = 1"})
    with serving(source) as (process, port):
        browser.open(f"http://127.0.0.1:{port}/en/a.html")
        notice = browser.page.get_by_text("Building…")
        expect(notice).to_be_hidden()
        endless = f"import sys, time\nvalue = 2\nwhile {condition}: time.sleep(1)"
        write_files(source, {"helper.py": endless})
        expect(notice).to_be_visible()
        assert any(line.startswith("Still working on a.md") for line in process.stdout)
        write_files(source, {"helper.py": "value = 3"})
        shows("It is 3.")
        expect(notice).to_be_hidden()
        process.terminate()
        # Had the loop run to its time limit, that would have been reported.
        assert process.communicate()[1] == ""


@pytest.mark.parametrize("inside", [False, True], ids=["from outside", "from inside"])
def test_saves_are_seen_after_the_folder_is_replaced(source, tmp_path, inside):
    def serves(path, text):
        wait_until(lambda: text in get(port, path)[1])

    backup = write_files(tmp_path / "backup", LESSON | {"part/b.md": "Restored"})
    write_files(source, LESSON)
    with serving("." if inside else source, cwd=source if inside else None) as (_, port):
        for way in ("at once", "after a while", "by moving"):
            if way == "by moving":
                source.rename(tmp_path / "old")
            else:
                shutil.rmtree(source)
            if way == "after a while":
                serves("/en/a.html", "Build error")
            shutil.copytree(backup, source)
            serves("/en/b.html", "Restored")
            for number in range(2):
                write_files(source, {"part/b.md": f"Saved {way}, {number}"})
                serves("/en/b.html", f"Saved {way}, {number}")


def test_a_picture_in_a_hidden_folder_is_watched(source):
    picture = '<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="1"/>'.format
    write_files(source, {"a.md": "![Dot](.assets/dot.svg)", ".assets/dot.svg": picture(1)})
    with serving(source) as (_, port):
        write_files(source, {".assets/dot.svg": picture(77)})
        wait_until(lambda: 'width="77"' in get(port, "/en/a.html")[1])


def test_an_error_keeps_the_place_on_the_page(source, browser, shows):
    text = "A paragraph.\n\n" * 200
    with serving(write_files(source, {"a.md": text})) as (_, port):
        browser.open(f"http://127.0.0.1:{port}/en/a.html")
        browser.evaluate("scrollTo({ top: 3000, behavior: 'instant' })")
        mistakes = [("a.md", "$\\nosuch$", text), ("templates/lesson.html", "{{ nope }}", None)]
        for path, mistake, repaired in mistakes:
            write_files(source, {path: mistake})
            shows(f"{path}:1:")
            browser.reload()
            expect(browser.page.get_by_role("alert")).to_be_in_viewport()
            write_files(source, {path: repaired}) if repaired else (source / path).unlink()
            expect(browser.page.get_by_role("alert")).to_have_count(0)
            browser.page.wait_for_function("scrollY === 3000")


def test_warnings_show_in_the_terminal_and_on_the_page(source, browser, shows):
    write_files(source, {"a.md": "---\ntitel: <b>A</b>\n---\nText."})
    with serving(source) as (process, port):
        warning = process.stderr.readline().strip()
        assert "a.md:2: warning: unknown key 'titel'" in warning
        browser.open(f"http://127.0.0.1:{port}/en/a.html")
        expect(browser.page.get_by_text(warning)).to_be_hidden()
        browser.page.get_by_text("1 warning", exact=True).click()
        expect(browser.page.get_by_text(warning)).to_be_visible()
        write_files(source, {"a.md": "Mended."})
        shows("Mended.")
        expect(browser.page.get_by_text("warning")).to_have_count(0)


def test_it_serves_the_site_alone_and_on_loopback_alone(source):
    with serving(write_files(source, LESSON)) as (process, port):
        sockets = psutil.Process(process.pid).net_connections()
        assert [tuple(x.laddr) for x in sockets if x.status == "LISTEN"] == [("127.0.0.1", port)]
        assert get(port, "/")[0] == get(port, "/en/", Host=f"localhost:{port}")[0] == 200
        assert get(port, "/", Host="drafts.example")[0] == 403
        assert get(port, "/a.py")[0] == get(port, "/en/../../a.md")[0] == 404
    assert list(source.parent.iterdir()) == [source]


def test_a_busy_port(source):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        finished = theorylab("serve", write_files(source, LESSON), "--port", port)
    assert finished.returncode == 1
    assert finished.stderr.startswith(f"cannot use port {port}")
    assert "--port" in finished.stderr


@pytest.mark.parametrize("looping", [False, True], ids=["idle", "looping"])
@pytest.mark.parametrize(
    "stop",
    [lambda pid: os.killpg(pid, signal.SIGINT), lambda pid: os.kill(pid, signal.SIGTERM)],
    ids=["Ctrl+C", "SIGTERM"],
)
def test_stopping_leaves_no_traceback_and_no_process(source, tmp_path, stop, looping):
    write_files(source, LESSON | {"b.md": "---\npython: a.py\n---\n{{ value }}"})
    with serving(source) as (process, _):
        if looping:
            begun = tmp_path / "begun"
            write_files(source, {"a.py": f"open({str(begun)!r}, 'w')\nwhile True: pass\n"})
            wait_until(begun.exists)
        assert len(psutil.Process(process.pid).children(recursive=True)) == 2 + looping
        stop(process.pid)
        # Children inherit stderr, so it ends only once they all have.
        assert process.communicate(timeout=30)[1] == ""
        assert process.returncode == 130


def test_a_part_of_a_file_is_sent_on_request(source):
    write_files(source, {"a.md": "[notes](n.txt)", "n.txt": "0123456789"})
    with serving(source) as (_, port):
        wait_until(lambda: "assets/n." in get(port, "/en/a.html")[1])
        path = "/assets/n." + get(port, "/en/a.html")[1].split("assets/n.")[1].partition('"')[0]
        for asked, expected in {
            "0-1": (206, "01"),
            "7-": (206, "789"),
            "-2": (206, "89"),
            "8-99": (206, "89"),
            "10-": (416, ""),
            "0-1,4-5": (200, "0123456789"),
        }.items():
            assert get(port, path, Range=f"bytes={asked}") == expected
