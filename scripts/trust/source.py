"""`source [rules.sums ...]`: put one fault at a time into the checker, and see that a test notices.

Each mutant is compiled in memory and runs in a forked process, against the tests of tests/verify
that take no fixture and reach its function. Messages, `budget.spend` calls and the `strict` of
`zip` are left alone.
survivors.toml explains the mutants that change no verdict; any other survivor is a finding.
"""

import ast
import os
import resource
import runpy
import signal
import sys
import time
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib.machinery import ModuleSpec
from inspect import signature
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from trust import ROOT

FOLDER = ROOT / "verify" / "imsets_verify"
MODULES = {
    ".".join(path.relative_to(FOLDER).with_suffix("").parts).removesuffix(".__init__"): path
    for path in sorted(FOLDER.rglob("*.py"))
}
_OPERATORS: dict[type, list[type]] = {
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq, ast.Lt, ast.Gt],
    ast.Lt: [ast.LtE, ast.GtE],
    ast.LtE: [ast.Lt, ast.Gt],
    ast.Gt: [ast.GtE, ast.LtE],
    ast.GtE: [ast.Gt, ast.Lt],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add, ast.BitOr],
    ast.Mult: [ast.Add],
    ast.FloorDiv: [ast.Mult],
    ast.Div: [ast.Mult],
    ast.Mod: [ast.Mult],
    ast.Pow: [ast.Mult],
    ast.LShift: [ast.RShift],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.BitXor: [ast.BitOr],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
_NAMES = {"any": "all", "all": "any", "max": "min", "min": "max", "positive": "int"}
_NAMES |= {"integer": "int", "boolean": "bool", "Rejected": "Unreadable", "TooLarge": "Rejected"}


def replacements(node: ast.AST) -> Iterator[ast.AST]:
    """The faulty forms of one node."""

    def with_(**changes: Any) -> ast.AST:
        return type(node)(**dict(ast.iter_fields(node)) | changes)

    if isinstance(node, ast.Compare):
        for i, op in enumerate(node.ops):
            for new in _OPERATORS[type(op)]:
                yield with_(ops=[*node.ops[:i], new(), *node.ops[i + 1 :]])
    if isinstance(node, ast.BinOp | ast.BoolOp | ast.AugAssign):
        yield from (with_(op=new()) for new in _OPERATORS.get(type(node.op), ()))
    if isinstance(node, ast.BoolOp):
        for i in range(len(node.values)):
            rest = node.values[:i] + node.values[i + 1 :]
            yield with_(values=rest) if len(rest) > 1 else rest[0]
    if isinstance(node, ast.UnaryOp):
        yield node.operand
    if isinstance(node, ast.Constant) and isinstance(node.value, int):
        x = node.value
        yield from map(ast.Constant, [not x] if isinstance(x, bool) else [x + 1, x - 1])
    if isinstance(node, ast.Name) and node.id in _NAMES:
        yield with_(id=_NAMES[node.id])
    if isinstance(node, ast.IfExp):
        yield from (node.body, node.orelse)
    if isinstance(node, ast.If):
        yield with_(test=ast.Constant(True))
    if isinstance(node, ast.comprehension) and node.ifs:
        yield with_(ifs=[])
    stores = isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Subscript)
    if stores or isinstance(node, ast.Expr | ast.AugAssign | ast.Raise | ast.Continue | ast.Break):
        yield ast.Pass()


def _left_alone(node: ast.AST, field: str, child: ast.AST) -> bool:
    if isinstance(child, ast.Expr):
        return isinstance(child.value, ast.Constant) or "budget.spend(" in ast.unparse(child)
    message = isinstance(node, ast.Call) and ast.unparse(node.func).endswith(
        ("Rejected", "Unreadable", "TooLarge", "ValueError")
    )
    strict_zip = isinstance(child, ast.keyword) and ast.unparse(node).startswith("zip(")
    return strict_zip or field in ("annotation", "returns") or (message and field == "args")


def faults(node: ast.AST, function: str = "") -> Iterator[tuple[str, str]]:
    """Change the tree in place, once for each item: the outermost function, and the change."""
    if isinstance(node, ast.FunctionDef) and not function:
        function = node.name
    for field, value in ast.iter_fields(node):
        items = value if isinstance(value, list) else [value]
        for i, child in enumerate(items):
            if isinstance(child, ast.AST) and not _left_alone(node, field, child):
                put = (
                    partial(items.__setitem__, i)
                    if items is value
                    else partial(setattr, node, field)
                )
                shown = node if isinstance(child, ast.Constant | ast.Name) else None
                before = ast.unparse(shown or child).strip().partition("\n")[0]
                for new in replacements(child):
                    put(ast.fix_missing_locations(ast.copy_location(new, child)))
                    after = ast.unparse(shown or new).strip().partition("\n")[0]
                    yield function, f"{before}  =>  {after}"
                put(child)
                yield from faults(child, function)


class Importer:
    """Serves the checker from code objects."""

    def __init__(self, codes: dict[str, CodeType]) -> None:
        self.codes = codes

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        package, _, module = name.partition(".")
        is_package = (FOLDER / module).is_dir()
        return ModuleSpec(name, self, is_package=is_package) if package == FOLDER.name else None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        exec(self.codes[module.__name__.partition(".")[2] or "__init__"], vars(module))


def load_tests(codes: dict[str, CodeType]) -> list[Callable[[], None]]:
    """The tests, with their parameters filled in, on a fresh import of this checker."""
    for name in [n for n in sys.modules if n.partition(".")[0] in (FOLDER.name, "trust")]:
        del sys.modules[name]
    sys.meta_path.insert(0, Importer(codes))
    tests = []
    for path in sorted(ROOT.glob("tests/verify/test_checker_*.py")):
        for name, test in runpy.run_path(str(path)).items():
            if not name.startswith("test_") or {"imsets", "pickle"} & {*test.__code__.co_names}:
                continue  # the library keeps the checker that it first imported
            if not (wanted := signature(test).parameters):
                tests.append(test)
            elif hasattr(test, "pytestmark"):
                names, rows = test.pytestmark[0].args
                for row in (
                    rows if len(wanted) == len([names] if isinstance(names, str) else names) else ()
                ):
                    tests.append(partial(test, *row) if len(wanted) > 1 else partial(test, row))
    return tests


@contextmanager
def _reached(found: set[tuple[str, str]]) -> Iterator[None]:
    """Collect the checker's functions that are called. Its modules are compiled by name."""
    codes: set[CodeType] = set()
    sys.settrace(lambda frame, *_: codes.add(frame.f_code))
    yield
    sys.settrace(None)
    found.update((c.co_filename, c.co_name) for c in codes if c.co_filename in MODULES)


def survives(codes: dict[str, CodeType], chosen: list[tuple[float, int]]) -> bool:
    """Whether these tests pass. One that takes many times as long as it did has failed."""
    if not (child := os.fork()):
        try:
            os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
            resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
            signal.setitimer(signal.ITIMER_PROF, 2)
            tests = load_tests(codes)
            for seconds, i in chosen:
                signal.setitimer(signal.ITIMER_PROF, 0.2 + 5 * seconds)
                tests[i]()
            os._exit(0)
        finally:
            os._exit(1)
    return os.waitpid(child, 0)[1] == 0


def main(*modules: str) -> bool:
    trees = {name: ast.parse(path.read_bytes()) for name, path in MODULES.items()}
    codes = {name: compile(tree, name, "exec") for name, tree in trees.items()}
    notes = tomllib.loads(Path(__file__).with_name("survivors.toml").read_text("utf-8"))
    explained = {mutant for group in notes.values() for mutant in group["mutants"]}
    for test in load_tests(codes):  # this fills the caches of the brute force
        test()
    baseline = []
    for i, test in enumerate(load_tests(codes)):
        start, reached = time.process_time(), set[tuple[str, str]]()
        with _reached(reached):
            test()
        baseline.append((time.process_time() - start, i, reached))
    if not survives(codes, [(t, i) for t, i, _ in baseline]):
        sys.exit("the tests fail on the checker as it is")
    count, survivors = 0, []
    for module in modules or trees:
        for function, change in faults(trees[module]):
            # A test that reaches nothing runs the checker in a process of its own.
            chosen = [
                (t, i)
                for t, i, hit in baseline
                if not hit or not function or (module, function) in hit
            ]
            mutant = {**codes, module: compile(trees[module], module, "exec")}
            count += 1
            if survives(mutant, sorted(chosen)):
                survivors.append(f"{module}.{function}: {change}")
                if survivors[-1] not in explained:
                    print(survivors[-1], flush=True)
    unexplained = sum(survivor not in explained for survivor in survivors)
    print(f"{count:,} mutants, {len(survivors)} survive, {unexplained} without an explanation")
    if not modules and (stale := explained.difference(survivors)):
        print("explained, but not survivors:", *sorted(stale), sep="\n")
    return unexplained > 0
