"""A test's compiled sentences, as the checks on prose read them."""

from collections.abc import Iterator, Sequence

from sayso.compiler.assembly import Part
from sayso.compiler.result import CompiledSentence
from sayso.lint.prose import Step
from sayso.plan.nodes import Command, Node, Repeat, When, walk
from sayso.rules.meaning import NESTED_LIST, Understood


def steps_of(
    parts: Sequence[Part], sentences: Sequence[CompiledSentence], is_repeated_until: bool = False
) -> Iterator[Step]:
    for part in parts:
        sentence, nodes = sentences[part.index], _own_nodes(part.meaning)
        yield Step(sentence.file, sentence.prose, nodes, sentence.included_at, is_repeated_until)
        if part.nested:
            repeats = is_repeated_until or any(isinstance(node, Repeat) for node in nodes)
            yield from steps_of(part.nested, sentences, repeats)
        if part.continuations:
            yield from steps_of(part.continuations, sentences, is_repeated_until)


def _own_nodes(meaning: Understood) -> Sequence[Node]:
    steps = meaning.steps
    if len(steps) == 1 and type(steps[0]) is Command and steps[0] is not NESTED_LIST:
        return steps
    if meaning.is_otherwise and (own := meaning.alternatives):
        steps = (When(branches=own.branches, otherwise=own.otherwise),)
    return [node for node in walk(steps) if node is not NESTED_LIST]
