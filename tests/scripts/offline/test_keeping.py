"""Keeping a hosted course. Every page here is under the manual's Content Security Policy."""

import json
import random
import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests import browsers
from tests.accessibility import assert_accessible
from tests.command import build, wait_until, write_files
from tests.distribution import write_distribution
from tests.pages import contents
from tests.reader import NOT_FOUND, PHONE, WORDS, Experiment
from tests.scripts.offline.host import hosting
from tests.targets.test_frames import LESSON, PYTHON, use_cell, use_experiment

FOLDER = "/내 수업/"
BUTTON, NOTICE = "[data-keep-offline]", "[data-kept-notice]"
STORED = """async () => {
    const keys = (await caches.keys()).map(async (name) => (await caches.open(name)).keys());
    return (await Promise.all(keys)).flat().map((request) => request.url);
}"""
READ = "(await caches.match(x))?.text()"
WORKERS = "async () => (await navigator.serviceWorker.getRegistrations()).length"


def texts(word):
    return {
        "site.yml": "title: Kept\n",
        "a.md": f"# A\n\nThe {word} text. See [the other](평균.md), and [a sound](sound.mp3).\n",
        "평균.md": f"---\nsummary: The {word} summary.\n---\n# Mean\n\nA {word} aardvark.\n",
        "same.md": "# Same\n",
        "sound.mp3": word.encode() + random.Random(0).randbytes(1_000_000),
    }


@pytest.fixture(scope="module")
def editions(tmp_path_factory):
    folder = tmp_path_factory.mktemp("editions")
    return {
        word: build(write_files(folder / "source", texts(word)), folder / word, "--zip")
        for word in ("old", "new")
    }


@pytest.fixture
def host(editions):
    with hosting() as host:
        host.publish(editions["old"], FOLDER)
        host.root = host.address + quote(FOLDER)
        yield host


@pytest.fixture
def front(visit, host):
    return visit(host.address, quote(FOLDER[1:]), excused=NOT_FOUND, **PHONE)


def keep(page, outcome="kept"):
    page.click(BUTTON)
    expect(page.locator(BUTTON)).to_have_attribute("data-keep-offline", outcome)


def reads(page, address, text, notice=None):
    page.goto(address)
    expect(page.locator("main")).to_contain_text(text)
    if notice:
        expect(page.locator(NOTICE)).to_have_attribute("data-kept-notice", notice)


def fetched(page, path):
    return page.evaluate("async (path) => (await fetch(path)).text()", path)


def asset_named(site, name):
    (file,) = site.glob(f"assets/{name}.*")
    return f"assets/{file.name}"


def test_nothing_is_kept_until_asked_and_it_can_be_undone(front, host, editions):
    size = json.loads((editions["old"] / "offline.json").read_text())["bytes"]
    expect(front.locator(BUTTON)).to_contain_text(f"({size / 1e6:.2g} MB)")
    assert (front.evaluate(WORKERS), front.evaluate(STORED)) == (0, [])

    host.holds = "mp3"
    keep(front, "keeping")
    front.wait_for_function("document.querySelector('.keep-offline progress').position > 0")
    assert_accessible(front, "light")
    keep(front, "")  # The button now cancels.
    assert (front.evaluate(WORKERS), front.evaluate(STORED)) == (0, [])

    host.release.set()
    keep(front)
    assert not [x for x in host.asked if x.endswith(".zip")]
    front.reload()
    expect(front.locator(BUTTON)).to_have_attribute("data-keep-offline", "kept")
    keep(front, "")
    assert (front.evaluate(WORKERS), front.evaluate(STORED)) == (0, [])


def test_it_can_be_installed(front, host):
    front.locator("link[rel=manifest]").wait_for(state="attached")
    found = front.context.new_cdp_session(front).send("Page.getAppManifest")
    assert found["errors"] == []
    manifest = found["manifest"]
    assert (manifest["name"], manifest["scope"]) == ("Kept", host.root)
    assert manifest["startUrl"] == f"{host.root}en/index.html"
    measure = """async (src) => {
        const image = await createImageBitmap(await (await fetch(src)).blob());
        return `${image.width}x${image.height}`;
    }"""
    icons = json.loads(found["data"])["icons"]
    sizes = [front.evaluate(measure, x["src"].removeprefix("../")) for x in icons]
    assert sizes == [x["sizes"] for x in icons] == ["192x192", "512x512"]


def test_python_runs_in_a_lesson_never_visited(visit, host, tmp_path):
    files = {"lab.py": PYTHON, "b.md": LESSON.replace("IMPORT", "import mpmath")}
    flags = ["--no-execute", "--pyodide", write_distribution(tmp_path / "pyodide")]
    host.publish(build(write_files(tmp_path / "source", files), tmp_path / "site", *flags), "/")
    host.rewrites = True
    page = visit(host.address, "")
    keep(page)
    host.drops = "."
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.goto(f"{host.address}/en/b.html?double.n=5")
    assert Experiment(page).reaches("ready").readouts()["twice"] == "10"
    use_experiment(page)
    use_cell(page)
    page.locator("[data-cell]").get_by_role("textbox").fill("import mpmath\nprint(mpmath.mpf(3))")
    page.locator("[data-cell] [data-action=run]:visible").click()
    expect(page.locator("[data-cell] output")).to_contain_text("3.0")


def test_every_address_of_a_file_works_offline(front, host, editions):
    host.rewrites = True
    keep(front)
    host.drops = "."
    browser = front.context.new_cdp_session(front)
    browser.send("Network.clearBrowserCache")
    browser.send("ServiceWorker.enable")
    browser.send("ServiceWorker.stopAllWorkers")
    front.fill("main [data-index] input", "aardvark")
    expect(front.locator("main [data-index] a")).to_contain_text("Mean")
    for path in ("en/평균.html", "en/평균?x=1#top"):
        reads(front, host.root + path, "old aardvark", "unreachable")
    for path in ("en", "en/", "", "index.html"):
        reads(front, host.root + path, WORDS["unit_list"])
        expect(front.locator(BUTTON)).to_have_attribute("data-keep-offline", "kept")
    part = """async (path) => {
        const reply = await fetch(path, { headers: { Range: "bytes=1-2" } });
        return [reply.status, reply.headers.get("Content-Range"), await reply.text()];
    }"""
    sound = asset_named(editions["old"], "sound")
    assert front.evaluate(part, f"{sound}?retry=1") == [206, "bytes 1-2/1000003", "ld"]


def test_an_update_takes_only_what_changed_and_leaves_an_open_page_whole(front, host, editions):
    keep(front)
    reads(front, f"{host.root}en/a.html", "old text")
    front.check("[data-learned]")
    host.publish(editions["new"], FOLDER)
    host.asked.clear()
    host.holds = "mp3"
    other = front.context.new_page()
    reads(other, f"{host.root}en/a.html", "old text", "updating")
    host.release.set()
    other.get_by_role("button", name=WORDS["live_kept_reload"]).click()
    expect(other.locator("main")).to_contain_text("new text")
    expect(other.locator("[data-learned]")).to_be_checked()
    old, new = (contents(x) for x in editions.values())
    changed = {FOLDER + x for x in new if old.get(x) != new[x]}
    assert set(host.asked) - {f"{FOLDER}offline-worker.js"} <= changed

    host.drops = "."
    sound = asset_named(editions["old"], "sound")
    assert fetched(front, f"../{sound}").startswith("old")
    assert "old summary" in fetched(front, "평균.previews.js")
    assert "new summary" in fetched(other, "평균.previews.js")
    host.drops = ""
    front.close()

    def is_tidy():
        other.reload()
        return host.root + sound not in other.evaluate(STORED)

    wait_until(is_tidy)
    expect(other.locator(NOTICE)).to_have_count(0)


@pytest.mark.parametrize("fault", ["dropped", "old page", "missing", "cut short", "full"])
def test_a_failed_update_leaves_the_old_version_whole_and_says_so(fault, front, host, editions):
    keep(front)
    host.publish(editions["new"], FOLDER)
    browser, origin = front.context.new_cdp_session(front), {"origin": host.address}
    search = FOLDER + asset_named(editions["new"], "search-en")
    if fault == "dropped":
        host.drops = "mp3"
    elif fault == "old page":
        host.files[f"{FOLDER}en/평균.html"] = (editions["old"] / "en/평균.html").read_bytes()
    elif fault == "missing":
        host.files[search] = host.files[f"{FOLDER}index.html"]
    elif fault == "cut short":
        host.files[search] = host.files[search][:-9]
    else:
        used = browser.send("Storage.getUsageAndQuota", origin)["usage"]
        browser.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": used + 500_000})
    reads(front, f"{host.root}en/a.html", "old text", "full" if fault == "full" else "failed")
    assert fetched(front, "../" + asset_named(editions["old"], "sound")).startswith("old")

    host.drops = ""
    host.publish(editions["new"], FOLDER)
    browser.send("Storage.overrideQuotaForOrigin", origin)
    front.get_by_role("button", name=WORDS["live_kept_retry"]).click()
    front.get_by_role("button", name=WORDS["live_kept_reload"]).click()
    expect(front.locator("main")).to_contain_text("new text")


def test_a_first_download_that_is_interrupted_says_so_and_goes_on(front, host):
    host.drops = "mp3"
    keep(front, "failed")
    expect(front.locator(".keep-offline [role=status]")).to_have_text(WORDS["offline_interrupted"])
    had = {x for x in front.evaluate(STORED) if "/assets/" in x}
    host.drops = ""
    host.asked.clear()
    front.context.new_cdp_session(front).send("Network.clearBrowserCache")
    keep(front)
    assert not had & {host.address + quote(x) for x in host.asked}


def test_a_course_inside_another_is_kept_and_removed_by_itself(front, host, editions):
    host.publish(editions["new"], f"{FOLDER}inner/")
    keep(front)
    front.goto(f"{host.root}inner/")
    expect(front.locator(BUTTON)).to_have_attribute("data-keep-offline", "")
    keep(front)
    host.drops = "."
    front.context.new_cdp_session(front).send("Network.clearBrowserCache")
    reads(front, f"{host.root}en/a.html", "old text")
    front.goto(host.root)
    keep(front, "")
    reads(front, f"{host.root}inner/en/a.html", "new text", "unreachable")


def test_a_copy_does_not_hide_what_replaces_the_course(front, host):
    keep(front)
    host.files = {f"{FOLDER}en/same.html": b"<link rel=icon href=data:,><main>Something else"}
    front.context.new_cdp_session(front).send("Network.clearBrowserCache")
    reads(front, f"{host.root}en/same.html", "Something else")
    reads(front, f"{host.root}en/a.html", "old text", "unreachable")


def test_a_folder_offers_nothing_and_a_lesson_loads_nothing_for_it(visit, editions):
    page = visit(editions["old"], "index.html")
    expect(page.locator(BUTTON)).to_be_hidden()
    assert not re.search("keep-offline|kept-notice", (editions["old"] / "en/a.html").read_text())


def test_a_rebuild_lists_what_a_first_build_does(editions, source, tmp_path):
    site = build(write_files(source, texts("old")), tmp_path / "site", "--zip")
    build(write_files(source, texts("new")), site, "--zip")
    assert contents(site) == contents(editions["new"])


@pytest.mark.parametrize("start", [browsers.firefox, browsers.webkit])
def test_other_browsers_keep_and_update_it(start, host, editions):
    with start() as browser:
        browser.open(host.root)
        browser.wait_for(".keep-offline:not([hidden])")
        browser.click(BUTTON)
        browser.wait_for("[data-keep-offline=kept]")
        host.publish(editions["new"], FOLDER)

        def is_new():
            browser.open(f"{host.root}en/a.html")
            return "new text" in browser.evaluate("document.body.textContent")

        wait_until(is_new)
        host.drops = "."
        browser.open(f"{host.root}en/{quote('평균')}.html")
        browser.wait_for("[data-kept-notice=unreachable]")
        assert "new aardvark" in browser.evaluate("document.body.textContent")


def test_a_withdrawn_lesson_and_a_withheld_answer_leave_the_copy(visit, host, tmp_path):
    files = {"a.md": "# A\n\nAsked.\n\n::: solution\nSecret\n:::\n", "b.md": "# B\n\nSecret\n"}
    source = write_files(tmp_path / "source", files)
    host.publish(build(source, tmp_path / "site"), FOLDER)
    page = visit(host.address, quote(FOLDER[1:]), excused=NOT_FOUND)
    keep(page)
    texts = f"async () => Promise.all((await ({STORED})()).map(async (x) => {READ}))"
    assert "Secret" in str(page.evaluate(texts))
    (source / "b.md").unlink()
    host.publish(build(source, tmp_path / "site", "--no-answers"), FOLDER)
    reads(page, f"{host.root}en/a.html", "Asked.")
    wait_until(lambda: page.reload() and "Secret" not in str(page.evaluate(texts)))
