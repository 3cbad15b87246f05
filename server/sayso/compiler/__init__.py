"""A test's files to its sentences, diagnostics and plan."""

from sayso.compiler.project import Project
from sayso.compiler.render import render_test
from sayso.compiler.result import CompiledSentence, CompiledTest, Status

__all__ = ["CompiledSentence", "CompiledTest", "Project", "Status", "render_test"]
