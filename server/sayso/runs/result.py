"""What came of one test."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from sayso.compiler import CompiledTest
from sayso.diagnostics import Diagnostic
from sayso.files import display_path
from sayso.plan.nodes import Node, Plan
from sayso.plan.render import describe
from sayso.plan.retargeting import retargeted
from sayso.plan.selectors import parse_selector
from sayso.replay.events import Outcome, Repair, StepStatus
from sayso.screen.elements import Screen


class Cost(NamedTuple):
    compile_usd: float = 0
    repair_usd: float = 0

    @property
    def total_usd(self) -> float:
        return self.compile_usd + self.repair_usd

    def __str__(self) -> str:
        return (
            f"cost: compile ${self.compile_usd:.4f}, repair ${self.repair_usd:.4f}, "
            f"replay $0, total ${self.total_usd:.4f}"
        )


@dataclass(slots=True)
class StepRecord:
    node: Node
    depth: int
    # A step that has started counts as failed until it has finished.
    status: StepStatus = StepStatus.FAILED
    ms: int = 0
    message: str = ""
    screenshot: Path | None = None
    repair: Repair | None = None
    # Kept for a failure alone.
    screen: Screen | None = None
    expected: str = ""
    actual: str = ""

    @property
    def source_json(self) -> dict[str, Any] | None:
        source = self.node.source
        return {"file": source.file, "line": source.line} if source else None

    @property
    def repair_json(self) -> dict[str, Any] | None:
        """For a repair made in this run, or a stored one that it replayed."""
        if self.repair is not None:
            return {
                "source": self.source_json,
                "before": describe(self.repair.before),
                "after": describe(self.repair.after),
                "reason": self.repair.reason,
                "state": "applied" if self.repair.is_applied else "suggested",
            }
        before = self.node.source.repaired_from if self.node.source else None
        if before is None or self.status is StepStatus.SKIPPED:
            return None
        return {
            "source": self.source_json,
            "before": describe(retargeted(self.node, parse_selector(before))),
            "after": describe(self.node),
            "reason": "stored by an earlier run",
            "state": "stored",
        }

    def to_json(self) -> dict[str, Any]:
        return {
            "source": self.source_json,
            "status": self.status.value,
            "ms": self.ms,
            "message": self.message,
            "step": describe(self.node),
            "depth": self.depth,
            "screenshot": self.screenshot and display_path(self.screenshot),
        }


@dataclass(slots=True)
class RunResult:
    """Red until a replay has passed."""

    file: Path
    outcome: Outcome = Outcome.FAILED
    exit_code: int = 1
    message: str = ""
    test: CompiledTest | None = None
    plan: Plan | None = None
    # Why it did not compile, or the warnings on a test that did.
    diagnostics: tuple[Diagnostic, ...] = ()
    # In the order in which they started, a step once for each lap.
    steps: list[StepRecord] = field(default_factory=list)
    cost: Cost = field(default_factory=Cost)
    device: str | None = None
    app_build: str | None = None
    ms: int = 0
    report: Path | None = None

    @property
    def ok(self) -> bool:
        return self.outcome is Outcome.PASSED

    @property
    def cause(self) -> StepRecord | None:
        """The step that failed, and not the conditions and loops around it."""
        return next((e for e in reversed(self.steps) if e.status is StepStatus.FAILED), None)

    @property
    def located_message(self) -> str:
        source = self.cause.node.source if self.cause else None
        return f"{source or display_path(self.file)}: {self.message}"

    @property
    def repairs(self) -> list[dict[str, Any]]:
        """Each once, though a loop may have run it many times."""
        return list({id(e.node): found for e in self.steps if (found := e.repair_json)}.values())

    def to_json(self) -> dict[str, Any]:
        return {
            "ok": self.ok,
            "file": display_path(self.file),
            "planSteps": len(self.plan.steps) if self.plan else 0,
            "costUsd": round(self.cost.total_usd, 6),
            "repairs": len(self.repairs),
            "report": self.report and display_path(self.report),
            "steps": [step.to_json() for step in self.steps],
            "outcome": self.outcome.value,
            "exitCode": self.exit_code,
            "message": self.message,
            "ms": self.ms,
            "device": self.device,
            "appBuild": self.app_build,
            "repairDetails": self.repairs,
            "diagnostics": [each.to_json() for each in self.diagnostics],
        }


def manifest_of(results: list[RunResult]) -> dict[str, Any]:
    is_green = bool(results) and all(result.ok for result in results)
    return {"version": 1, "ok": is_green, "tests": [result.to_json() for result in results]}
