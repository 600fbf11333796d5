"""The time that Lean takes on exported certificates. IMSETS_LEAN names the program."""

import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

import imsets
from benchmarks import DATA, duration, process, table
from benchmarks.proving import questions
from imsets.certificates.certificate import Certificate

VALID = Path(__file__).parents[2] / "certificates" / "valid"
EXAMPLES = {"KT Example 3.9": "kt-3.9-holds", "Hemmecke's imset": "cone-not-combinatorial"}


def cases() -> Iterator[tuple[str, Certificate, int]]:
    """Each with its name, and its target in seconds."""
    for name, stem in EXAMPLES.items():
        yield name, imsets.load_certificate(VALID / f"{stem}.json"), 5
    for name, target in {"alarm": 30, "munin": 300}.items() if DATA.is_dir() else ():
        graph = imsets.read_graph(DATA / "bif" / f"{name}.bif")
        for verdict in ("holds", "fails"):
            (statement,) = questions(graph, verdict == "holds", 1)
            yield f"{name}, a statement that {verdict}", imsets.prove(graph, statement), target


def rows(lean: str, path: Path) -> Iterator[list[str]]:
    for name, certificate, target in cases():
        path.write_text(imsets.lean(certificate), encoding="utf-8")
        if (run := process(lean, path)).status:
            raise RuntimeError(f"Lean refuses {name}")
        yield [name, duration(run.seconds), f"{run.megabytes / 1000:.1f} GB", f"{target} s"]


if __name__ == "__main__":
    if program := os.environ.get("IMSETS_LEAN"):
        with tempfile.TemporaryDirectory() as folder:
            table(
                ["certificate", "Lean", "memory", "target"], rows(program, Path(folder, "C.lean"))
            )
    else:
        print("skipped: IMSETS_LEAN is not set")
