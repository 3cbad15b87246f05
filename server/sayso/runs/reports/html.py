"""`report.html`, which opens from disk with no network."""

from pathlib import Path

from sayso.files import display_path
from sayso.plan.render import describe
from sayso.runs.result import RunResult


def render(results: list[RunResult], folder: Path) -> str:
    from jinja2 import Environment, PackageLoader

    environment = Environment(loader=PackageLoader(__package__, "."), autoescape=True)
    return environment.get_template("report.html.jinja").render(
        results=results, folder=folder, describe=describe, display_path=display_path
    )
