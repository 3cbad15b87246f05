"""The state of reading one parsed sentence into steps."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from sayso.plan.nodes import Node, Steps
from sayso.plan.selectors import Selector
from sayso.rules.grammar import form_of
from sayso.rules.meaning import NESTED_LIST, Alternatives, Context, Unclear
from sayso.rules.patterns import Match
from sayso.rules.tokens import Token

Builder = Callable[["Reading", Match], Steps]


@dataclass(slots=True)
class Reading:
    tokens: Sequence[Token]
    context: Context
    builders: Mapping[str, Builder]
    # What "it" could mean so far. None is a thing with no selector, such as "the menu".
    mentioned: list[Selector | None] = field(default_factory=list)
    # Where "it" was taken from the sentence before.
    borrowed: Match | None = None
    unchecked_scopes: list[Match] = field(default_factory=list)
    alternatives: Alternatives | None = None
    launches: list[str] = field(default_factory=list)
    last_app: str | None = None
    takes_nested_list: bool = False
    is_conditional: bool = False
    names_platform: bool = False

    def steps(self, match: Match) -> Steps:
        return tuple(self._nodes(match))

    def _nodes(self, match: Match) -> Iterator[Node]:
        if match.has("form"):
            yield from self.builders[form_of(match).build](self, match)
            return
        if match.has("nested"):
            self.takes_nested_list = True
            yield NESTED_LIST
        for step in match.all("step"):
            nodes = self.steps(step)
            if why := match.get("why"):
                self.pass_over(why, nodes)
            yield from nodes

    def pass_over(self, why: Match, steps: Steps) -> None:
        """A purpose or an aside. After a check or a swipe it may be the point of the sentence."""
        commands = {getattr(node, "command", "") for node in steps}
        if commands & {"assert", "wait"} or (
            "swipe" in commands and why.text("purpose") == "named"
        ):
            raise Unclear(why.start, why.end, f"{self.quote(why)} would not be checked or done")
        self.mentioned.append(None)

    def words(self, match: Match) -> str:
        return " ".join(token.text for token in self.tokens[match.start : match.end])

    def quote(self, match: Match) -> str:
        return f"“{self.words(match)}”"

    def referent(self) -> Selector | None:
        distinct = set(self.mentioned)
        return distinct.pop() if len(distinct) == 1 else None
