"""How rules, counts and examples are written, in every view."""

import re
from collections.abc import Hashable, Sequence
from contextlib import suppress

from occamlab.core.errors import Refusal
from occamlab.core.hypotheses.concept_tables import ConceptTable
from occamlab.core.hypotheses.concepts import (
    ANY,
    Example,
    Hypothesis,
    InputSpace,
    Row,
    Rule,
    TruthTable,
    contradiction,
)
from occamlab.core.hypotheses.truth_tables import Count, PowerOfTwo, as_rule
from occamlab.ui.lab.cache import memo
from occamlab.ui.lab.numbers import latex, number, superscript
from occamlab.ui.lab.scene import Cell, Chips, Readout, Role
from occamlab.ui.lab.text import Texts

from .problem import Search, Space, Survivors, survivors_of

EXAMPLES_SHOWN = 4
_LOOKS_LIKE_SYNTAX = re.compile(r"^[*＊∗∅]$|^“|[,()∨]")


def _condition_text(wanted: Hashable) -> str:
    if wanted is ANY:
        return "*"
    return f"“{wanted}”" if _LOOKS_LIKE_SYNTAX.search(str(wanted)) else str(wanted)


def rule_text(rule: Rule) -> str:
    """The textbook's notation. A value that could pass for part of it, such as `*`, is quoted."""
    return " ∨ ".join(f"({', '.join(map(_condition_text, term))})" for term in rule.terms) or "∅"


@memo
def _shortest_form(domains: tuple[Row, ...], mask: int, most_terms: int | None) -> Rule | None:
    try:
        return as_rule(TruthTable(InputSpace(domains), mask), most_terms)
    except Refusal:
        return None


def written(hypothesis: Hypothesis, p: Search, t: Texts) -> str:
    """A hypothesis as a rule, unless it is a truth table too large to shorten."""
    if isinstance(hypothesis, Rule):
        return rule_text(hypothesis)
    most_terms = p.k if p.space == "disjunctions" else None
    rule = _shortest_form(hypothesis.inputs.domains, hypothesis.mask, most_terms)
    return rule_text(rule) if rule else t("a_function", yes=hypothesis.mask.bit_count())


def row_text(row: Row) -> str:
    return ", ".join(map(str, row))


def class_role(answer: bool) -> Role:
    return "positive" if answer else "negative"


def count_text(count: Count) -> str:
    return f"2{superscript(count.exponent)}" if isinstance(count, PowerOfTwo) else number(count)


def count_latex(count: Count) -> str:
    return f"2^{{{count.exponent}}}" if isinstance(count, PowerOfTwo) else latex(count)


def count_readout(count: Count, role: Role | None = None) -> Readout:
    return Readout(str(count) if isinstance(count, PowerOfTwo) else count, shown=count_text(count), role=role)


def size_readouts(space: Space, survivors: Survivors) -> dict[str, Readout]:
    return {
        "inputs": Readout(space.inputs.size),
        "hypotheses": count_readout(space.size),
        "version_space": count_readout(survivors.size, "good"),
    }


def why_empty(examples: Sequence[Example], t: Texts) -> str:
    if clash := contradiction(examples):
        row = row_text(examples[clash[0]][0])
        return t("verdict.contradiction", first=clash[0] + 1, second=clash[1] + 1, input=row)
    return t("verdict.too_narrow", seen=len(examples))


def example_chips(p: Search, t: Texts, table: ConceptTable, marked: Sequence[int] = ()) -> Chips:
    """The examples around the lead's position, each with the survivors that it leaves."""
    first = max(0, min(p.seen - EXAMPLES_SHOWN // 2, len(table.rows) - EXAMPLES_SHOWN))
    cells = []
    for i in range(first, min(first + EXAMPLES_SHOWN, len(table.rows))):
        note = t("yes" if table.labels[i] else "no")
        if i < p.seen:
            # An early prefix can be too hard to count even though the examples after it make it easy.
            with suppress(Refusal):
                note = t(
                    "example.left", label=note, left=count_text(survivors_of(table, p.space, p.k, i + 1).size)
                )
        cells.append(
            Cell(
                row_text(table.rows[i]),
                note=t("example.numbered", example=i + 1, label=note),
                role=class_role(table.labels[i]),
                faded=i >= p.seen,
                selected=i in marked,
                set={"seen": i + 1},
                lights=[f"refuted{i}", f"example{i}"],
            )
        )
    return Chips(title=t("example.title", attributes=row_text(table.attributes)), cells=cells, columns=4)


def example_columns(t: Texts, table: ConceptTable) -> dict[str, list[object]]:
    """The examples for the CSV. The numbers keep attributes apart that share a name."""
    columns: dict[str, list[object]] = {
        f"x{i + 1} {name}": [row[i] for row in table.rows] for i, name in enumerate(table.attributes)
    }
    return columns | {t("label"): [int(label) for label in table.labels]}
