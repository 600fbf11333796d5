import json
from pathlib import Path

import pytest

from imsets import load_certificate
from imsets.algebra.witnesses import Bits
from imsets.certificates.encoding import decode_inference, encode_inference, encode_witness

VALID = sorted((Path(__file__).parents[2] / "certificates" / "valid").glob("*.json"))
DOCUMENTS = {path: json.loads(path.read_bytes()) for path in VALID}


@pytest.mark.parametrize("path", VALID, ids=lambda path: path.stem)
def test_each_kind_finds_its_class(path):
    assert load_certificate(path).kind == DOCUMENTS[path]["kind"]


def test_stored_inferences_decode_and_encode_to_themselves():
    proofs = [d["proof"] for d in DOCUMENTS.values() if d["kind"] == "cone.implication"]
    assert {"terms", "xors", "values"} <= {field for proof in proofs for field in proof}
    for proof in proofs:
        assert encode_inference(decode_inference(proof)) == proof


def test_unused_bits_are_left_out():
    encoded = encode_witness(Bits({3: [(2, 7)], 1: [(2,), (7,)]}))
    assert encoded == {"bits": "2", "xors": [["1", "0", "1"], ["3", "0 1"]]}
