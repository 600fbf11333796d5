"""The checker's options, and its report on a list of files."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from .checker import DEFAULT_LIMIT
from .kinds import KINDS, OPTIONS
from .kinds.claims import Verdict
from .reading import Unreadable, printable
from .rules import Rejected, TooLarge

_WORDS = {1: "rejected", 2: "unreadable", 3: "undecided"}
_MOST_LINES, _MOST_CHARACTERS = 40, 800


def add_arguments(parser: ArgumentParser) -> None:
    """The files, and the parts of the claim that they must be about."""
    parser.add_argument("files", nargs="+", metavar="CERT", help="a file, or - for standard input")
    parser.add_argument("--expect", choices=["holds", "fails"], help="the verdict to insist on")
    parser.add_argument(
        "--limit",
        type=int,
        default=DEFAULT_LIMIT,
        metavar="N",
        help="give up on a certificate after 100 N steps (%(default)s)",
    )
    claim = parser.add_argument_group("the claim that the certificate must be about")
    kind = claim.add_mutually_exclusive_group()
    kind.add_argument(
        "--kind",
        choices=list(KINDS),
        metavar="KIND",
        help="its kind, if that is not the obvious one for the other options: %(choices)s",
    )
    kind.add_argument(
        "--structural",
        dest="kind",
        action="store_const",
        const="cone.implication",
        help="an implication in the cone, not for distributions: --kind cone.implication",
    )
    kind.add_argument(
        "--shannon",
        dest="kind",
        action="store_const",
        const="inequality.shannon",
        help="an inequality for polymatroids, not for distributions: --kind inequality.shannon",
    )
    for option, text in OPTIONS.items():
        claim.add_argument(f"--{option}", dest=option, action="append", help=text)


def given_claim(args: Namespace) -> dict[str, list[str]]:
    """The parts of the claim that the command line gives."""
    return {option: vars(args)[option] for option in OPTIONS if vars(args)[option]}


def _cut_short(lines: list[str], outcomes: tuple[bool, ...]) -> list[str]:
    """A claim that fits a terminal. If anything is left out, the last line says so."""
    half = _MOST_CHARACTERS // 2
    shown = [
        line if len(line) <= _MOST_CHARACTERS else f"{line[:half]} [...] {line[-half:]}"
        for line in lines[:_MOST_LINES]
    ]
    if shown == lines:
        return lines
    count = f"{sum(outcomes)} of {len(outcomes)} statements hold; " if len(outcomes) > 1 else ""
    return [*shown, f"[...] {count}the claim is cut short here, and --json prints all of it"]


def run(args: Namespace, judge: Callable[[str], Verdict]) -> int:
    """Judge each file, print the results, and return the least non-zero status, if there is one."""
    results, failures = [], []
    for path in args.files:
        result: dict[str, object]
        try:
            verdict = judge(path)
            lines = verdict.describe()
        except (Rejected, Unreadable, TooLarge, MemoryError) as error:
            status = {Rejected: 1, Unreadable: 2}.get(type(error), 3)
            reason = str(error) or "out of memory"
            result = {"file": path, "valid": False, "reason": reason}
            failures.append(status)
            if status > 1 or not args.json:
                stream = sys.stderr if status > 1 else sys.stdout
                print(printable(f"{path}: {_WORDS[status]}: {reason}"), file=stream)
        else:
            result = {"file": path, "valid": True, "holds": verdict.holds, "claim": lines}
            if not args.json:
                shown = [f"{path}: valid", *_cut_short(lines, verdict.outcomes)]
                print(*map(printable, shown), sep="\n  ")
        results.append(result)
    if args.json:
        whole = {"valid": not failures, "results": results}
        print(json.dumps(results[0] if len(results) == 1 else whole))
    return min(failures, default=0)
