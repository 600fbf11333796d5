"""`imsets implies --given STATEMENT... --then STATEMENT`."""

from argparse import ArgumentParser, Namespace

from imsets.algebra.notation import quote
from imsets.certificates.cone_premises import ImplicationCertificate, implies
from imsets.cli import common, cone_options
from imsets.cli.notes import note
from imsets.runtime.errors import InputError, Undecided, suggestion


def configure(parser: ArgumentParser) -> None:
    cone_options.add_premises(parser, spellings=True)
    parser.add_argument(
        "--then", metavar="STATEMENT", action="append", required=True, help="the conclusion"
    )
    parser.add_argument(
        "--structural",
        action="store_true",
        help="ask whether the imsets imply it, and not whether all distributions do",
    )
    parser.add_argument(
        "--table", metavar="FILE", help="certify this probability table as a counterexample"
    )
    cone_options.add_axioms(parser, "ask what these derive; --then may then be 'p or q'")
    cone_options.add_search(parser)
    common.add_limit(parser)


def run(args: Namespace) -> int:
    if len(args.then) > 1:
        raise InputError("give one --then; `imsets closure` lists all that the premises imply")
    options = cone_options.premises_of(args) | {"limit": args.limit, "structural": args.structural}
    options["table"] = cone_options.table_of(args)
    try:
        certificate = implies(then=args.then[0], axioms=args.axioms, **options)
    except Undecided as error:
        return cone_options.announce_undecided(args, error, "structural")
    cone_options.announce(args, certificate)
    if (
        not certificate.holds
        and args.graph is None
        and isinstance(certificate, ImplicationCertificate)
    ):
        _note_misspellings(certificate)
    return 0 if certificate.holds else 1


def _note_misspellings(certificate: ImplicationCertificate) -> None:
    known = {name: None for premise in certificate.given for name in premise.names}
    for name in [name for name in certificate.statement.names if name not in known][:10]:
        if near := suggestion(name, known, cutoff=0.85):
            note(f"{quote(name)} is in no premise; did you mean {quote(near)}?")
