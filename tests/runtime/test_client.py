import subprocess

import pytest

from tests.runtime.harness import request, run, script_of, values, write_site
from tests.servers import served
from theorylab.runtime import prepare
from theorylab.toolchain.packages import esbuild, node_modules

ONE = "def f(): return {'one': 1}"
FFT = "def f(): return {'one': np.fft.fft([1])[0].real}"
DAMAGE = {
    "missing": lambda file: file.unlink(),
    "cut": lambda file: file.write_bytes(file.read_bytes()[:-100]),
    "empty": lambda file: file.write_bytes(b""),
    "shortened": lambda file: file.write_bytes(file.read_bytes()[:-102] + b'"'),
}
# Every part's script is loaded by the same code, which finds the first three kinds of damage.
# Each is unpacked by its own, which finds the last.
DAMAGE_TO = {
    "library": list(DAMAGE),
    **{part: ["missing", "shortened"] for part in ("wasm", "glue", "pycore", "extras")},
}


@pytest.mark.parametrize("part", DAMAGE_TO)
def test_a_retry_works_once_a_payload_is_back_on_the_server(chromium, tmp_path, part):
    file = write_site(tmp_path) / "assets" / script_of(part)
    whole = file.read_bytes()
    with served(tmp_path) as host:
        chromium.open(f"{host}/ko/page.html")
        for kind in DAMAGE_TO[part]:
            DAMAGE[kind](file)
            assert run(chromium, FFT) == {"failure": "missing" if kind == "missing" else "damaged"}
            file.write_bytes(whole)
        assert values(run(chromium, FFT)) == {"one": 1}


def test_a_single_file_that_was_cut_short_fails_with_a_reason(chromium, harness, tmp_path):
    whole = (harness / "ko/single.html").read_bytes()
    for end, reason in [(whole.index(b"<body>"), "missing"), (-100, "damaged")]:
        (tmp_path / f"{reason}.html").write_bytes(whole[:end])
        chromium.open((tmp_path / f"{reason}.html").as_uri())
        assert run(chromium, FFT) == {"failure": reason}


def test_a_site_whose_scripts_went_through_a_minifier_still_runs(chromium, tmp_path):
    scripts = list((write_site(tmp_path) / "assets").iterdir())
    before = [script.read_bytes() for script in scripts]
    options = ["--minify", "--legal-comments=none", "--allow-overwrite", "--log-level=error"]
    command = [esbuild(node_modules()), *scripts, *options, f"--outdir={tmp_path / 'assets'}"]
    subprocess.run(command, check=True)
    assert not {script.read_bytes() for script in scripts} & set(before)
    chromium.open((tmp_path / "ko/page.html").as_uri())
    assert values(run(chromium, FFT)) == {"one": 1}


def test_a_browser_without_decompression_streams_is_told_that_it_is_too_old(tab):
    tab.evaluate("delete window.DecompressionStream")
    assert run(tab, ONE) == {"failure": "too-old"}


@pytest.mark.parametrize("fatal", ["os.abort()", "os._exit(0)"])
def test_a_fatal_error_is_a_crash_from_which_python_recovers(shared_tab, fatal):
    assert run(shared_tab, f"import os\ndef f(): {fatal}") == {"failure": "crashed"}
    assert values(run(shared_tab, ONE)) == {"one": 1}


def test_starting_twice_loads_once_and_leaves_the_extras_alone(tab):
    tab.evaluate("Promise.all([python.start(), python.start()])")
    assert values(run(tab, ONE)) == {"one": 1}
    loaded = [url.rpartition("/")[2] for url in tab.requests if url.endswith(".js")]
    assert sorted(loaded) == sorted(prepare().files.keys() - {script_of("extras")})


@pytest.mark.parametrize("delay", ["0", "new Promise((done) => setTimeout(done, 30))"])
def test_stopping_while_loading_rejects_what_waits(tab, delay):
    waiting = "[outcome(python.start()), outcome(python.run(argument))]"
    stop = f"async (both) => (await {delay}, python.stop(), Promise.all(both))"
    assert tab.evaluate(f"({stop})({waiting})", request(ONE)) == [{"failure": "stopped"}] * 2
    assert values(run(tab, ONE)) == {"one": 1}


def test_prints_and_warnings_stay_out_of_the_console(shared_tab):
    source = "import sys\ndef f(): print(1); print(2, file=sys.stderr); return {'log': np.log(0)}"
    assert values(run(shared_tab, source)) == {"log": "-Infinity"}
    assert "extras" not in shared_tab.evaluate("stages")


def test_an_exception_is_a_reply_that_names_the_line(shared_tab):
    error = {"file": "lesson.py", "line": 3, "message": "ZeroDivisionError: division by zero"}
    assert run(shared_tab, "def f(x):\n    return 1 / x", x=0) == {"error": error}


def test_a_thousand_runs_do_not_grow_memory(tab):
    source = """
import ctypes, gc
def f(seed, measure):
    sample = np.random.default_rng(seed).random(10_000)
    if measure:
        gc.collect()
        return {"heap": ctypes.CDLL(None).sbrk(0), "objects": len(gc.get_objects())}
    return {str(index): value for index, value in enumerate(sample[:50])}
"""
    many = """{
        for (let seed = 0; seed < 1000; seed++) {
            await python.run({ ...argument, settings: { seed, measure: false } });
        }
        return python.run(argument);
    }"""
    rounds = [values(tab.evaluate(many, request(source, seed=0, measure=True))) for _ in range(4)]
    # The allocator's pools take a while to settle.
    before, after = rounds[-2:]
    assert after["heap"] == before["heap"] > 1_000_000
    assert after["objects"] <= before["objects"] + 10
