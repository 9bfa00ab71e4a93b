"""Runs checks that are plain asserts, and reports the call and the values behind each failure."""

import ast
import re
import reprlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from pycore.cells.messages import MATCHER, Check
from pycore.lab.numbers import words
from pycore.matching import MismatchError
from pycore.numerics import as_on_desktop

RECORDER = "__checks__"
COMPARER = re.compile(r"allclose|isclose|array_equal|array_equiv|assert_\w*(close|equal)\w*")
SIGNS: dict[type[ast.cmpop], str] = {
    ast.Eq: "",
    ast.Is: "",
    ast.NotEq: "≠ ",
    ast.IsNot: "≠ ",
    ast.Lt: "< ",
    ast.LtE: "≤ ",
    ast.Gt: "> ",
    ast.GtE: "≥ ",
    ast.In: "∈ ",
    ast.NotIn: "∉ ",
}
MIRRORED = str.maketrans("<≤>≥∈∉", ">≥<≤∋∌")
LONGEST_VALUE = 400


def run_asserts(
    source: str, file: str, scope: dict[str, Any], under_test: set[str], *, stops_early: bool
) -> tuple[float, list[Check]]:
    """Returns the fraction of the asserts that pass, and the outcome of each.

    `under_test` holds the names that the reader's cell defines.
    """
    recorder = scope[RECORDER] = Recorder(source, stops_early=stops_early)
    rewriter = Rewriter(recorder, under_test)
    body = ast.parse(source, file).body
    total = sum(map(count_checks, body))
    end = float("inf")
    for statement in body:
        plain = recorder.blank(statement)
        rewritten = ast.fix_missing_locations(ast.Module([rewriter.visit(statement)], []))
        try:
            exec(compile(as_on_desktop(rewritten), file, "exec", optimize=0), scope)
        except (Exception, SystemExit) as error:
            # Later statements would only fail because this one's result is missing.
            recorder.fail(plain, error)
            end = plain["line"]
            break
    told = sorted(recorder.results.values(), key=lambda x: x["line"])
    if all(check["passed"] for check in told):
        return 1, told
    # A check in the statement that raised earns nothing: its loop may not have tried every case.
    return sum(x["passed"] and x["line"] < end for x in told) / max(total, len(told)), told


def count_checks(tree: ast.AST) -> int:
    """Counts the checks in the tree, except `assert False`, which correct code never reaches."""
    if _is_check(tree):
        return int(not (isinstance(tree, ast.Assert) and isinstance(tree.test, ast.Constant)))
    return 0 if _is_helper(tree) else sum(map(count_checks, ast.iter_child_nodes(tree)))


def _is_check(node: ast.AST) -> bool:
    """An assert, a call such as `assert_allclose(…)`, or a block such as `with assert_raises`."""
    match node:
        case ast.Expr(call) | ast.With([ast.withitem(call), *_]):
            return _called(call).startswith("assert_")
    return isinstance(node, ast.Assert)


def _is_helper(node: ast.AST) -> bool:
    """Each call of such a function is a check, so the asserts in it must raise as usual."""
    return isinstance(node, ast.FunctionDef) and node.name.startswith("assert_")


def error_text(error: BaseException) -> str:
    return words(f"{type(error).__name__}: {error}").removesuffix(": ")[:LONGEST_VALUE]


class Recorder:
    """Collects the outcomes of the rewritten checks. A check in a loop keeps its first failure."""

    def __init__(self, source: str, *, stops_early: bool) -> None:
        self._source, self._stops_early = source, stops_early
        self.known: list[Check] = []
        self.results: dict[tuple[int, str], Check] = {}
        self._call = ""
        self._sides: dict[str, str] = {}

    def blank(self, node: ast.stmt) -> Check:
        tested = node.test if isinstance(node, ast.Assert) else node
        source = ast.get_source_segment(self._source, tested) or ""
        return Check(source=source, line=node.lineno, passed=True)

    @contextmanager
    def checking(self, index: int) -> Iterator[None]:
        check = self.known[index]
        self.results.setdefault((check["line"], check["source"]), check)
        try:
            yield
        except (Exception, SystemExit) as error:
            self.fail(check, error)
        self._sides = {}
        if self._stops_early and not check["passed"]:
            raise AssertionError

    def fail(self, check: Check, error: BaseException) -> None:
        self.results[check["line"], check["source"]] = check
        if not check["passed"]:
            return
        check["passed"] = False
        if isinstance(error, MismatchError):
            check["call"] = f"{error.name}({', '.join(map(shown, error.arguments))})"
            check["expected"] = shown(error.expected)
            if error.__cause__:
                check["error"] = error_text(error.__cause__)
            else:
                check["got"] = shown(error.got)
            return
        if self._call:
            check["call"] = self._call
        if "expected" in self._sides:
            check["expected"] = self._sides["expected"]
        if "got" in self._sides:
            check["got"] = self._sides["got"]
        if not isinstance(error, AssertionError):
            check["error"] = error_text(error)
        elif said := words(error).strip():
            check["message"] = said.partition("\n")[0]

    def forget_call(self) -> None:
        self._call = ""

    def side(self, role: str, sign: str, value: object) -> object:
        self._sides[role] = sign + shown(value)
        return value

    def call(self, name: str, function: Callable[..., object], /, *given: Any, **named: Any) -> Any:
        # The arguments are recorded before the call, which may change them or raise.
        arguments = [*map(shown, given), *(f"{key}={shown(x)}" for key, x in named.items())]
        self._call = f"{name}({', '.join(arguments)})"
        return function(*given, **named)


class Rewriter(ast.NodeTransformer):
    def __init__(self, recorder: Recorder, under_test: set[str]) -> None:
        self._recorder = recorder
        self._under_test = under_test
        self._results = set(under_test)
        self._is_in_check = False

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        if self._is_result(node.value):
            self._results |= {name for target in node.targets for name in _names(target)}
        return self.generic_visit(node)

    def visit(self, node: ast.AST) -> Any:
        if not self._is_in_check and isinstance(node, ast.stmt):
            if _is_check(node):
                return self._check(node)
            if _is_helper(node):
                return self._inside(node)
        return super().visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.func, ast.Name) and node.func.id in self._under_test:
            call = _recorded("call", ast.Constant(node.func.id), node.func, *node.args)
            call.keywords = node.keywords
            return ast.copy_location(call, node)
        return node

    def _check(self, node: ast.stmt) -> ast.AST:
        self._recorder.known.append(self._recorder.blank(node))
        index = ast.Constant(len(self._recorder.known) - 1)
        body = [node]
        if self._calls_unseen(node):  # An earlier call must not be blamed for its failure.
            body.insert(0, ast.Expr(_recorded("forget_call")))
        match node:
            case ast.Expr(call) if _called(call) == MATCHER:
                # It finds its function among the caller's names, so it needs a frame of its own.
                alone = ast.Lambda(ast.arguments([], [], None, [], [], None, []), call)
                node.value = ast.Call(alone, [], [])
            case ast.Assert(test) | ast.Expr(test):
                self._note_sides(test)
        self._inside(node)
        return ast.copy_location(ast.With([ast.withitem(_recorded("checking", index))], body), node)

    def _inside(self, node: ast.stmt) -> ast.AST:
        """Rewrites only the calls in a statement whose failure is recorded as a whole."""
        self._is_in_check = True
        self.generic_visit(node)
        self._is_in_check = False
        return node

    def _note_sides(self, test: ast.expr) -> None:
        match test:
            case ast.BoolOp(_, parts):
                for part in parts:
                    self._note_sides(part)
            # Within a tolerance: abs(got - expected) < 1e-9.
            case ast.Compare(
                ast.Call(_, [ast.BinOp(_, ast.Sub(), _) as gap]) as size, [ast.Lt() | ast.LtE()]
            ) if _called(size) == "abs":
                gap.left, gap.right = self._sides(gap.left, gap.right, "≈ ")
            case ast.Compare(left, [operator], [right]):
                test.left, test.comparators[0] = self._sides(left, right, SIGNS[type(operator)])
            case ast.Call(ast.Attribute(inner, "all"), []) | ast.Call(
                ast.Attribute(_, "all"), [inner]
            ):
                self._note_sides(inner)
            case ast.Call(_, [first, second, *more]) if COMPARER.fullmatch(_called(test)):
                if more and isinstance(first, ast.Constant):
                    return  # It may be a label, as in assert_close("mean", got, expected).
                test.args[:2] = self._sides(first, second, "≈ " * ("close" in _called(test)))

    def _sides(self, left: ast.expr, right: ast.expr, sign: str) -> list[ast.expr]:
        roles = [("got", ""), ("expected", sign)]
        if self._is_result(right) and not self._is_result(left):
            roles = [("expected", sign.translate(MIRRORED)), ("got", "")]
        pairs = zip(roles, (left, right), strict=True)
        return [_recorded("side", *map(ast.Constant, role), side) for role, side in pairs]

    def _calls_unseen(self, node: ast.stmt) -> bool:
        """Whether the check passes the reader's function on, as `assert_raises(E, f, 1)` does."""
        match node:
            case ast.Expr(ast.Call(_, given) as call):
                passed = {x.id for x in given if isinstance(x, ast.Name)}
                return _called(call) == MATCHER or bool(passed & self._under_test)
        return False

    def _is_result(self, expression: ast.expr) -> bool:
        return not self._results.isdisjoint(_names(expression))


def defined_by(tree: ast.Module) -> set[str]:
    """The functions, classes and variables that a cell itself sets."""
    names = set()
    for node in tree.body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.add(node.name)
        elif isinstance(node, ast.Assign):
            names |= {name for target in node.targets for name in _names(target)}
    return names


def _names(node: ast.AST) -> set[str]:
    return {x.id for x in ast.walk(node) if isinstance(x, ast.Name)}


def _called(node: ast.expr) -> str:
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(_, name)):
            return name
    return ""


def _recorded(method: str, *arguments: ast.expr) -> ast.Call:
    function = ast.Attribute(ast.Name(RECORDER, ast.Load()), method, ast.Load())
    return ast.Call(function, list(arguments), [])


def shown(value: object) -> str:
    """A short repr, with numpy scalars as plain numbers and long values abridged."""
    if getattr(value, "shape", None) == () and hasattr(value, "item"):
        value = value.item()
    brief = reprlib.Repr()
    brief.maxlist = brief.maxtuple = brief.maxdict = brief.maxset = 12
    brief.maxstring = brief.maxother = LONGEST_VALUE
    text = words(brief.repr(value))
    # Undo numpy's padding and wrapping of a 1-D array, since the page wraps the text itself.
    is_row = getattr(value, "ndim", 0) == 1 and text.startswith("array([") and "'" not in text
    return " ".join(text.split()).replace(" ,", ",") if is_row else text
