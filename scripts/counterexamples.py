"""Regenerate src/imsets/entropy/known.json: `python scripts/counterexamples.py`.

It holds a linear code for each type of facet on four and five variables for which one is found.
On four, every binary table of up to seven equally likely rows is tried too, and one is kept if its
model is no intersection of the others'.
"""

import json
from collections.abc import Iterator
from functools import reduce
from itertools import permutations
from typing import Any

from imsets.algebra.model import Model, squares
from imsets.algebra.witnesses import gap
from imsets.cone.facets import Facets
from imsets.entropy.codes import represent, tight_ranks
from imsets.entropy.known import PATH
from imsets.entropy.tables import Columns, extensions, holds, outcomes
from imsets.runtime.budget import Budget

Entry = dict[str, Any]


def codes(n: int) -> Iterator[tuple[int, Entry]]:
    """The number of outcomes and the entry, for each type of facet that gets a code."""
    for facet in Facets(n).representatives():
        ranks = tight_ranks(facet.values)
        if not represent(ranks, 101, 30, Budget()):
            continue
        code = next(filter(None, (represent(ranks, p, 1000, Budget()) for p in (2, 3, 5, 7))))
        rows = [code.forms.get(v, ()) for v in range(n)]
        forms = [" ".join("".join(map(str, form)) for form in row) for row in rows]
        model = "".join("01"[gap(code, t) > 0] for t in squares(n))
        yield code.field ** ranks[-1], {"model": model, "field": code.field, "forms": forms}


def tables(rows: int, columns: Columns) -> Iterator[Entry]:
    """Each binary table on four variables, none of them constant."""
    if len(columns) < 4:
        for more in extensions(columns, len(columns), rows):
            if all(more.values()):
                yield from tables(rows, more)
    else:
        model = "".join("10"[holds(columns, rows, t)] for t in squares(4))
        weights = outcomes(columns, rows).weights
        yield {"model": model, "table": {"".join(x): w for x, w in weights.items()}}


def irreducible(linear: list[Entry]) -> list[Entry]:
    """The tables that the codes, and the other tables, do not make needless."""
    types: list[Entry] = []
    seen: set[int] = set()
    for entry in [*linear, *(entry for rows in range(2, 8) for entry in tables(rows, {}))]:
        if int(entry["model"], 2) not in seen:
            model = Model.from_bits(entry["model"])
            orbit = {int(model.permuted(p).bits(), 2) for p in permutations("1234")}
            seen |= orbit
            types.append(entry)

    def needed(broken: int) -> bool:
        larger = (other for other in seen if other != broken and not other & ~broken)
        return reduce(int.__or__, larger, 0) != broken

    return [entry for entry in types[len(linear) :] if needed(int(entry["model"], 2))]


def text() -> str:
    """The file, with an entry on each line. Codes come first, by their numbers of outcomes."""
    lists = {n: [e for _, e in sorted(codes(n), key=lambda pair: pair[0])] for n in (4, 5)}
    lists[4] += irreducible(lists[4])
    parts = [f'"{n}": [\n' + ",\n".join(map(json.dumps, rows)) + "\n]" for n, rows in lists.items()]
    return "{" + ",\n".join(parts) + "}\n"


if __name__ == "__main__":
    PATH.write_bytes(text().encode())
