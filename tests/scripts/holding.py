"""Scripts to run `before` a page's own, in tests that never wait for Python."""

from tests.reader import SAVE_DATA

# Python cannot start until the test lets it.
HOLD_PYTHON = """{
    const post = Worker.prototype.postMessage;
    const allowed = new Promise((allow) => { window.allowPython = allow; });
    Worker.prototype.postMessage = function (message) {
        allowed.then(() => post.call(this, message));
    };
}"""
# SAVE_DATA alone would start Python at the first change to a control or a cell.
NO_PYTHON = f"{SAVE_DATA}; {HOLD_PYTHON}"
