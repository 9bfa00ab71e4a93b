"""Finds the files that code opens, by static analysis.

It tracks strings through variables, lists, path joins and calls of the code's own functions. A path
that it cannot resolve becomes a pattern, which is used in warnings and never publishes a file.
"""

import ast
import posixpath
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, product

from pycore.cells.fetching import fetched_by
from pycore.cells.scanning import MAGIC
from theorylab.load.statements import is_main_guard
from theorylab.model.folder import composed
from theorylab.model.regex import regex

ANY, ROOT = "\0", "\1"
"""Placeholders within a tracked string: ANY for an unknown part, ROOT for the source folder."""
UNKNOWN = frozenset({ANY})
LONGEST_TEXT = 1000
MOST_TEXTS = 200
MOST_CALLS = 2000

WRITER = regex(r"(?i)save|dump|write|^to_|^tofile|export|download|upload|retrieve|remove|unlink")
READER = regex(
    r"(?i)open|read|load|^parse|^connect|from_?file|genfromtxt|fromregex|memmap|^copy|(?<!is)file$"
    r"|^(?:file|dataset|image|audio|video|svg|hdfstore)$"
)
# Only these certainly take a path, so only they get a warning when the argument is unknown.
SURE_READER = regex(r"open|read_(?:csv|table|excel|parquet|text|bytes)|loadtxt|genfromtxt|imread")
NO_READER = regex(r"print|exists|isfile|getsize|\w*title|\w*label|\w+with|basename|splitext")
PATH_KEYWORD = regex(r"(?i)file|path|fname|^(?:fp|io|source|database|url)$")
FILE_NAME = regex(r"[\w ./-]+\.\w+")
ADDRESS = regex(r"https?://")
FETCHER = regex(r"^(?:read|load|url|get$|Request$|genfromtxt|imread|ExcelFile)")
DOWNLOADER = regex(r"load_dataset|fetch_\w+|get_rdataset|DataReader|get_file|download")
LISTERS = ("listdir", "scandir", "iterdir", "walk", "glob", "iglob", "rglob")
JOINERS = ("join", "joinpath", "Path", "PurePath")
SAME_PATH = ("str", "fspath", "abspath", "realpath", "normpath", "resolve", "absolute", "as_posix")
PLACEHOLDER = regex(r"\{[^{}]*\}|%[-\d.]*[sdif]")

Value = frozenset[str] | dict[str, "Value"]
"""The strings that an expression may equal, or a container's items by key or index."""
Names = dict[str, Value]


@dataclass
class Reads:
    """What some code reads. Paths are relative to the source folder, and need not exist."""

    paths: dict[str, set[int]] = field(default_factory=dict)
    """Each path that is read, with the first lines of the cells that read it."""
    patterns: dict[str, tuple[str, int]] = field(default_factory=dict)
    """Globs for paths that are known only at run time, each with the file and line of the read."""
    certain: set[str] = field(default_factory=set)
    """The `paths` that are passed to a function that certainly opens a file."""
    listed: set[str] = field(default_factory=set)
    """The folders that the code lists."""
    globs: set[str] = field(default_factory=set)
    """The `patterns` that come from listing a folder."""
    addresses: dict[str, int] = field(default_factory=dict)
    """Each URL that is fetched, with the first line of its cell, or 0 outside a cell."""
    may_download: int = 0
    """The first line of a cell that downloads a URL known only at run time, or 0 if none does."""
    import_folders: list[str] = field(default_factory=list)
    """The folders that the code adds to `sys.path`."""
    scripts: list[str] = field(default_factory=list)
    """The scripts that the code passes to `%run`."""


def reads_of(scripts: Iterable[tuple[str, int, ast.Module]], folder: str) -> Reads:
    """What the scripts read if run in order in `folder`. Each is a path, first line and tree."""
    scan = _Scan(folder)
    for path, line, tree in scripts:
        scan.script(path, line, tree)
    scan.finish()
    return scan.reads


class _Scan:
    def __init__(self, folder: str) -> None:
        self.reads = Reads()
        self._folder = folder
        self._place = "", 1
        self._cell = 0
        self._globals: dict[str, Names] = {}
        self._functions: dict[str, tuple[ast.FunctionDef, tuple[str, int]]] = {}
        self._called: set[ast.FunctionDef] = set()
        self._returned: list[list[Value]] = []
        self._written: set[str] = set()
        self._assigned: dict[str, tuple[str, tuple[str, int]]] = {}
        """The last file name that a cell gave each variable, and where."""
        self._calls = self._uses = 0

    def script(self, path: str, line: int, tree: ast.Module) -> None:
        self._place, self._cell = (path, line), 0 if path.endswith(".py") else line
        names = self._globals.setdefault(path, {"__file__": frozenset({f"{ROOT}/{path}"})})
        self._block(tree.body, names)

    def finish(self) -> None:
        """Scans the functions that the code never calls, since a reader may call them."""
        self._cell = 0
        # Go backwards: callers are usually defined last, and supply their helpers' arguments.
        for name, (function, _) in reversed(list(self._functions.items())):
            if function not in self._called:
                self._enter(name, [], {})
        # A cell may name a file and leave it for the reader to open.
        for path, place in self._assigned.values():
            if path not in self.reads.paths and path not in self._written:
                self.reads.patterns.setdefault(path, place)

    def _block(self, statements: Sequence[ast.AST], names: Names) -> None:
        for statement in statements:
            self._statement(statement, names)

    def _statement(self, node: ast.AST, names: Names) -> None:
        match node:
            case ast.FunctionDef(name):
                self._functions[name] = node, self._place
            case ast.If(_, _, otherwise) if self._place[0].endswith(".py") and is_main_guard(node):
                self._block(otherwise, names)
            case ast.Assign([target, *_], value) | ast.AnnAssign(target, _, ast.expr() as value):
                _bind(target, self._value(value, names), names)
                text = str(value.value) if isinstance(value, ast.Constant) else ""
                if self._cell and FILE_NAME.fullmatch(text):
                    place = self._place[0], self._place[1] + node.lineno - 1
                    self._assigned[ast.unparse(target)] = self._path(text), place
            case ast.For(body=body):
                self._loop(node, body, names)
            case ast.ImportFrom(module, aliases):
                own = self._module(module or "")
                names |= {x.asname or x.name: own.get(x.name, UNKNOWN) for x in aliases}
                names |= own if aliases[0].name == "*" else {}
            case ast.Return(ast.expr() as value) if self._returned:
                self._returned[-1].append(self._value(value, names))
            case ast.expr():
                self._value(node, names)
            case _:
                self._block(list(ast.iter_child_nodes(node)), names)

    def _loop(
        self, loop: ast.For | ast.comprehension, body: Sequence[ast.AST], names: Names
    ) -> None:
        items = self._value(loop.iter, names)
        # Only a list is followed: a dict's keys are more often labels than files.
        is_list = isinstance(items, dict) and "0" in items and self._calls < MOST_CALLS
        for item in items.values() if is_list and isinstance(items, dict) else [UNKNOWN]:
            self._calls += 1
            _bind(loop.target, item, names)
            self._block(body, names)

    def _module(self, name: str) -> Names:
        ending = f"/{name.replace('.', '/')}.py"
        return next((x for path, x in self._globals.items() if f"/{path}".endswith(ending)), {})

    def _value(self, node: ast.expr, names: Names) -> Value:
        def texts(part: ast.expr) -> frozenset[str]:
            return _texts(self._value(part, names))

        match node:
            case ast.Constant(str(text)) if len(text) < LONGEST_TEXT:
                return frozenset({text})
            case ast.Name(name, ast.Load()):
                return names.get(name, UNKNOWN)
            case ast.Name():
                _bind(node, UNKNOWN, names)
            case ast.List(items) | ast.Tuple(items):
                return {str(place): self._value(x, names) for place, x in enumerate(items)}
            case ast.Dict(keys, items):
                pairs = zip(keys, items, strict=True)
                return {str(getattr(x, "value", ANY)): self._value(y, names) for x, y in pairs}
            case ast.Subscript(holder, ast.Constant(key)):
                found = self._value(holder, names)
                return found.get(str(key), UNKNOWN) if isinstance(found, dict) else UNKNOWN
            case ast.Subscript(holder, index):
                found, _ = self._value(holder, names), self._value(index, names)
                if found and isinstance(found, dict) and not isinstance(index, ast.Slice):
                    return frozenset(text for option in found.values() for text in _texts(option))
            case ast.IfExp(test, one, other):
                self._value(test, names)
                return texts(one) | texts(other)
            case ast.JoinedStr(parts):
                filled = [(texts(x), isinstance(x, ast.FormattedValue)) for x in parts]
                return _formatted(filled)
            case ast.FormattedValue(value, _, None):
                return texts(value)
            case ast.BinOp(left, ast.Add(), right):
                return _joined([texts(left), texts(right)], "")
            case ast.BinOp(left, ast.Div(), right):
                return _joined([texts(left), texts(right)], "/")
            case ast.BinOp(ast.Constant(str(form)), ast.Mod(), right):
                given = right.elts if isinstance(right, ast.Tuple) else [right]
                return _filled(form, list(map(texts, given)))
            case ast.Attribute(path, "parent"):
                return _parents(texts(path))
            case ast.Attribute(ast.Name(module), name):
                return self._module(module).get(name, UNKNOWN)
            case ast.ListComp(x, [loop]) | ast.GeneratorExp(x, [loop]) | ast.DictComp(_, x, [loop]):
                self._loop(loop, [x] if x else [], dict(names))  # `{**d for …}` has no value.
            case ast.Lambda(parameters, body):
                self._value(body, names | {x.arg: UNKNOWN for x in parameters.args})
            case ast.Call():
                return self._call(node, names)
            case _:
                self._block(list(ast.iter_child_nodes(node)), names)
        return UNKNOWN

    def _call(self, call: ast.Call, names: Names) -> Value:
        name = getattr(call.func, "attr", "") or getattr(call.func, "id", "")
        holder = call.func.value if isinstance(call.func, ast.Attribute) else None
        owner = _texts(self._value(holder or call.func, names))
        given = [self._value(x, names) for x in call.args]
        keywords = {x.arg or "": self._value(x.value, names) for x in call.keywords}
        texts = list(map(_texts, given))
        is_method = holder is not None and owner != UNKNOWN
        is_ours = holder is None or self._module(getattr(holder, "id", "")) or name[:1] == "_"
        if name in self._functions and is_ours:
            uses, returned = self._uses, self._enter(name, given, keywords)
            # A function that opens nothing may be a stub, in which the reader is to open this file.
            for text in (x for x in chain(*texts) if ANY not in x and uses == self._uses):
                self._note("", self._path(text), UNKNOWN, call.lineno)
            return returned
        if name == "format" and isinstance(holder, ast.Constant):
            is_in_order = all(x[:2] in ("{}", "{:") for x in PLACEHOLDER.findall(str(holder.value)))
            return _filled(str(holder.value), texts if is_in_order else [])
        if name in JOINERS and not (name == "join" and is_method):
            return _joined([owner] * is_method + texts, "/") if texts else frozenset({"."})
        if name in SAME_PATH:
            return texts[0] if texts else owner
        if name in ("getcwd", "cwd"):
            return frozenset({f"{ROOT}/{self._folder}"})
        if name == "dirname" and texts:
            return _parents(texts[0])
        if name == MAGIC and len(texts) == 2:
            self._command(min(texts[0]), min(texts[1]))
            return UNKNOWN
        if holder and ast.unparse(holder) == "sys.path":
            added = given[-1].values() if given and isinstance(given[-1], dict) else texts[-1:]
            folders = (self._path(x) for part in added for x in sorted(_texts(part)))
            self.reads.import_folders += [x for x in folders if ANY not in x]
        if name in LISTERS and (name != "walk" or ast.unparse(call.func) == "os.walk"):
            self._listing(name, owner if is_method else None, texts, call.lineno)
            return UNKNOWN
        if name == "urlretrieve" and len(texts) > 1:
            self._written.update(map(self._path, texts[1]))
        if DOWNLOADER.fullmatch(name):
            self._address(ANY)
        if name == "chdir" and texts:
            self._folder = self._path(min(texts[0])) if len(texts[0]) == 1 else ANY
        if name in ("read_text", "read_bytes", "write_text", "write_bytes") or (
            name == "open" and is_method
        ):
            texts.insert(0, owner)
        paths = texts[:1] or [_texts(x) for key, x in keywords.items() if PATH_KEYWORD.search(key)]
        modes = _texts(keywords.get("mode", texts[1] if len(texts) > 1 else UNKNOWN))
        for path in paths[0] if paths else ():
            if not ADDRESS.match(path):
                self._note(name, self._path(path), modes, call.lineno)
            elif FETCHER.search(name):
                self._address(path + ANY * ("params" in keywords))
        return UNKNOWN

    def _command(self, magic: str, text: str) -> None:
        if magic == "run":
            self.reads.scripts += [self._path(x) for x in text.split() if x[0] != "-"][:1]
        for address, file, _ in fetched_by(text) if magic == "!" else ():
            self._address(address + ANY * ("{" in address or "$" in address))
            self._written.add(self._path(file))

    def _address(self, address: str) -> None:
        if ANY in address:
            self.reads.may_download = self.reads.may_download or self._cell or 1
        else:
            self.reads.addresses.setdefault(address, self._cell)

    def _listing(
        self, name: str, owner: frozenset[str] | None, given: list[frozenset[str]], line: int
    ) -> None:
        parts = [*([owner] if owner else []), *given[:1]]
        parts += [] if "glob" in name else [frozenset({"*"})]
        for pattern in map(self._path, _joined(parts or [UNKNOWN], "/")):
            glob = pattern.replace(ANY, "*")
            self.reads.listed.add(posixpath.dirname(glob.partition("*")[0]) or ".")
            self.reads.globs.add(glob)
            self._doubt(pattern, line)

    def _doubt(self, path: str, line: int) -> None:
        file, first = self._place
        self.reads.patterns.setdefault(path.replace(ANY, "*"), (file, first + line - 1))

    def _note(self, function: str, path: str, modes: frozenset[str], line: int) -> None:
        self._uses += bool(READER.search(function) or WRITER.search(function))
        is_writing = any(x[:1] in ("w", "a", "x") and set(x) <= set("waxbt+:gz") for x in modes)
        if is_writing and all(x[:1] == "a" for x in modes):
            return  # A file that is appended to is needed only if it is also read.
        if WRITER.search(function) or (is_writing and READER.search(function)):
            self._written.update({path} - self.reads.paths.keys())
        elif path in self._written or NO_READER.fullmatch(function):
            return
        elif ANY not in path and READER.search(function):
            self.reads.paths.setdefault(path, set()).add(self._cell)
            self.reads.certain.update([path] if SURE_READER.fullmatch(function) else [])
        elif SURE_READER.fullmatch(function) or "." in posixpath.basename(path)[1:]:
            self._doubt(path, line)

    def _path(self, text: str) -> str:
        is_rooted = text.startswith(ROOT)
        whole = f".{text[1:]}" if is_rooted else posixpath.join(self._folder, text)
        return posixpath.normpath(composed(whole))

    def _enter(self, name: str, given: list[Value], keywords: Names) -> Value:
        function, place = self._functions[name]
        self._calls += 1
        if len(self._returned) > 5 or (self._calls > MOST_CALLS and function in self._called):
            return UNKNOWN
        self._called.add(function)
        names, signature = dict(self._globals[place[0]]), function.args
        parameters = [*signature.posonlyargs, *signature.args]
        defaults = dict(zip(parameters[::-1], signature.defaults[::-1], strict=False))
        caller, self._place = (self._place, self._cell), place
        self._cell = self._cell if place[0].endswith(".py") else place[1]
        for parameter in (*parameters, *signature.kwonlyargs):
            usual = _texts(self._value(defaults[parameter], names)) if parameter in defaults else ()
            names[parameter.arg] = _choices(parameter).union(usual) or UNKNOWN
        names |= {x.arg: value for x, value in zip(parameters, given, strict=False)} | keywords
        self._returned.append([])
        self._block(function.body, names)
        (self._place, self._cell), returned = caller, self._returned.pop()
        return returned[0] if len(returned) == 1 else UNKNOWN


def _bind(target: ast.expr, value: Value, names: Names) -> None:
    if isinstance(target, ast.Name):
        names[target.id] = value
    elif isinstance(target, ast.Tuple | ast.List):
        for place, part in enumerate(target.elts):
            item = value.get(str(place), UNKNOWN) if isinstance(value, dict) else UNKNOWN
            _bind(part, item, names)


def _choices(parameter: ast.arg) -> frozenset[str]:
    """The files that a control offers by their whole names, as in Literal["a.csv", "b.csv"]."""
    parts = ast.walk(parameter.annotation) if parameter.annotation else ()
    texts = (x.value for x in parts if isinstance(x, ast.Constant) and isinstance(x.value, str))
    return frozenset(text for text in texts if "." in text)


def _texts(value: Value) -> frozenset[str]:
    return UNKNOWN if isinstance(value, dict) else value


def _joined(parts: list[frozenset[str]], between: str) -> frozenset[str]:
    whole = parts[0]
    for part in parts[1:]:
        if len(whole) * len(part) > MOST_TEXTS or whole == part == UNKNOWN:
            whole = UNKNOWN
        else:
            pairs = product(whole, part)
            whole = frozenset(
                f"{x}{between}{y}".replace(ANY * 2, ANY)[:LONGEST_TEXT] for x, y in pairs
            )
    return whole


def _formatted(parts: list[tuple[frozenset[str], bool]]) -> frozenset[str]:
    """Joins the parts of a format string. Each part has a flag that is true for a placeholder.

    If a placeholder is in the file's name, a pattern is added, since it may take other values too.
    """
    if not parts:
        return frozenset({""})
    texts = _joined([x for x, _ in parts], "")
    is_named_by_filling = len(parts) > 1 and parts[-2][1] and "/" not in min(parts[-1][0])
    if not is_named_by_filling or parts[-1][1]:
        return texts
    return texts | _joined([*(x for x, _ in parts[:-2]), UNKNOWN, parts[-1][0]], "")


def _filled(form: str, given: list[frozenset[str]]) -> frozenset[str]:
    fillings = iter(given)
    first, *rest = PLACEHOLDER.split(form)
    parts = [(frozenset({first}), False)]
    for text in rest:
        parts += [(next(fillings, UNKNOWN), True), (frozenset({text}), False)]
    return _formatted(parts)


def _parents(paths: frozenset[str]) -> frozenset[str]:
    return frozenset(ANY if ANY in x else posixpath.dirname(x) or "." for x in paths)
