import random
from functools import cache
from itertools import combinations, product

import pytest

from occamlab.core.errors import Refusal
from occamlab.core.hypotheses.concept_tables import TABLES
from occamlab.core.hypotheses.concepts import ANY, InputSpace, TruthTable
from occamlab.core.hypotheses.truth_tables import Disjunctions, Functions, as_rule, disjunction_counts

DOMAINS = ("ab", "xyz")
INPUTS = list(product(*DOMAINS))


@cache
def least_lengths(k):
    """For each set of accepted inputs, the fewest conditions among all ORs of up to k terms."""
    terms = list(product(*([ANY, *values] for values in DOMAINS)))
    lengths = {}
    for chosen in (chosen for size in range(k + 1) for chosen in combinations(terms, size)):
        yes = frozenset(x for x in INPUTS for a, b in chosen if a in (ANY, x[0]) and b in (ANY, x[1]))
        length = sum(value is not ANY for term in chosen for value in term)
        lengths[yes] = min(length, lengths.get(yes, length))
    return lengths


def accepted(hypothesis):
    return frozenset(filter(hypothesis.accepts, INPUTS))


@pytest.mark.parametrize(
    ("name", "size", "left"),
    [
        ("purchase", 64, 4),
        ("watermelon", 134217728, 8388608),
        ("watermelon-seen", 262144, 16384),
        ("watermelon-two", 256, 64),
    ],
)
def test_function_counts_match_the_reference(name, size, left):
    table = TABLES[name]
    space = Functions(table.domains)
    assert (space.size, space.version_space(table.rows, table.labels).size) == (size, left)


def test_distinct_disjunctions_answer_zhous_exercise():
    counts = disjunction_counts(InputSpace(TABLES["watermelon-seen"].domains))
    assert counts == [1, 49, 898, 8386, 41743, 115822, 201304, 248854, 260788, 262144]


@pytest.mark.parametrize("k", [1, 2, 3, None])
@pytest.mark.parametrize("seed", range(30))
def test_survivors_votes_and_preferences_agree_with_brute_force(seed, k):
    rng = random.Random(seed)
    rows = rng.choices(INPUTS, k=rng.randint(0, 5))
    labels = [rng.random() < 0.5 for _ in rows]
    lengths = least_lengths(k or 6)
    alive = {yes for yes in lengths if [row in yes for row in rows] == labels}

    space = Disjunctions(DOMAINS, k) if k else Functions(DOMAINS)
    found = space.version_space(rows, labels)
    assert (set(map(accepted, space)), space.size) == (set(lengths), len(lengths))
    assert (set(map(accepted, found)), found.size) == (alive, len(alive))
    for row in INPUTS:
        assert found.yes_share(row) == (sum(row in yes for yes in alive) / len(alive) if alive else None)
    for preference, cost in {
        "general": lambda yes: -len(yes),
        "specific": len,
        "shortest": lengths.get,
    }.items():
        least = min(map(cost, alive), default=None)
        picked = list(map(accepted, found.preferred(preference)))
        assert len(picked) == len(set(picked))
        assert set(picked) == {yes for yes in alive if cost(yes) == least}


def test_every_function_is_written_as_a_shortest_rule():
    for function in Functions(DOMAINS):
        rule = as_rule(function)
        assert (accepted(rule), rule.length) == (accepted(function), least_lengths(6)[accepted(function)])


def test_the_last_of_64_inputs_keeps_its_bit():
    found = Disjunctions([range(2)] * 6, 1).version_space([[1] * 6], [1])
    assert (found.size, found.yes_share((1,) * 6), found.yes_share((0,) * 6)) == (64, 1, 1 / 64)


def test_parity_needs_every_condition():
    inputs = InputSpace([range(2)] * 4)
    assert as_rule(TruthTable(inputs, sum(i.bit_count() % 2 << i for i in range(16)))).length == 8 * 4


def test_a_huge_count_stays_an_exponent():
    assert str(Functions([range(5)] * 6).size) == "2^15625"
    found = Functions([range(20)] * 12).version_space([[0] * 12], [1])
    assert (found.size.exponent, found.yes_share((1,) * 12)) == (20**12 - 1, 0.5)
    with pytest.raises(Refusal, match="too_many_inputs"):
        found[0]


@pytest.mark.parametrize(
    ("shape", "k", "code"), [((3, 3, 3), 5, "too_many_disjunctions"), ((5, 13), 2, "too_many_inputs")]
)
def test_disjunctions_past_a_limit_are_refused(shape, k, code):
    with pytest.raises(Refusal, match=code):
        Disjunctions(map(range, shape), k)
