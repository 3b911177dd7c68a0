import random
from itertools import product

import pytest

from occamlab.core.errors import Refusal
from occamlab.core.hypotheses import Conjunctions
from occamlab.core.hypotheses.concept_tables import TABLES, ConceptTable
from occamlab.core.hypotheses.concepts import ANY, EMPTY, InputSpace, Rule, contradictions, refuter


def survivors(name, seen=None):
    table = TABLES[name]
    return Conjunctions(table.domains).version_space(table.rows[:seen], table.labels[:seen])


def written(rules):
    return {" ".join("*" if value is ANY else value for value in rule.terms[0]) for rule in rules}


@pytest.mark.parametrize(
    ("name", "inputs", "size", "left"),
    [
        ("watermelon", 27, 65, [8, 4, 3, 3]),
        ("watermelon-seen", 18, 49, [8, 4, 3, 3]),
        ("watermelon-two", 8, 28, [8, 7]),
        ("purchase", 6, 13, [4, 2, 1, 1]),
        ("sport", 96, 973, [64, 32, 28, 6]),
    ],
)
def test_counts_are_the_textbooks(name, inputs, size, left):
    space = Conjunctions(TABLES[name].domains)
    assert (space.inputs.size, space.size) == (inputs, size)
    assert [len(survivors(name, seen)) for seen in range(len(left) + 1)] == [size, *left]


@pytest.mark.parametrize(
    ("name", "specific", "general"),
    [
        ("watermelon", {"* curled muffled"}, {"* * muffled", "* curled *"}),
        ("watermelon-two", {"green curled muffled"}, {"* * muffled", "* curled *", "green * *"}),
        ("purchase", {"female *"}, {"female *"}),
        ("sport", {"sunny warm * strong * *"}, {"sunny * * * * *", "* warm * * * *"}),
    ],
)
def test_boundaries_are_the_textbooks(name, specific, general):
    assert (written(survivors(name).specific), written(survivors(name).general)) == (specific, general)


def test_three_watermelon_rules_survive():
    assert written(survivors("watermelon")) == {"* * muffled", "* curled *", "* curled muffled"}


@pytest.mark.parametrize("seed", range(150))
def test_version_space_agrees_with_trying_every_conjunction(seed):
    rng = random.Random(seed)
    domains = [range(rng.randint(2, 3)) for _ in range(rng.randint(1, 4))]
    inputs = list(product(*domains))
    rows = rng.choices(inputs, k=rng.randint(0, 6))
    labels = [rng.random() < 0.25 for _ in rows]
    accepted = {
        Rule((term,)): set(product(*(d if v is ANY else [v] for d, v in zip(domains, term, strict=True))))
        for term in product(*([ANY, *d] for d in domains))
    } | {EMPTY: set()}
    alive = {h: yes for h, yes in accepted.items() if [row in yes for row in rows] == labels}

    space = Conjunctions(domains)
    found = space.version_space(rows, labels)
    assert list(space) == list(accepted)
    assert (list(found), len(found)) == (list(alive), len(alive))
    assert len(set(found.general)) == len(found.general)
    assert set(found.general) == {h for h in alive if not any(alive[h] < yes for yes in alive.values())}
    assert set(found.specific) == {h for h in alive if not any(alive[h] > yes for yes in alive.values())}
    for row in inputs:
        votes = [row in yes for yes in alive.values()]
        assert found.yes_share(row) == (sum(votes) / len(votes) if votes else None)
    costs = {
        "general": lambda h: -len(alive[h]),
        "specific": lambda h: len(alive[h]),
        "shortest": lambda h: h.length,
    }
    for preference, cost in costs.items():
        least = min(map(cost, alive), default=None)
        assert set(found.preferred(preference)) == {h for h in alive if cost(h) == least}


def test_a_value_spelled_like_the_wildcard_is_an_ordinary_value():
    space = Conjunctions([["*", "∅", "any", None]])
    found = space.version_space([["*"], ["∅"]], [1, 0])
    assert (space.size, list(found)) == (6, [Rule((("*",),))])
    assert [found[0].accepts((value,)) for value in ("*", "∅", "any", None)] == [True, False, False, False]


def test_a_huge_space_is_counted_and_paged_exactly():
    space = Conjunctions([range(5)] * 40)
    assert space.size == space.version_space([], []).size == 6**40 + 1
    assert space.version_space([[0] * 40], [0]).size == 6**40 + 1 - 2**40
    found = space.version_space([[0] * 40, [1] * 40], [1, -1])
    assert (found.size, bool(found), len(found.general)) == (2**40 - 1, True, 40)
    assert found[2**40 - 2] == Rule(((0,) * 40,))


def test_a_count_with_no_shortcut_is_refused():
    rng = random.Random(0)
    rows = [[rng.randrange(2) for _ in range(30)] for _ in range(200)]
    with pytest.raises(Refusal, match="search_too_long"):
        Conjunctions([range(2)] * 30).version_space(rows, [0] * 200)


def test_a_contradiction_empties_the_version_space_and_is_located():
    space = Conjunctions(["ab", "xy"])
    rows, labels = ["by", "ax", "ax", "ax"], [0, 1, 1, 0]
    assert len(space.version_space(rows, labels)) == 0
    assert contradictions(space.inputs.examples(rows, labels)) == [[1, 2, 3]]


def test_the_refuter_is_the_first_example_that_a_rule_gets_wrong():
    examples = InputSpace(["ab", "xy"]).examples(["ax", "by", "ay"], [1, 0, 0])
    terms = [("b", ANY), (ANY, ANY), ("a", ANY), ("a", "x")]
    assert [refuter(Rule((term,)), examples) for term in terms] == [0, 1, 2, None]


@pytest.mark.parametrize(("rows", "labels"), [(["az"], [1]), (["a"], [1]), (["ax"], ["no"]), (["ax"], [])])
def test_an_example_that_does_not_fit_is_refused(rows, labels):
    with pytest.raises(Refusal):
        Conjunctions(["ab", "xy"]).version_space(rows, labels)


@pytest.mark.parametrize(
    ("attributes", "values", "examples", "code"),
    [(13, 2, 1, "too_many_attributes"), (1, 21, 1, "too_many_values"), (1, 2, 201, "too_many_examples")],
)
def test_a_table_past_a_limit_is_refused(attributes, values, examples, code):
    domain = tuple(map(str, range(values)))
    with pytest.raises(Refusal, match=code):
        ConceptTable(("a",) * attributes, (domain,) * attributes, (("0",),) * examples, (True,) * examples)
