"""Runs the command in a fork of a process that has done its imports, which saves half a second."""

import atexit
import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path

FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(
    [
        __name__,
        "theorylab.cli",
        "theorylab.arguments",
        "theorylab.commands",
        "theorylab.builder",
        "fontTools.ttLib.woff2",
        "fontTools.ttLib.tables._g_l_y_f",
        "fontTools.ttLib.tables._n_a_m_e",
        "fontTools.ttLib.tables.otTables",
        "uharfbuzz",
        "tests.warm_lexer",
    ]
)


def run(arguments, cwd, seconds):
    with tempfile.TemporaryDirectory() as folder:
        streams = [Path(folder, name) for name in ("stdout", "stderr")]
        process = FORKS.Process(target=_main, args=(arguments, cwd, dict(os.environ), streams))
        process.start()
        process.join(seconds)
        if process.exitcode is None:
            process.kill()
            raise subprocess.TimeoutExpired(arguments, seconds)
        said = [stream.read_text("utf-8") for stream in streams]
    return subprocess.CompletedProcess(arguments, process.exitcode, *said)


def _main(arguments, cwd, environment, streams):
    from theorylab.cli import main

    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    for number, stream in enumerate(streams, 1):
        os.dup2(os.open(stream, os.O_WRONLY | os.O_CREAT | os.O_APPEND), number)
    try:
        sys.exit(main(arguments))
    finally:
        atexit._run_exitfuncs()  # multiprocessing would exit without them.
