"""Judges a whole plan that has no sources, and cuts it into the steps of each sentence."""

from collections.abc import Mapping, Sequence

from sayso.lint.fidelity.english.nesting import Nesting
from sayso.lint.fidelity.english.reading import LIST
from sayso.lint.fidelity.english.script import Script
from sayso.lint.fidelity.judging import judge
from sayso.lint.fidelity.matching.acts import Act, acts_of
from sayso.lint.fidelity.matching.attribution import Attribution, Owner
from sayso.lint.fidelity.matching.comparison import Comparison, compare
from sayso.lint.fidelity.matching.cutting import cut
from sayso.lint.fidelity.matching.glossary import Glossary
from sayso.lint.fidelity.model import NESTED_LIST, Audit, Finding, Instruction, Scope
from sayso.lint.fidelity.rules.invented_step import CODE as INVENTED_STEP
from sayso.plan.nodes import Steps, transformed


def audit(instructions: Sequence[Instruction], steps: Steps, scope: Scope) -> Audit:
    """The steps must have passed the gate."""
    script = Script(instructions, scope)
    glossary, nesting = Glossary(script), script.nesting
    attribution = Attribution(glossary)
    # The copy also makes each node an object of its own, which repeated steps may not be.
    acts = acts_of(transformed(steps, lambda node: node.model_copy(update={"source": None})))
    if not attribution.heads:
        message = "the plan has steps, and the test has no instruction"
        return Audit([Finding(INVENTED_STEP, message, None)] if acts else [], {})
    owners = attribution.owners(acts)
    comparisons = []
    for owner, own in _acts_by_owner(acts, owners, attribution.heads).items():
        index = owner.sentence
        if not any(act.kind == "list" for act in own):
            # The list's own sentences report that they have no steps.
            within = next((act.body[0].within for act in own if act.body), ())
            own += [
                Act("list", NESTED_LIST, within)
                for each in script.readings[index].sequence
                if each.intent is LIST
            ]
        comparisons.append(compare(index, own, glossary))
    _mark_misplaced(comparisons, owners, nesting, instructions)
    findings = judge(script, comparisons)
    return Audit(findings, cut(comparisons, owners, nesting, findings))


def _acts_by_owner(
    acts: Sequence[Act], owners: Mapping[Act, Owner], heads: Mapping[Owner, Owner | None]
) -> dict[Owner, list[Act]]:
    """With a marker among a head's acts for each run of its list."""
    found: dict[Owner, list[Act]] = {owner: [] for owner in heads}
    marked: set[tuple[Owner, int]] = set()
    for act in acts:
        owner = owners[act]
        found[owner].append(act)
        while (head := heads[owner]) is not None and (head, owner.run) not in marked:
            marked.add((head, owner.run))
            found[head].append(Act("list", NESTED_LIST, act.within))
            owner = head
    return found


def _mark_misplaced(
    comparisons: Sequence[Comparison],
    owners: Mapping[Act, Owner],
    nesting: Nesting,
    instructions: Sequence[Instruction],
) -> None:
    has_guard = {
        each.index: [condition for condition in each.guards if condition.is_required]
        for each in comparisons
    }
    for comparison in comparisons:
        index = comparison.index
        governors = nesting.governors(index)
        for act in comparison.acts:
            if act.kind in ("screenshot", "list"):
                continue
            sentences = {owners[each.guard].sentence for each in act.within}
            if any(has_guard.get(each) and each not in sentences for each in governors[1:]):
                comparison.escaped.append(act)
            for guard, when_shown in act.within:
                sentence = owners[guard].sentence
                is_on_its_line = instructions[sentence].line_key == instructions[index].line_key
                if sentence == nesting.continued.get(index):
                    taken = next(
                        (
                            each
                            for each in guard.body
                            if owners[each].sentence != index and each.kind != "screenshot"
                        ),
                        None,
                    )
                    if (
                        taken
                        and owners[taken].sentence < index
                        and (guard, when_shown) in taken.within
                    ):
                        comparison.captured.append((act, guard))
                elif sentence not in governors and not (is_on_its_line and sentence < index):
                    comparison.captured.append((act, guard))
