"""`python -m imsets_verify CERT...`, also installed as `imsets-verify`."""

import gc
import io
import os
import re
import sys
from argparse import ArgumentParser
from collections.abc import Sequence

if not __package__:
    sys.stderr.write("run `python3 -m imsets_verify CERT` in the folder above this one\n")
    sys.exit(2)

from . import TooLarge, Verdict, check, command
from .reading import MAX_BYTES, MAX_DIGITS, Unreadable, loads, printable

_TYPED = {
    "axioms": r"=>|⟹|⇒|^(semi|compositional-)?graphoid$|^gaussoid$",
    "graph": r"[;\n<>→←—–]|--",
    "imset": r"[<{]|^0$",
}  # what marks a value as text
_PATH = r"\.{0,2}/.*|.*\.(?i:txt|[ct]sv|json|gz)"  # and what marks it as a file all the same
_TABLES = (".csv", ".tsv", ".edges", ".edgelist", ".el")


def _read(path: str) -> bytearray:
    try:
        with open(0 if path == "-" else path, "rb", closefd=path != "-") as file:
            data = bytearray()
            while len(data) <= MAX_BYTES and (chunk := file.read(1 << 20)):
                data += chunk
    except (OSError, ValueError) as error:
        raise Unreadable(f"cannot read {path}: {error}") from None
    if len(data) > MAX_BYTES:
        raise TooLarge(f"{path} holds more than {MAX_BYTES >> 20} MB, the limit for one file")
    return data


def _text(option: str, value: str) -> str:
    """A graph or an imset may be given as a file that holds its text. No file replaces a text."""
    if option == "data":
        return _read(value).decode("utf-8-sig", "surrogateescape")
    if option not in _TYPED or not (value == "-" or os.path.isfile(value)):
        return value
    if re.search(_TYPED[option], value) and not re.fullmatch(_PATH, value):
        return value
    if value.lower().endswith(_TABLES):
        raise Unreadable(f"{value} is a table, which only `imsets verify` reads")
    return _read(value).decode("utf-8-sig", "surrogateescape")


def main(argv: Sequence[str] | None = None) -> int:
    """Exit status: 0 valid, 1 rejected, 2 unreadable, 3 past a limit, 70 internal error."""
    parser = ArgumentParser("imsets-verify", description="Check certificates.", epilog=main.__doc__)
    parser.add_argument("--json", action="store_true", help="print one JSON document")
    command.add_arguments(parser)
    args = parser.parse_intermixed_args(argv)
    sys.set_int_max_str_digits(MAX_DIGITS)
    gc.set_threshold(100_000)  # large tables hold no cycles, and are slow to scan
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")

    def judge(path: str) -> Verdict:
        verdict = check(loads(_read(path)), args.limit)
        verdict.require(claim, args.expect, args.kind)
        return verdict

    try:
        claim = {
            o: [_text(o, v) for v in values] for o, values in command.given_claim(args).items()
        }
        status = command.run(args, judge)
        print(end="", flush=True)
    except KeyboardInterrupt:
        return 130
    except OSError as error:  # the report could not be written
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        return 141 if isinstance(error, BrokenPipeError) else 2
    except Exception as error:
        status = {Unreadable: 2, TooLarge: 3, MemoryError: 3}.get(type(error), 70)
        message = f"internal error: {error!r}" if status == 70 else str(error) or "out of memory"
        print("imsets-verify:", printable(message), file=sys.stderr)
    return status


if __name__ == "__main__":
    sys.exit(main())
