"""Players, drawings and frames of other sites."""

import io
import wave

import pytest
from playwright.sync_api import expect

from tests.command import build, write_files
from tests.reader import requests_of

ELSEWHERE = "https://elsewhere.test/embed/cone"
LESSON = f"""# Media

![A tone](tone.wav)

<video src="tone.wav" width="320"><track src="words.vtt" srclang="en" default></video>

<audio src="https://elsewhere.test/a.mp3" preload="auto" autoplay></audio>

<svg viewBox="0 0 4 3" width="120" onload="top.ran = true"><path d="M0 0L4 3" stroke="black"/></svg>

<iframe width="480" height="270" src="{ELSEWHERE}" title="A cone"></iframe>
"""
PROBE = "<body><script>try { top.ran = true } catch { document.body.append('Kept out') }</script>"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root, tone = tmp_path_factory.mktemp("media"), io.BytesIO()
    with wave.open(tone, "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(16000))
    captions = "WEBVTT\n\n00:00.000 --> 00:01.000\n안녕\n"
    files = {"a.md": LESSON, "tone.wav": tone.getvalue(), "words.vtt": captions}
    return build(write_files(root / "source", files), root / "site")


def test_media_loads_from_the_folder_alone(visit, site):
    page = visit(site, "en/a.html")
    expect(page.get_by_label("A tone")).to_have_js_property("duration", 2)
    expect(page.locator("track")).to_have_js_property("readyState", 2)
    assert page.locator("track").evaluate("(x) => x.track.cues[0].text") == "안녕"
    expect(page.locator("article img")).to_have_js_property("naturalHeight", 90)
    assert page.evaluate("window.ran") is None


def test_a_frame_loads_in_a_sandbox_when_clicked(chromium, site):
    with chromium.new_context() as context:
        context.route(ELSEWHERE, lambda route: route.fulfill(body=PROBE, content_type="text/html"))
        page = context.new_page()
        asked = requests_of(page)
        page.goto((site / "en/a.html").as_uri())
        before = page.locator(".embed").bounding_box()
        assert ELSEWHERE not in asked
        page.get_by_role("link", name="A cone").click()
        frame = page.get_by_title("A cone")
        expect(frame.content_frame.locator("body")).to_contain_text("Kept out", use_inner_text=True)
        assert "allow-scripts" in frame.get_attribute("sandbox")
        assert "top-navigation" not in frame.get_attribute("sandbox")
        assert page.locator(".embed").bounding_box()["height"] == before["height"] == 270


def test_without_scripts_a_frame_is_a_link(visit, site):
    page = visit(site, "en/a.html", java_script_enabled=False)
    expect(page.get_by_role("link", name="A cone")).to_have_attribute("href", ELSEWHERE)
