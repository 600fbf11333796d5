"""Classifying and checking the imset of every connected MAG class, on 6 vertices and on 7.

Both are estimated from seeded samples; `--full` runs the sweep at 6 on two processes.
"""

import sys
import time
from collections.abc import Iterator
from random import Random

from benchmarks import duration, table
from benchmarks.theorems import command
from imsets.graphs import generate_codes as coded
from imsets.graphs.generate import codes_of_kind, decode, markov_keys
from imsets.theorems.catalogue.he_mags import classified, is_connected


def estimate(n: int, skeletons: int, graphs: int) -> list[str]:
    """List the classes on some skeletons, and classify some of those on each."""
    rng, every = Random(0), coded.skeletons(n)
    connected = [s for s in every if is_connected(decode(n, s, "mags"))]
    chosen = rng.sample(connected, min(skeletons, len(connected)))
    classes, listing, work = 0, 0.0, 0.0
    for skeleton in chosen:
        start = time.process_time()
        codes = codes_of_kind("mags", n, skeleton)
        keys = markov_keys("mags", n, skeleton, codes)
        found = coded.unlabelled_markov_classes(n, skeleton, codes, keys)[0].tolist()
        listed = time.process_time()
        for code in rng.choices(found, k=graphs):
            classified(decode(n, code, "mags"))
        classes, listing = classes + len(found), listing + listed - start
        work += (time.process_time() - listed) / graphs * len(found)
    scale = len(connected) / len(chosen)
    sample = f"{len(chosen)} of {len(connected)} skeletons, {graphs} classes on each"
    times = map(duration, (listing * scale, work * scale))
    return [str(n), sample, f"{classes * scale:,.0f}", *times]


def rows() -> Iterator[list[str]]:
    yield estimate(6, 112, 5)
    yield estimate(7, 60, 15)


if __name__ == "__main__":
    table(["vertices", "sample", "classes", "CPU to list", "CPU to classify and check"], rows())
    if "--full" in sys.argv:
        seconds = command("theorems", "he-perfect", "--max-n", "6", "--workers", "2")
        table(["work", "time", "target"], [["all classes on 6", duration(seconds), duration(300)]])
