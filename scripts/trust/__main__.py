"""`python scripts/trust mutants|source|hostile [ARGUMENT...]`. A finding exits with 1."""

import sys
from importlib import import_module
from pathlib import Path

if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in ("mutants", "source", "hostile"):
        sys.exit(__doc__)
    root = Path(__file__).resolve().parents[2]
    sys.path[:1] = [str(root / folder) for folder in ("scripts", "tests", "verify")]
    sys.exit(import_module(f"trust.{sys.argv[1]}").main(*sys.argv[2:]))
