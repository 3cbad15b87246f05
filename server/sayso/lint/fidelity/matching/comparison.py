"""One sentence beside its steps, with each step tied to the clause that it answers."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from sayso.lint.fidelity.english.clauses import Clause
from sayso.lint.fidelity.english.reading import Condition, Reading
from sayso.lint.fidelity.english.tokens import Token
from sayso.lint.fidelity.matching.acts import TAPS, Act
from sayso.lint.fidelity.matching.alignment import align
from sayso.lint.fidelity.matching.fitting import Fit, Role, role_of
from sayso.lint.fidelity.matching.glossary import Glossary, Origin
from sayso.lint.fidelity.matching.naming import names_of
from sayso.lint.fidelity.model import Finding, Instruction

_QUOTED_LENGTH = 80


@dataclass
class Comparison:
    index: int
    reading: Reading
    glossary: Glossary
    acts: Sequence[Act]
    fits: list[Fit] = field(default_factory=list)
    guards: dict[Condition, Fit] = field(default_factory=dict)
    # In a whole plan: acts outside the condition of an earlier sentence that governs this one,
    # and acts inside one that does not.
    escaped: list[Act] = field(default_factory=list)
    captured: list[tuple[Act, Act]] = field(default_factory=list)

    @property
    def instruction(self) -> Instruction:
        return self.glossary.script.instructions[self.index]

    def neighbour(self, offset: int) -> list[Clause]:
        """The clauses of the sentence that many places on or back, if there is one."""
        readings, index = self.glossary.script.readings, self.index + offset
        return readings[index].clauses if 0 <= index < len(readings) else []

    def finding(self, code: str, message: str) -> Finding:
        return Finding(code, message, self.index)

    def fits_of(self, clause: Clause, *roles: Role) -> list[Fit]:
        return [fit for fit in self._by_clause.get(clause, ()) if not roles or fit.role in roles]

    @cached_property
    def _by_clause(self) -> dict[Clause, list[Fit]]:
        found: dict[Clause, list[Fit]] = {}
        for fit in self.fits:
            found.setdefault(fit.clause, []).append(fit)
        return found

    @cached_property
    def strays(self) -> list[Act]:
        """The acts, guards among them, that answer no clause."""
        placed = {fit.act for fit in (*self.fits, *self.guards.values())}
        return [act for act in self.acts if act not in placed]

    @cached_property
    def used(self) -> set[Token]:
        """The words that some step accounts for."""
        return {token for fit in (*self.fits, *self.guards.values()) for token in fit.tokens}

    def words_of(self, clause: Clause) -> str:
        tokens = [token for part in clause.parts for token in part.tokens]
        text = self.instruction.text[tokens[0].start : tokens[-1].end] if tokens else ""
        text = f"{clause.parts[0].link_words} {text}" if clause.intent.name == "condition" else text
        return f"“{text[:_QUOTED_LENGTH].strip()}{'…' * (len(text) > _QUOTED_LENGTH)}”"

    def fit(self, act: Act, clause: Clause) -> Fit:
        return fit_of(act, clause, self.reading, self.index, self.glossary)


def fit_of(act: Act, clause: Clause, reading: Reading, index: int, glossary: Glossary) -> Fit:
    traces = glossary.traces(act, clause, reading, index)
    return Fit(act, clause, role_of(act, clause, traces), traces)


def worth_of(fit: Fit) -> tuple[int, int, bool]:
    return *fit.worth, fit.role is not Role.HELPER


def compare(index: int, acts: Sequence[Act], glossary: Glossary) -> Comparison:
    labels = (name.text for act in acts for name in names_of(act) if name.kind != "id")
    reading = glossary.script.reread(index, labels)
    comparison = Comparison(index, reading, glossary, acts)
    leaves, sequence = [act for act in acts if not act.is_guard], reading.sequence
    slots = align(
        len(leaves),
        len(sequence),
        lambda act, slot: worth_of(comparison.fit(leaves[act], sequence[slot])),
        lambda _, start: range(start, min(len(sequence), start + 20)),
    )
    comparison.fits += [
        replace(comparison.fit(act, sequence[slot]), slot=slot)
        for act, slot in zip(leaves, slots, strict=True)
        if slot is not None
    ]
    _pair_guards(comparison)
    return comparison


def _pair_guards(comparison: Comparison) -> None:
    """The surest pairs first: by a name in the clause, by one referred to, by kind alone."""
    free = [act for act in comparison.acts if act.is_guard]
    # An empty branch has no step for a condition to be about.
    free.sort(
        key=lambda guard: (
            not any(
                (guard, True) in act.within and act.node is not guard.node for act in guard.body
            )
        )
    )
    for least in (Origin.CLAUSE, Origin.REFERRED, Origin.NOWHERE):
        for condition in comparison.reading.conditions:
            if condition in comparison.guards or not (least or condition.is_required):
                continue
            for guard in free:
                fit = comparison.fit(guard, condition.clause)
                is_same_kind = condition.is_loop == (guard.kind == "loop")
                is_sure = least is Origin.CLAUSE and condition.is_required
                is_spare = least or not is_own_guard(guard) or (len(free) == 1 and not guard.states)
                if fit.traces[0].origin >= least and (is_same_kind or is_sure) and is_spare:
                    fit.role = Role.MAIN if is_same_kind else Role.WRONG
                    comparison.guards[condition] = fit
                    free.remove(guard)
                    break


def is_own_guard(guard: Act) -> bool:
    """Whether it only asks for the element that it then taps."""
    body = [act for act in guard.body if not _only_leads_up(act, guard)]
    return (
        guard.kind == "if" and bool(body) and body[0].kind in TAPS and guard.shares_target(body[0])
    )


def _only_leads_up(act: Act, guard: Act) -> bool:
    waits_for_it = act.kind == "check" and act.shares_target(guard) and not act.is_gone
    return waits_for_it or act.is_implied or act.kind == "screenshot"
