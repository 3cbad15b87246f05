"""Parses a command line. A line with a syntax error anywhere runs nowhere, as in `sh -c`."""

import re
from dataclasses import dataclass, field


class ShellSyntaxError(Exception):
    pass


@dataclass(frozen=True)
class Text:
    text: str
    quoted: bool


@dataclass(frozen=True)
class Variable:
    name: str
    quoted: bool


@dataclass(frozen=True)
class Substitution:
    script: "Script"
    quoted: bool


Part = Text | Variable | Substitution
Word = list[Part]


@dataclass(frozen=True)
class Redirect:
    descriptor: int
    operator: str
    target: Word


@dataclass
class Command:
    """Either words, or a group in parentheses or braces."""

    words: list[Word] = field(default_factory=list)
    redirects: list[Redirect] = field(default_factory=list)
    group: "Script | None" = None
    subshell: bool = False


@dataclass(frozen=True)
class Pipeline:
    condition: str  # The `&&` or `||` before it, if any.
    negated: bool
    commands: list[Command]


@dataclass(frozen=True)
class Job:
    pipelines: list[Pipeline]
    background: bool


Script = list[Job]

_WORD_END = r"(?=[ \t\n;&|<>()]|\Z)"
_NAME = r"[A-Za-z_][A-Za-z0-9_]*"
_COMPOUND = rf"(?:if|for|while|until|case){_WORD_END}"


def parse(source: str) -> Script:
    try:
        return _Parser(source).script(closer=r"\Z")
    except RecursionError:
        raise ShellSyntaxError("syntax error: nested too deeply") from None


class _Parser:
    def __init__(self, source: str) -> None:
        self._source = source
        self._at = 0

    def script(self, closer: str) -> Script:
        jobs: Script = []
        while True:
            self._skip_lines()
            if self._token(closer):
                return jobs
            pipelines = [self._pipeline("")]
            while condition := self._token(r"&&|\|\|"):
                self._skip_lines()
                pipelines.append(self._pipeline(condition[0]))
            separator = self._token(rf"[;&\n]|(?={closer})")
            if separator is None:
                raise self._unexpected()
            jobs.append(Job(pipelines, background=separator[0] == "&"))

    def _pipeline(self, condition: str) -> Pipeline:
        negated = bool(self._token(f"!{_WORD_END}"))
        commands = [self._command()]
        while self._token(r"\|(?!\|)"):
            self._skip_lines()
            commands.append(self._command())
        return Pipeline(condition, negated, commands)

    def _command(self) -> Command:
        command = Command()
        if keyword := self._token(_COMPOUND):
            raise ShellSyntaxError(f"syntax error: '{keyword[0]}' is not simulated")
        if self._token(r"\("):
            command.group, command.subshell = self.script(closer=r"\)"), True
        elif self._token(rf"\{{{_WORD_END}"):
            command.group = self.script(closer=rf"\}}{_WORD_END}")
        while True:
            if redirect := self._token(r"([0-9]?)(>>|>&|>|<)|&>"):
                command.redirects += self._redirects(redirect)
            elif command.group is None and (word := self._word()):
                command.words.append(word)
            elif command == Command():
                raise self._unexpected()
            else:
                return command

    def _redirects(self, found: re.Match[str]) -> list[Redirect]:
        target = self._word()
        if not target:
            raise self._unexpected()
        if found[0] == "&>":
            return [Redirect(1, ">", target), Redirect(2, ">&", [Text("1", quoted=False)])]
        return [Redirect(int(found[1] or found[2] != "<"), found[2], target)]

    def _word(self) -> Word:
        self._token("")
        word: Word = []
        while not self._take(_WORD_END):
            if self._take("'"):
                word.append(Text(self._expect(r"([^']*)'", "no closing quote")[1], quoted=True))
            elif self._take('"'):
                word += self._double_quoted()
            elif escape := self._take(r"\\\n|\\(.)"):
                word.append(Text(escape[1] or "", quoted=True))
            else:
                word.append(self._expansion_or_text(r"""[^ \t\n;&|<>()'"\\$`]+|.""", quoted=False))
        return word

    def _double_quoted(self) -> Word:
        word: Word = [Text("", quoted=True)]
        while not self._take('"'):
            if escape := self._take(r'\\\n|\\([$`"\\])'):
                word.append(Text(escape[1] or "", quoted=True))
            else:
                word.append(self._expansion_or_text(r'[^"\\$`]+|.', quoted=True))
        return word

    def _expansion_or_text(self, text: str, *, quoted: bool) -> Part:
        if self._take(r"\$\("):
            return Substitution(self.script(closer=r"\)"), quoted)
        if self._take("`"):
            return Substitution(parse(self._expect("([^`]*)`", "no closing quote")[1]), quoted)
        if self._take(r"\$\{"):
            return Variable(self._expect(rf"({_NAME}|[0-9?])\}}", "bad substitution")[1], quoted)
        if variable := self._take(rf"\$({_NAME}|[0-9?$#!@*-])"):
            return Variable(variable[1], quoted)
        return Text(self._expect(text, "no closing quote")[0], quoted)

    def _skip_lines(self) -> None:
        while self._token(r"\n"):
            pass

    def _token(self, pattern: str) -> re.Match[str] | None:
        """Like `_take`, after any blanks and comment."""
        self._take(r"(?:[ \t]|\\\n)*(?:#[^\n]*)?")
        return self._take(pattern)

    def _take(self, pattern: str) -> re.Match[str] | None:
        found = re.compile(pattern, re.DOTALL).match(self._source, self._at)
        if found:
            self._at = found.end()
        return found

    def _expect(self, pattern: str, problem: str) -> re.Match[str]:
        if found := self._take(pattern):
            return found
        raise ShellSyntaxError(problem)

    def _unexpected(self) -> ShellSyntaxError:
        token = self._token(r"&&|\|\||.")
        return ShellSyntaxError(f"syntax error: unexpected {repr(token[0]) if token else 'EOF'}")
