"""`imsets conform`: test an implementation, or export test vectors."""

import os
from argparse import ArgumentParser, Namespace

from imsets.cli.common import natural, report, seconds
from imsets.conformance import Program, conform, export_vectors
from imsets.conformance.declaring import ADAPTERS, CLASSES
from imsets.conformance.runner import TIMEOUT
from imsets.conformance.tasks import RANDOM, TASKS
from imsets.runtime.errors import InputError
from imsets.runtime.files import write_atomically


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "adapter",
        nargs="?",
        metavar="ADAPTER",
        help=f"{', '.join(ADAPTERS)}; or your own FILE.py[:FUNCTION] or MODULE[:FUNCTION]",
    )
    add("--command", metavar="CMD", help="a shell command that speaks the JSON-lines protocol")
    add("--python", metavar="PATH", help="run ADAPTER in this Python, which needs no imsets")
    add("--export", metavar="FILE", help="write the cases and their answers as test vectors")
    add("--task", action="append", help=f"only this task; may repeat: {', '.join(TASKS)}")
    add(
        "--class",
        action="append",
        dest="classes",
        metavar="CLASS",
        help=f"only this class; may repeat: {', '.join(CLASSES)}",
    )
    add("--max-n", type=natural, metavar="N", help="exhaust the graphs on up to N vertices")
    add(
        "--random",
        type=natural,
        default=RANDOM,
        metavar="K",
        help="larger random graphs in each suite (%(default)s)",
    )
    add("--seed", type=natural, default=0, help="of names, orders and random graphs (0)")
    add("--timeout", type=seconds, default=TIMEOUT, help="seconds for one case (%(default)g)")
    add("--junit", metavar="FILE", help="also write the report as JUnit XML")
    add("--certificates", metavar="DIR", help="save the failures' certificates in this folder")


def run(args: Namespace) -> int:
    if [args.adapter, args.command, args.export].count(None) != 2:
        raise InputError(f"give one of ADAPTER ({', '.join(ADAPTERS)}), --command and --export")
    options = {"seed": args.seed, "max_n": args.max_n, "random": args.random}
    if args.export is not None:
        if args.junit or args.certificates or args.python:
            raise InputError(
                "--export runs nothing: it takes no --junit, --certificates or --python"
            )
        cases = export_vectors(args.export, args.task, args.classes, **options)
        report(
            args, {"cases": cases, "failures": []}, [f"{cases:,} cases written to {args.export}"]
        )
        return 0
    if args.certificates:
        os.makedirs(args.certificates, exist_ok=True)
    subject = args.adapter if args.command is None else Program(args.command)
    options |= {"timeout": args.timeout, "python": args.python}
    outcome = conform(subject, args.task, args.classes, **options)
    if args.junit:
        write_atomically(args.junit, outcome.to_junit())
    lines = [str(outcome)]
    for number, failure in enumerate(outcome.failures, 1):
        if args.certificates and failure.certificate is not None:
            path = os.path.join(args.certificates, f"{number}-{failure.task}.json")
            failure.certificate.save(path)
            lines.append(f"Certificate checked and written to {path}")
    report(args, outcome.to_json, lines)
    return 0 if outcome else 1
