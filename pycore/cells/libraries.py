"""Makes pandas, tqdm, sympy and Plotly behave as they do in Jupyter."""

import sys
from collections.abc import Callable
from functools import partial, wraps
from importlib.machinery import ModuleSpec
from importlib.util import find_spec, module_from_spec
from typing import Any

from pycore.cells import forms, pretty
from pycore.importing import when_imported

SYMPY_CONTAINERS = (list, tuple, set, frozenset)


def adjust_libraries(display: Callable[..., object]) -> None:
    when_imported("pandas", _pandas)
    when_imported("tqdm.std", _tqdm)
    when_imported("tqdm.notebook", _tqdm_without_widgets)
    when_imported("sympy.interactive.printing", _sympy)
    when_imported("_plotly_utils", _without_other_windows)
    when_imported("plotly.io._renderers", partial(_plotly, display))


def _pandas(pandas: Any) -> None:
    # pandas assumes a terminal here, and would omit columns that it wraps in Jupyter.
    option, known = "display.max_columns", pandas._config.config._registered_options
    known[option] = known[option]._replace(defval=20)
    pandas.reset_option(option)


def _tqdm(module: Any) -> None:
    # tqdm's monitor needs a thread, which the browser cannot start.
    module.tqdm.monitor_interval = 0


def _tqdm_without_widgets(module: Any) -> None:
    plain = sys.modules["tqdm.std"]
    module.tqdm = module.tqdm_notebook = plain.tqdm
    module.trange = module.tnrange = plain.trange


def _without_other_windows(_: object) -> None:
    # Plotly imports this module, which a page may lack, for renderers that are never used here.
    if not find_spec("webbrowser"):
        sys.modules["webbrowser"] = module_from_spec(ModuleSpec("webbrowser", None))


def _plotly(display: Callable[..., object], module: Any) -> None:
    """Shows every figure as data, whichever renderer the lesson chose for Jupyter."""

    def show(fig: Any, renderer: object = None, validate: bool = True, **options: Any) -> None:
        figure = module.validate_coerce_fig_to_dict(fig, validate)
        size = {side: options[side] for side in ("width", "height") if side in options}
        figure["layout"] = figure.get("layout", {}) | size
        display(module.PlotlyRenderer(options.get("config")).to_mimebundle(figure), raw=True)

    module.show = show
    module.renderers.default = "plotly_mimetype"
    when_imported(
        "plotly.offline", lambda x: vars(x).update(init_notebook_mode=lambda *_, **__: None)
    )


def _sympy(module: Any) -> None:
    usual = module.init_printing

    @wraps(usual)
    def init_printing(*given: Any, **named: Any) -> None:
        import inspect

        call = inspect.signature(usual).bind(*given, **named)
        call.apply_defaults()
        options = call.arguments
        for option in ("use_unicode", "use_latex"):
            if options["pretty_print"] and options[option] is None:
                options[option] = True
        # When sympy finds no IPython, it passes its printer to this function.
        module._init_python_printing = lambda text, **_: _print_with_sympy(text, options)
        usual(*call.args, **call.kwargs)

    module.init_printing = init_printing


def _print_with_sympy(as_text: Any, options: dict[str, Any]) -> None:
    sympy = sys.modules["sympy"]
    printable = sys.modules["sympy.core._print_helpers"].Printable

    def suits(value: Any) -> bool:
        if isinstance(value, dict):
            return all(map(suits, [*value, *value.values()]))
        if isinstance(value, SYMPY_CONTAINERS):
            is_usual = any(type(value).__repr__ is x.__repr__ for x in SYMPY_CONTAINERS)
            return is_usual and all(map(suits, value))
        is_number = isinstance(value, int | float) and not isinstance(value, bool)
        return isinstance(value, printable) or (is_number and options["print_builtin"])

    def text(value: object) -> str | None:
        return as_text(value, **options["settings"]) if suits(value) else None

    def latex(value: object) -> str | None:
        if not (options["use_latex"] and suits(value)):
            return None
        mode = options["latex_mode"]
        source = (options["latex_printer"] or sympy.latex)(value, mode=mode, **options["settings"])
        return rf"$\displaystyle {source}$" if mode == "plain" else source

    kinds = (printable, int, float, dict, *SYMPY_CONTAINERS)
    pretty.special |= dict.fromkeys(kinds, text)
    forms.special["text/latex"] = kinds, latex
