"""The harness's throughput, and the length of a default run for each built-in adapter."""

import shlex
import shutil
import sys
import time
from importlib.util import find_spec
from pathlib import Path

from benchmarks import duration, process, table
from imsets.conformance import Program, conform
from imsets.conformance.declaring import ADAPTERS

EXAMPLE = Path(__file__).parents[2] / "examples" / "conform" / "adapter.mjs"


def throughput(label: str, implementation: object, target: int) -> list[str]:
    """A whole run: making the cases, proving and checking each answer, asking and judging."""
    start = time.perf_counter()
    report = conform(implementation, "separation", ["dag", "undirected", "chain"], seed=1)
    rate = report.cases / (time.perf_counter() - start)
    return [label, f"{report.cases:,}", f"{rate:,.0f}", f"{target:,}"]


def default_run(adapter: str) -> list[str]:
    run = process(sys.executable, "-m", "imsets", "conform", adapter)
    outcome = {0: "conforms", 1: "faults found"}.get(run.status, f"status {run.status}")
    return [adapter, outcome, duration(run.seconds), f"{run.megabytes:.0f} MB", "30 s"]


def main() -> None:
    subjects = [("a callable that answers at once", lambda *question: True, 10_000)]
    if shutil.which("node"):
        program = Program(shlex.join(["node", str(EXAMPLE)]))
        subjects.append(("the JavaScript example, over the protocol", program, 3_000))
    table(
        ["separation against", "cases", "cases a second", "target"],
        (throughput(*subject) for subject in subjects),
    )
    installed = [
        name for name in ADAPTERS if find_spec(name.replace("-learn", "learn").replace("-", "_"))
    ]
    table(["imsets conform", "outcome", "time", "memory", "target"], map(default_run, installed))


if __name__ == "__main__":
    main()
