"""Cuts an aligned plan into the steps of each sentence, in the shape of a model's answers."""

from collections.abc import Mapping, Sequence

from sayso.lint.fidelity.english.nesting import Nesting
from sayso.lint.fidelity.matching.acts import Act
from sayso.lint.fidelity.matching.attribution import Owner
from sayso.lint.fidelity.matching.comparison import Comparison
from sayso.lint.fidelity.model import NESTED_LIST, Finding
from sayso.plan.nodes import Command, IfPresent, Node, Read, Steps, When


def cut(
    comparisons: Sequence[Comparison],
    owners: Mapping[Act, Owner],
    nesting: Nesting,
    findings: Sequence[Finding],
) -> dict[int, Steps]:
    """Leaves out a sentence with a fatal finding, and one that shares a node with another."""
    sentence_of: dict[int, int] = {}
    unfit = {finding.instruction for finding in findings if finding.is_fatal}
    for act, (sentence, _) in owners.items():
        sharer = sentence_of.setdefault(id(act.node), sentence)
        outsiders = {owners[each.guard].sentence for each in act.within}
        outsiders -= set(nesting.governors(sentence)) if outsiders else set()
        if sharer != sentence or (outsiders and act.kind != "screenshot"):
            unfit |= {sharer, sentence, *outsiders}
    found: dict[int, Steps] = {}
    for comparison in comparisons:
        index, own = comparison.index, set(comparison.acts)
        if comparison.escaped:
            unfit |= set(nesting.governors(index))
        outermost = {
            id(act if act.kind == "list" else act.node): act.node
            for act in comparison.acts
            if not any(each.guard in own for each in act.within)
        }
        cutter = _Cutter(index, sentence_of, nesting)
        found.setdefault(index, tuple(map(cutter.node, outermost.values())))
        if cutter.markers > 1 or (cutter.markers and sum(act.kind == "list" for act in own) > 1):
            unfit.add(index)
    return {index: steps for index, steps in found.items() if index not in unfit}


class _Cutter:
    """Rebuilds a sentence's nodes without the steps of other sentences."""

    def __init__(self, index: int, sentence_of: Mapping[int, int], nesting: Nesting) -> None:
        self._index, self._sentence_of, self._nesting = index, sentence_of, nesting
        self.markers = 0

    def node(self, node: Node) -> Node:
        if isinstance(node, Command | Read):
            return node
        if not isinstance(node, When):
            return node.model_copy(update={"body": self._body(node.body)})
        branches = tuple(
            branch.model_copy(update={"body": self._body(branch.body)}) for branch in node.branches
        )
        otherwise = node.otherwise and self._body(node.otherwise)
        if len(branches) == 1 and branches[0].body and node.otherwise and not otherwise:
            return IfPresent(selector=branches[0].selector, body=branches[0].body)
        return node.model_copy(update={"branches": branches, "otherwise": otherwise})

    def _body(self, steps: Steps) -> Steps:
        kept: list[Node] = []
        for node in steps:
            sentence = self._sentence_of[id(node)]
            if sentence == self._index:
                kept.append(self.node(node))
            elif self._index in self._nesting.heads(sentence) and kept[-1:] != [NESTED_LIST]:
                kept.append(NESTED_LIST)
                self.markers += 1
        return tuple(kept)
