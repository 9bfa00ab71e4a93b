"""Connects the real ipywidgets to the page, in place of Jupyter's kernel and front end."""

import sys
import time
from binascii import b2a_base64
from functools import partial, wraps
from importlib import import_module
from itertools import count
from types import SimpleNamespace
from typing import Any

from pycore.cells.forms import as_json
from pycore.cells.interface import Kernel
from pycore.cells.messages import ID_PREFIX, Display, Touch, WidgetChanges
from pycore.cells.outlet import BATCH_SECONDS, PROMPT_EVENTS, Emit, Outlet

BUILT_IN = "@jupyter-widgets/"


class Widgets:
    """Collects the changes to widgets' states, and passes them on to the page."""

    def __init__(self, kernel: Kernel, ipywidgets: Any) -> None:
        self._kernel = kernel
        self._comm: Any = import_module("comm")
        self._changes: dict[str, dict[str, Any]] = {}
        self._undrawn: set[str] = set()
        self._outer: list[Outlet] = []
        """The outlets that the Output widgets which are capturing now have replaced."""
        self._captured: dict[str, Outlet] = {}
        """The outlet of each display with an id that is inside an Output widget."""
        self.begin(kernel.emit)
        self._open_channels()
        self._hear_wiring(ipywidgets)
        self._capture_outputs(ipywidgets.Output)
        _link_in_python(ipywidgets)

        # ipywidgets asks IPython to show a callback's error, and its inline backend for figures.
        shell = SimpleNamespace(showtraceback=lambda *_, **__: kernel.show_error(sys.exception()))
        for name in ("widget", "interaction"):
            vars(sys.modules[f"ipywidgets.widgets.{name}"])["get_ipython"] = lambda: shell
        vars(ipywidgets.interaction)["show_inline_matplotlib_plots"] = kernel.show_figures

    def begin(self, emit: Emit) -> None:
        """Starts a request, whose changes go to `emit`."""
        self._emit = emit
        self._events = 0
        self._last_sent = 0.0
        self._is_touch = self._holds_outputs = False

    def receive(self, touch: Touch) -> None:
        """Gives a widget what the reader did to it."""
        self._is_touch = True
        # While a slider moves, each picture stays until the whole of the next one is ready.
        self._holds_outputs = touch["message"]["method"] == "update"
        if channel := self._comm.get_comm_manager().comms.get(touch["widget"]):
            # The widget then reports its state, since it may have refused or rounded the value.
            for message in (touch["message"], {"method": "request_state"}):
                channel.handle_msg({"content": {"data": message}, "buffers": []})

    def note_display(self, key: str) -> None:
        if self._outer:
            self._captured[key] = self._kernel.outlet

    def update_display(self, key: str, output: Display) -> bool:
        """Updates a display that is not in the kernel's outlet. Returns False for any other."""
        top = self._outer[0] if self._outer else self._kernel.outlet
        outlet = self._captured.get(key, top)
        if outlet is top and self._is_touch and not top.has(key):
            self._emit(output | {"transient": {"display_id": key, "is_update": True}})
        elif outlet is self._kernel.outlet:
            return False
        elif outlet.has(key):
            outlet.replace(key, output)
            outlet.finish()
        return True

    def send(self, *, with_outputs: bool = True, also: str = "") -> None:
        """Emits the changes. Without outputs, those of Output widgets wait, but for `also`."""
        changes = self._changes.items()
        due = [x for x, state in changes if with_outputs or x == also or "outputs" not in state]
        if due:
            models = {name: self._changes.pop(name) for name in due}
            self._emit(WidgetChanges(output_type="widgets", models=as_json(models)))
            self._events += 1
            self._last_sent = time.monotonic()

    def _note(self, name: str, state: dict[str, Any]) -> None:
        self._changes.setdefault(name, {}).update(state)

    def _send_if_due(self, also: str = "") -> None:
        if self._events < PROMPT_EVENTS or time.monotonic() - self._last_sent > BATCH_SECONDS:
            self.send(with_outputs=not self._holds_outputs, also=also)

    def _open_channels(self) -> None:
        def publish(
            channel: Any, kind: str, data: Any = None, buffers: Any = None, **_: Any
        ) -> None:
            self._published(channel.comm_id, kind, data or {}, buffers or [])

        channel = type("Channel", (self._comm.BaseComm,), {"publish_msg": publish})
        numbers = count(1)
        # Counted ids make every build of a lesson the same.
        self._comm.create_comm = lambda **named: channel(
            **named | {"comm_id": f"{ID_PREFIX}{next(numbers)}"}
        )

    def _published(self, name: str, kind: str, data: dict[str, Any], buffers: list[Any]) -> None:
        state = dict(data.get("state", {}))
        for path, content in zip(data.get("buffer_paths", ()), buffers, strict=False):
            state[path[0]] = b2a_base64(content, newline=False).decode()
        if kind == "comm_close":
            self._note(name, {"_is_closed": True})
        elif kind == "comm_open":
            # Another library's widget cannot be drawn, and its state may be large.
            if not str(state.get("_model_module")).startswith(BUILT_IN):
                self._undrawn.add(name)
                state = {key: state.get(key) for key in ("_model_name", "_model_module")}
            self._note(name, state)
        elif data.get("method") == "update" and name not in self._undrawn:
            self._note(name, state)
            self._send_if_due()

    def _hear_wiring(self, ipywidgets: Any) -> None:
        """Notes each new callback, so that the build knows which cells a widget needs."""

        def heard(usual: Any) -> Any:
            @wraps(usual)
            def wire(widget: Any, *given: Any, **named: Any) -> Any:
                if getattr(widget, "_model_id", None):
                    self._note(widget._model_id, {"_is_observed": True})
                return usual(widget, *given, **named)

            return wire

        methods = {"Widget": "observe", "Button": "on_click", "Text": "on_submit"}
        for name, method in methods.items():
            owner = getattr(ipywidgets, name)
            setattr(owner, method, heard(getattr(owner, method)))

    def _capture_outputs(self, output: Any) -> None:
        kernel, outer = self._kernel, self._outer

        def enter(widget: Any) -> None:
            # Code may empty the widget by itself, which must reset the outlet's limits too.
            own = vars(widget).get("_outlet")
            if not own or not (widget.outputs or own in (*outer, kernel.outlet)):
                widget._outlet = Outlet(partial(self._add_output, widget))
            outer.append(kernel.outlet)
            kernel.outlet = widget._outlet

        def leave(widget: Any, _: object, error: BaseException | None, __: object) -> bool:
            if isinstance(error, Exception):
                kernel.show_error(error)
            kernel.outlet = outer.pop()
            widget._outlet.finish()
            return isinstance(error, Exception)

        def append(widget: Any, value: object) -> None:
            with widget:
                kernel.display(value)

        output.__enter__, output.__exit__, output.append_display_data = enter, leave, append

    def _add_output(self, widget: Any, output: dict[str, Any]) -> None:
        """Does to an Output widget what Jupyter's front end does with the messages it captures."""
        *earlier, last = widget.outputs or [{}]
        if output["output_type"] == "clear":
            if widget.outputs:  # A frame of a loop's animation is complete.
                self._send_if_due(also=widget._model_id)
            widget.outputs = ()
        elif "text" in output and last.get("name") == output["name"]:
            widget.outputs = (*earlier, last | {"text": last["text"] + output["text"]})
        else:
            widget.outputs = (*widget.outputs, output)


def _link_in_python(ipywidgets: Any) -> None:
    """Makes `jslink` and `jsdlink` work through Python, since the page keeps no links."""
    link = ipywidgets.widget_link.Link
    usual = link.__init__

    def connect(self: Any, source: Any, target: Any, **named: Any) -> None:
        usual(self, source, target, **named)
        make = ipywidgets.link if type(self) is link else ipywidgets.dlink
        self.unlink = make(source, target).unlink

    link.__init__ = connect
