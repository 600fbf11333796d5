"""Entropies against their definition, and operations on models against those on distributions."""

import random
from fractions import Fraction
from itertools import product
from math import log2, prod

import pytest

from imsets import Distribution, Imset, InputError, Model, Statement, Variables
from imsets.algebra import logarithms
from imsets.algebra.witnesses import LinearCode
from imsets.runtime.errors import Undecided
from imsets_verify.rules import Budget, entropy

AND_OR = Distribution("abcd", dict.fromkeys(["0000", "0101", "1001", "1111"], 1), normalise=True)
SIGNS = [logarithms.log_sign, lambda powers: entropy.log_sign(powers, Budget(10**6))]


def random_table(rng):
    rows = {"".join(rng.choices("01", k=4)): rng.randint(1, 2) for _ in range(rng.randint(1, 6))}
    return Distribution("abcd", rows, normalise=True)


@pytest.mark.parametrize("sign", SIGNS)
def test_the_sign_of_a_product_of_powers(sign):
    rng, seen = random.Random(0), set()
    for _ in range(1500):
        powers = {rng.choice([1, 2, 3, 4, 6, 8, 9, 12, 18]): rng.randint(-3, 3) for _ in range(4)}
        value = prod(Fraction(base) ** exponent for base, exponent in powers.items())
        seen.add(expected := (value > 1) - (value < 1))
        assert sign(powers) == expected
        assert sign({base: exponent * 10**9 for base, exponent in powers.items()}) == expected
    assert seen == {-1, 0, 1}
    for x in (10**5, 2**64, 10**100):  # x² is just above (x - 1)(x + 1)
        assert sign({x: 2 * x, x - 1: -x, x + 1: -x}) == 1
        assert sign({x: -2, x - 1: 1, x + 1: 1}) == -1
        assert sign({x * x - 1: x, x - 1: -x, x + 1: -x}) == 0


def test_the_checkers_bounds_enclose_the_product():
    rng = random.Random(1)
    for _ in range(300):
        powers = {rng.randint(1, 300): rng.randint(1, 20) for _ in range(3)}
        low, high = (entropy._bound(powers, 8, up, Budget(1000)) for up in (False, True))
        assert low[1].bit_length() == high[1].bit_length() == 8
        exact = prod(base**exponent for base, exponent in powers.items())
        assert low[1] * Fraction(2) ** low[0] <= exact <= high[1] * Fraction(2) ** high[0]


def test_entropies_and_their_signs():
    rng, names = random.Random(2), Variables("abcd")
    for _ in range(100):
        table = random_table(rng)
        h = [
            -sum(p * log2(p) for p in table.marginal(names.of_mask(s)).probabilities.values())
            for s in range(16)
        ]
        assert [table.entropy(names.of_mask(s)) for s in range(16)] == pytest.approx(h)
        assert table.entropy("a", given="bc") == pytest.approx(h[7] - h[6])
        assert table.information("a _||_ b | c") == pytest.approx(h[5] + h[6] - h[7] - h[4])
        u = {rng.randrange(16): rng.randint(-2, 2) for _ in range(3)}
        value = sum(x * h[s] for s, x in u.items())
        expected = (value > 1e-9) - (value < -1e-9)
        assert table.entropy_sign(Imset.from_masks(names, u)) == expected
        assert (
            table.entropy_sign({names.of_mask(s): Fraction(x, 7) for s, x in u.items()}) == expected
        )
        on, weights = table.witness(names)
        checked = entropy.table_entropy(frozenset(on), weights, Budget(1000))
        sets = {frozenset(names.indices(names.of_mask(s))): x for s, x in u.items()}
        assert checked.sign(sets) == expected


def test_ranks_are_the_entropies_of_a_code():
    rng, names = random.Random(3), Variables("abc")
    for p in (2, 3, 5) * 10:
        forms = {v: [tuple(rng.choices(range(p), k=3)) for _ in range(v + 1)] for v in range(3)}
        code, checked = LinearCode(p, forms), entropy.code_entropy(p, forms, Budget(1000))
        table = Distribution.from_witness(names, code)
        for s, t in product(range(8), repeat=2):
            assert table.entropy(names.of_mask(s)) == pytest.approx(-code.value(s) * log2(p))
            sets = [frozenset(names.indices(names.of_mask(x))) for x in (s, t)]
            if s != t:
                difference = code.value(t) - code.value(s)
                assert checked.sign({sets[0]: 1, sets[1]: -1}) == entropy.sign_of(difference)
    huge = LinearCode(101, {0: [tuple(int(i == j) for i in range(9)) for j in range(9)]})
    with pytest.raises(Undecided, match=r"101\^9 rows"):
        Distribution.from_witness(names, huge)


def test_ingletons_inequality_fails_for_and_and_or():
    def u(text):
        return Imset.semi_elementary("abcd", text)

    assert AND_OR.entropy_sign(u("<c,d|a>") + u("<c,d|b>") + u("<a,b>") - u("<c,d>")) == 1
    assert AND_OR.entropy("c") == pytest.approx(2 - 0.75 * log2(3))
    assert (AND_OR.entropy(), AND_OR.information("c _||_ d | a")) == (2, 0)
    with pytest.raises(InputError, match="an int or a Fraction"):
        AND_OR.entropy_sign({"a": 0.5})
    with pytest.raises(InputError, match="c=1, d=0, which has probability 0"):
        AND_OR.conditional({"c": 1, "d": 0})


def test_minors_of_a_model_are_those_of_its_distribution():
    rng = random.Random(4)
    for _ in range(60):
        table, name = random_table(rng), rng.choice("abcd")
        model, others = Model("abcd", table.model()), "abcd".replace(name, "")
        assert model.marginal(others) == Model(others, table.marginal(others).model())
        slices = [table.conditional({name: x}) for (x,) in table.marginal(name).probabilities]
        assert set(model.conditional(name)) == set.intersection(*(set(s.model()) for s in slices))
        assert model.conditional(name) == model.dual().marginal(others).dual()
        order = rng.sample("abcd", 4)
        assert model.permuted(order) == Model(
            order, Distribution(order, table.probabilities).model()
        )
        assert Model.from_bits(model.bits(), "abcd") == model


def test_bit_strings_go_by_pair_then_by_the_size_of_the_condition():
    conditions = ["", "3", "4", "5", "34", "35", "45", "345"]
    for i, c in enumerate(conditions):
        assert list(Model.from_bits("1" * i + "0" + "1" * (79 - i))) == [Statement("1", "2", [*c])]
    assert Model("1234", "3 _||_ 4 | 2").bits() == "1" * 22 + "01"
    for text, message in [("0102", "only 0 and 1"), ("0" * 23, "24 digits, not 23"), ("", "not 0")]:
        with pytest.raises(InputError, match=message):
            Model.from_bits(text)
    with pytest.raises(InputError, match="exactly once"):
        Model("abc").permuted({"a": "b"})


def test_operations_on_imsets():
    u = Imset.elementary("abcd", "a", "b", "c")
    assert u.dual() == Imset.elementary("abcd", "a", "b", "d")
    assert u.permuted({"a": "b", "b": "c", "c": "a"}) == Imset.elementary("abcd", "b", "c", "a")
    assert u.marginal("abc") == u
    assert u.marginal("abd") == u.conditional("c") == Imset.elementary("abd", "a", "b")
    assert not u.marginal("bcd")
    assert not u.conditional("d")
    assert u.conditional("c").variables == Variables("abd")
