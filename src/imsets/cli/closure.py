"""`imsets closure --given STATEMENT...`."""

from argparse import ArgumentParser, Namespace
from typing import Any

from imsets.certificates.cone_models import closure, semigraphoid_closure
from imsets.cli import common, cone_options
from imsets.runtime.errors import InputError


def configure(parser: ArgumentParser) -> None:
    cone_options.add_premises(parser)
    parser.add_argument(
        "--semigraphoid",
        action="store_true",
        help="close under the semigraphoid axioms only, and show the derivation",
    )
    parser.add_argument(
        "--probabilistic",
        action="store_true",
        help="all that follows for finite distributions; exit status 3 if anything stays open",
    )
    cone_options.add_axioms(parser, "close under these, and show the derivation")
    common.add_bits(parser)
    cone_options.add_search(parser)


def run(args: Namespace) -> int:
    if not (args.given or args.given_file or args.given_bits or args.graph):
        raise InputError("no premises: use --given, --given-file or --graph")
    if args.axioms:
        if args.semigraphoid or args.probabilistic:
            raise InputError("give one of --axioms, --probabilistic and --semigraphoid")
        certificate = closure(axioms=args.axioms, **cone_options.premises_of(args))
        _announce(args, certificate)
        return 0
    if args.probabilistic:
        return _probabilistic(args)
    close = semigraphoid_closure if args.semigraphoid else closure
    _announce(args, close(**cone_options.premises_of(args)))
    return 0


def _announce(args: Namespace, certificate: Any) -> None:
    if args.bits:
        common.certify(args, certificate)
        unsettled = getattr(certificate, "open", ())
        common.report_bits(args, certificate.variables, certificate.statements, unsettled)
    else:
        cone_options.announce(args, certificate, whole=True)


def _probabilistic(args: Namespace) -> int:
    from imsets.certificates.entropy_closure import probabilistic_closure

    if args.semigraphoid:
        raise InputError("give one of --probabilistic and --semigraphoid")
    certificate = probabilistic_closure(**cone_options.premises_of(args))
    _announce(args, certificate)
    return 3 if certificate.open else 0
