"""The agent CLIs. Each takes its prompt on stdin and runs read-only.

Arguments may hold {folder}, {schema}, {schema_file}, {answer_file}, {model} and {effort}.
"""

from dataclasses import dataclass

from sayso.models.effort import EFFORTS, UP_TO_XHIGH


@dataclass(frozen=True)
class AgentCli:
    program: str
    login: str
    arguments: str
    """Split at spaces before anything is filled in, with '' for an empty one."""
    schema_arguments: str = ""
    model_arguments: str = "--model {model}"
    effort_arguments: str = ""
    efforts: tuple[str, ...] = ()
    last_arguments: str = ""

    @property
    def answers_in_file(self) -> bool:
        """If not, it prints one JSON result."""
        return "{answer_file}" in self.arguments


AGENT_CLIS = {
    "codex-cli": AgentCli(
        program="codex",
        login="codex login",
        # Its model has a shell, which would otherwise show it the secrets in our environment.
        arguments="exec --sandbox read-only --skip-git-repo-check --ephemeral -o {answer_file} "
        "-c shell_environment_policy.inherit=core",
        schema_arguments="--output-schema {schema_file}",
        model_arguments="-m {model}",
        effort_arguments="-c model_reasoning_effort={effort}",
        efforts=UP_TO_XHIGH,
        last_arguments="-",
    ),
    "cursor-cli": AgentCli(
        program="cursor-agent",
        login="cursor-agent login",
        arguments="-p --mode ask --trust --workspace {folder} --output-format json",
    ),
    "claude-cli": AgentCli(
        program="claude",
        login="claude auth login",
        arguments="-p --output-format json --tools '' --strict-mcp-config --no-session-persistence",
        schema_arguments="--json-schema {schema}",
        effort_arguments="--effort {effort}",
        efforts=EFFORTS,
    ),
}
