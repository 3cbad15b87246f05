"""Mutation benchmark of the fidelity lint: `python -m tests.bench.mutations [-v] [SET…]`.

Makes single faults in faithful plans, and counts those that the lint reports on the sentence
where they are, both in a model's answers and in a whole plan with no sources. Each plan
is also rewritten in equally faithful ways, and a finding in any of those is a false alarm.
"""

import argparse
import random
from collections import Counter
from dataclasses import dataclass, field

from sayso.lint.fidelity import audit, lint_answers
from sayso.plan.gate import node_problems
from tests.bench.mutations_cases import DATA, SCOPE, load_set, whole_plan
from tests.bench.mutations_faults import mutants
from tests.bench.mutations_variants import variants

ENTRIES = ("answers", "audit")
# The sets are model-written. The lint is tuned to them, so only a new one is a fair measure.
SETS = sorted(path.stem for path in DATA.glob("*.txt"))


@dataclass
class Score:
    made: Counter = field(default_factory=Counter)
    caught: dict = field(default_factory=lambda: {entry: Counter() for entry in ENTRIES})
    # The sentences of faithful plans that have a finding, and the faults that have none.
    alarms: dict = field(default_factory=dict)
    misses: list = field(default_factory=list)

    def rate(self, entry, kind=None):
        if kind:
            return self.caught[entry][kind] / self.made[kind]
        return self.caught[entry].total() / max(1, self.made.total())


def measure(cases, *, seed=1, share=1.0):
    """`share` is the part of the faults that is tried."""
    score = Score()
    for case in cases:
        chance = random.Random(f"{seed} {case.name}")
        faithful = {entry: _findings(entry, case, case.answers) for entry in ENTRIES}
        for answers in (*variants(case), case.answers):
            for entry in ENTRIES:
                for finding in _findings(entry, case, answers):
                    score.alarms[case.name, finding.instruction] = f"{entry}: {finding}"
        for mutant in list(mutants(case, chance)):
            if chance.random() >= share or _fails_the_gate(case, mutant):
                continue
            score.made[mutant.kind] += 1
            for entry in ENTRIES:
                # A false alarm that the faithful plan has too catches nothing.
                found = _findings(entry, case, mutant.changes) - faithful[entry]
                if {each.instruction for each in found} & _right_sentences(entry, case, mutant):
                    score.caught[entry][mutant.kind] += 1
                else:
                    text = case.instructions[min(mutant.changes)].text
                    score.misses.append(f"{entry}, {mutant.kind}: {text} | {mutant.what}")
    return score


def _fails_the_gate(case, mutant):
    plan = whole_plan(case.instructions, case.answers | mutant.changes)
    return any(any(node_problems(node)) for node in plan)


def _findings(entry, case, changes):
    if entry == "answers":
        return set(lint_answers(case.instructions, changes, SCOPE))
    plan = whole_plan(case.instructions, case.answers | changes)
    return set(audit(case.instructions, plan, SCOPE).findings)


def _right_sentences(entry, case, mutant):
    """A whole plan does not show which side of a boundary a step is on, nor a list's head."""
    first = min(mutant.changes)
    right = {first} if mutant.kind == "truncate" else set(mutant.changes)
    if entry == "audit":
        if mutant.kind == "add an action":
            right |= {first - 1, first + 1}
        if case.instructions[first].heads_list and mutant.kind in ("drop", "truncate"):
            right.add(first + 1)
    return right


def report(name, cases, score, *, verbose):
    sentences = sum(len(case.instructions) for case in cases)
    print(f"{name}: {len(cases)} tests, {sentences} sentences, {len(score.alarms)} false alarms")
    print(f"  {'fault':20}{'made':>6}{'answers':>10}{'audit':>10}")
    for kind in (*sorted(score.made), None):
        made = score.made[kind] if kind else score.made.total()
        rates = "".join(f"{score.rate(entry, kind):10.1%}" for entry in ENTRIES)
        print(f"  {kind or 'all':20}{made:6}{rates}")
    if verbose:
        texts = {(c.name, at): each.text for c in cases for at, each in enumerate(c.instructions)}
        for place, alarm in score.alarms.items():
            print(f"ALARM {texts.get(place)} | {alarm}")
        for miss in score.misses:
            print(f"MISS {miss}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=SETS)
    parser.add_argument("-v", "--verbose", action="store_true", help="list misses and alarms")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--share", type=float, default=1.0, help="part of the faults to try")
    options = parser.parse_args()
    for name in options.sets:
        cases = load_set(name)
        score = measure(cases, seed=options.seed, share=options.share)
        report(name, cases, score, verbose=options.verbose)


if __name__ == "__main__":
    main()
