"""Finds the sentence that each act of a whole plan comes from, by what the two name, in order."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sayso.lint.fidelity.english.clauses import Clause
from sayso.lint.fidelity.english.details import turns_to
from sayso.lint.fidelity.english.mentions import is_alternative
from sayso.lint.fidelity.english.reading import LIST
from sayso.lint.fidelity.english.tokens import stems
from sayso.lint.fidelity.matching.acts import Act, acts_of
from sayso.lint.fidelity.matching.alignment import align
from sayso.lint.fidelity.matching.comparison import fit_of, is_own_guard, worth_of
from sayso.lint.fidelity.matching.glossary import Glossary, Origin
from sayso.lint.fidelity.matching.naming import names_of
from sayso.plan.nodes import When

# Lists repeated inside one another multiply, and no plan is this long.
_MAX_SLOTS = 200_000
# What a step gains in a sentence that the rules compile to that very step.
_AS_BY_RULES = 12


class Owner(NamedTuple):
    """A sentence. Under "Repeat 3 times:" it runs more than once, and `run` counts from 0."""

    sentence: int
    run: int = 0


class Attribution:
    def __init__(self, glossary: Glossary) -> None:
        self._glossary = glossary
        self._readings, self._nesting = glossary.script.readings, glossary.script.nesting
        self._by_rules = [
            set(map(str, acts_of(each.by_rules or ()))) for each in glossary.script.instructions
        ]
        self._runs: Counter[int] = Counter()
        # Every run of every sentence, with the run of the sentence that heads its list.
        self.heads: dict[Owner, Owner | None] = {}
        self._slots = list(self._slots_under(None))
        self._slots_by_word: dict[str, list[int]] = defaultdict(list)
        for at, (_, clause) in enumerate(self._slots):
            for word in {word for token in clause.tokens for word in stems(token.text)}:
                self._slots_by_word[word].append(at)

    def _slots_under(self, head: Owner | None) -> Iterator[tuple[Owner, Clause]]:
        for index in self._nesting.nested[head.sentence if head else None]:
            if self._nesting.is_off(index) or len(self.heads) > _MAX_SLOTS:
                continue
            owner = Owner(index, self._runs[index])
            self._runs[index] += 1
            self.heads[owner] = head
            for clause in self._readings[index].sequence:
                if clause.intent is LIST:
                    yield from self._slots_under(owner)
                elif clause.intent.name != "nothing":
                    yield owner, clause

    def owners(self, acts: Sequence[Act]) -> dict[Act, Owner]:
        leaves = [act for act in acts if not act.is_guard and not _rides_along(act)]
        slots = align(
            len(leaves),
            len(self._slots),
            lambda act, slot: self._worth(leaves[act], slot),
            lambda act, start: self._leaps(leaves[act], start),
        )
        owners = {
            act: self._slots[slot][0]
            for act, slot in zip(leaves, slots, strict=True)
            if slot is not None
        }
        self._place_strays(acts, owners)
        for act in reversed(acts):
            if act.is_guard:
                owners[act] = self._guard_owner(act, owners)
        return owners

    def _worth(self, act: Act, slot: int) -> tuple[int, int, bool]:
        (index, _), clause = self._slots[slot]
        fit = fit_of(act, clause, self._readings[index], index, self._glossary)
        first, further, takes = worth_of(fit)
        if self._by_rules[index] and str(act) in self._by_rules[index]:
            return first + _AS_BY_RULES, further + _AS_BY_RULES, takes
        is_a_spare_check = act.kind == "check" and not takes and not turns_to(clause)
        if is_a_spare_check and any(trace.origin is not Origin.CLAUSE for trace in fit.traces):
            # Too slight a reason to take it from the step or the body that it stands with.
            return 0, 0, False
        return first, further, takes

    def _leaps(self, act: Act, start: int) -> Iterator[int]:
        """The next slot that has the rarest word of the act's names."""
        found = (
            self._slots_by_word.get(word) for name in names_of(act) for word in stems(name.text)
        )
        slots = min(filter(None, found), key=len, default=[])
        at = bisect_left(slots, start)
        yield from slots[at : at + 1]

    def _place_strays(self, acts: Sequence[Act], owners: dict[Act, Owner]) -> None:
        """Each goes with its own node, else its own body, else the step before it."""
        by_node = {id(act.node): owner for act, owner in owners.items()}
        by_body = {act.within[-1]: owner for act, owner in reversed(owners.items()) if act.within}
        previous = next(iter(self.heads))
        following: dict[Act, Owner] = {}
        upcoming = None
        for act in reversed(acts):
            upcoming = owners.get(act, upcoming)
            if upcoming:
                following[act] = upcoming
        enclosed: tuple[object, ...] = ()
        for act in acts:
            if act.is_guard:
                continue
            if act not in owners:
                has_left_a_body = act.within != enclosed and self.heads[previous] is not None
                neighbour = following.get(act, previous) if has_left_a_body else previous
                in_body = (
                    by_body.get(act.within[-1]) if act.within and act.within != enclosed else None
                )
                owners[act] = by_node.get(id(act.node)) or in_body or neighbour
            previous, enclosed = owners[act], act.within

    def _guard_owner(self, guard: Act, owners: dict[Act, Owner]) -> Owner:
        """Among the sentences that govern its first step, the one whose condition it fits best."""
        leaves = [act for act in guard.body if not act.is_guard]
        # A screenshot may sit anywhere, so it tells least about where a body belongs.
        first = min(leaves, key=lambda act: act.kind == "screenshot", default=None)
        if first is None:
            return next((owners[each] for each in guard.body), next(iter(self.heads)))
        inner = Counter(
            owners[act] for act in guard.body[: guard.body.index(first)] if act.is_guard
        )
        start = owners[first]
        clauses = self._readings[start.sentence].clauses
        must_match = isinstance(guard.node, When) and guard.node.otherwise is None
        is_a_choice = any(
            is_alternative(m) for each in clauses if each.is_claim for m in each.mentions
        )
        if must_match and is_a_choice and not inner:
            return start
        is_toggle = any(map(turns_to, clauses))
        if is_toggle and not inner and is_own_guard(guard) and guard.states:
            return start
        best, best_score = start, 0
        for owner in self._governors(start):
            reading = self._readings[owner.sentence]
            conditions = [each for each in reading.conditions if each.is_required or owner == start]
            for condition in conditions if inner[owner] < len(conditions) or owner == start else ():
                fit = fit_of(guard, condition.clause, reading, owner.sentence, self._glossary)
                is_same_kind = condition.is_loop == (guard.kind == "loop")
                score = 2 * fit.traces[0].origin + is_same_kind
                if score > best_score and (
                    fit.is_traced or not (is_own_guard(guard) and guard.within)
                ):
                    best, best_score = owner, score
        return best

    def _governors(self, start: Owner) -> Iterator[Owner]:
        owner: Owner | None = start
        while owner is not None:
            index = owner.sentence
            yield owner
            while index in self._nesting.continued:
                index = self._nesting.continued[index]
                yield Owner(index, owner.run)
            owner = self.heads[owner]


def _rides_along(act: Act) -> bool:
    """A tap's own waiting answers no other sentence."""
    return act.is_implied and act.kind == "check"
