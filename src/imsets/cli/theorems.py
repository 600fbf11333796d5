"""`imsets theorems`: the catalogue of published claims, checked on small cases."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from imsets.algebra.notation import abridged
from imsets.cli.common import natural, report
from imsets.cli.notes import note
from imsets.runtime.errors import InputError
from imsets.runtime.extras import how_to_install
from imsets.theorems.catalogue import EXHAUSTIVE_N, NO_CDD, check_theorems, entries
from imsets.theorems.catalogue.entry import DEFAULT_N, Entry
from imsets.theorems.engine import SAMPLES
from imsets.theorems.report import as_json, as_markdown, as_text, entry_json, indented


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("ids", nargs="*", metavar="ID", help="such as kt-3.8, 'xy-4.*' or kt; by default, all")
    add("--list", action="store_true", help="state the claims without checking them")
    add("--markdown", action="store_true", help="print the report as Markdown")
    add("--certificates", metavar="FOLDER", help="save the certificates of refuted entries here")
    most = f"the most vertices ({DEFAULT_N}, or for an erratum as many as refute it)"
    add("--max-n", type=natural, metavar="N", help=most)
    for option, default, meaning in (
        ("--exhaustive-n", EXHAUSTIVE_N, "the most vertices to cover in full; more are sampled"),
        ("--samples", SAMPLES, "random cases of each sampled size"),
        ("--seed", 0, "the seed of the samples"),
    ):
        add(option, type=natural, default=default, metavar="N", help=f"{meaning} (%(default)s)")
    add("--workers", type=natural, metavar="N", help="local processes (one for each core)")
    add("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    add("--checkpoint", metavar="FILE", help="save progress here, and resume from it")


def _listing(chosen: list[Entry]) -> Iterator[str]:
    for entry in chosen:
        yield f"{entry.id}  {entry.title}"
        yield from indented(entry.claim)
        if entry.erratum:
            yield from indented(f"Known erratum: {entry.erratum}")


def run(args: Namespace) -> int:
    if args.markdown and (args.json or args.list):
        raise InputError("--markdown does not go with --json or --list")
    if args.list:
        chosen = entries(args.ids)
        report(args, {"entries": list(map(entry_json, chosen))}, _listing(chosen))
        return 0
    if args.certificates is not None and not os.path.isdir(args.certificates):
        raise InputError(f"cannot write in {args.certificates}: there is no such folder")
    if args.checkpoint is not None and os.path.isfile(args.checkpoint):
        note(f"resuming from {args.checkpoint}")
    options = ("exhaustive_n", "samples", "seed", "workers", "scheduler", "checkpoint")
    findings = check_theorems(args.ids, args.max_n, **{key: getattr(args, key) for key in options})
    for entry, result in findings if args.certificates else ():
        if result.refutation is not None and result.refutation.certificate is not None:
            result.refutation.certificate.save(os.path.join(args.certificates, f"{entry.id}.json"))
    lines = as_markdown(findings) if args.markdown else as_text(findings, claims=bool(args.ids))
    report(args, lambda: as_json(findings), lines)
    if any(result.coverage == NO_CDD for _, result in findings):
        note(how_to_install("cone", "checking the entries on polytopes"))
    if any(finding.is_surprise for finding in findings):
        return 1
    if untested := [entry.id for entry, result in findings if result.verdict == "untested"]:
        note(f"undecided: nothing was checked for {abridged(untested, len(untested), 5, ', ')}")
        return 3
    return 0
