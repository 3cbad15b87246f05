"""Walks a test and its fragments in running order, and compiles each sentence where it stands."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from sayso.compiler.answers import NOTHING_RECALLED, Recalled, meaning_of
from sayso.compiler.assembly import Part, assemble, size_of
from sayso.compiler.inclusion import Files, Frame, IncludeRefused, enter, missing_arguments
from sayso.compiler.result import (
    INCLUDE_BROKEN,
    OPEN_INSTRUCTION,
    CompiledSentence,
    CompiledTest,
    Status,
)
from sayso.compiler.structure import continues, late_problems, misplacement
from sayso.diagnostics import FILE_START, Diagnostic, Fix, Severity, Span
from sayso.plan.selectors import Selector
from sayso.prose.document import Document, Entry, Sentence
from sayso.prose.includes import Include
from sayso.rules import Context, Open, Understood, compile_sentence
from sayso.rules.meaning import Remark
from sayso.settings import Settings
from sayso.settings.resolve import DEFAULT_PLATFORM

MAX_SENTENCES = 20_000
MAX_NODES = 100_000
# A fragment on its own cannot know which app the tests that include it will name.
_INCLUDERS_APP = "{{arg.app}}"


class _TooLong(Exception):
    pass


class Resolution:
    def __init__(
        self,
        files: Files,
        settings: Settings,
        *,
        as_fragment: bool,
        no_rules: bool,
        recalled: Recalled = NOTHING_RECALLED,
    ) -> None:
        self._no_rules = no_rules
        self._recalled = recalled
        self._section = 0
        self._depth = 0
        self._files = files
        self._settings = settings
        self._as_fragment = as_fragment
        self._context = Context(
            app=settings.app or (_INCLUDERS_APP if as_fragment else None),
            apps=settings.apps,
            platform=settings.platform or DEFAULT_PLATFORM,
        )
        self._referent: Selector | None = None
        self._launched: list[str] = []
        self._names_platform = False
        self._entries_left = MAX_SENTENCES
        self._sentences: list[CompiledSentence] = []
        self._visited: set[Path] = set()
        self._broken_includes: set[tuple[Path, Span]] = set()
        # A dict keeps their order, and one of each where a fragment is included twice.
        self._diagnostics: dict[Diagnostic, None] = {}

    def compile(
        self, path: Path, document: Document, problems: Iterable[Diagnostic], consulted: list[Path]
    ) -> CompiledTest:
        self._diagnostics = dict.fromkeys(problems)
        top, parts = Frame.of_test(path), list[Part]()
        try:
            self._add_document(top, document, parts)
            self._check_whole(top, parts)
        except _TooLong as error:
            self._report(top, FILE_START, "over-limit", str(error))
            parts = []
        return CompiledTest(
            path=path,
            settings=self._settings,
            files=frozenset((path, *consulted, *self._visited)),
            sentences=tuple(self._sentences),
            diagnostics=tuple(self._diagnostics),
            parts=parts,
            package=self._settings.app
            or next((app for app in self._launched if "{" not in app), None),
            platform=self._context.platform if self._names_platform else self._settings.platform,
        )

    def _check_whole(self, top: Frame, parts: list[Part]) -> None:
        if size_of(parts) > MAX_NODES:
            raise _TooLong(f"the test's repeats come to over {MAX_NODES:,} steps; use a loop")
        for index, code, message in late_problems(parts):
            sentence = self._sentences[index]
            frame = top._replace(file=sentence.file, included_at=sentence.included_at)
            self._report(frame, sentence.span, code, message)
        has_errors = any(each.severity is Severity.ERROR for each in self._diagnostics)
        if not (self._as_fragment or has_errors or any(assemble([part]) for part in parts)):
            message = 'the test has no steps; write one, such as: 1. Tap "Sign in".'
            self._report(top, FILE_START, "no-steps", message)

    def _add_document(self, frame: Frame, document: Document, parts: list[Part]) -> None:
        for span, code, message in document.problems:
            self._report(frame, span, code, message)
        depth = self._depth
        self._referent, self._section, self._depth = None, self._section + 1, 0
        self._add_entries(frame, document.entries, parts)
        self._referent, self._section, self._depth = None, self._section + 1, depth

    def _add_nested(self, frame: Frame, sentence: Sentence, parts: list[Part]) -> None:
        self._depth += 1
        self._add_entries(frame, sentence.nested, parts)
        self._depth -= 1

    def _add_entries(self, frame: Frame, entries: Sequence[Entry], parts: list[Part]) -> None:
        for entry in entries:
            self._entries_left -= 1
            if self._entries_left < 0:
                raise _TooLong(
                    f"with its includes the test is over the limit of {MAX_SENTENCES:,} sentences; "
                    "split it"
                )
            if isinstance(entry, Include):
                self._add_include(frame, entry, parts)
            elif entry.is_instruction:
                self._add_instruction(frame, entry, parts)
            else:
                self._add_sentence(frame, entry, Status.NOTE)

    def _add_include(self, frame: Frame, include: Include, parts: list[Part]) -> None:
        self._check_arguments(frame, include.span, " ".join(dict(include.arguments).values()))
        self._visited.add(self._files.locate(frame.file, include))
        try:
            inner, document = enter(self._files, frame, include)
        except IncludeRefused as refusal:
            self._report(frame, include.span, refusal.code, str(refusal))
        else:
            self._add_document(inner, document, parts)

    def _add_instruction(self, frame: Frame, sentence: Sentence, parts: list[Part]) -> None:
        if "{{" in sentence.text:
            self._check_arguments(frame, sentence.span, sentence.text)
        index = len(self._sentences)
        answer = self._recalled.answers.get(index)
        for code, message in self._recalled.remarks(index):
            self._report(frame, sentence.span, code, message, Severity.WARNING)
        if answer is not None and answer.note is not None:
            self._add_sentence(frame, sentence, Status.NOTE, answer.model)
            self._add_nested(frame, sentence, parts)
            return
        meaning = self._by_rules(sentence) if answer is None else meaning_of(sentence.text, answer)
        if isinstance(meaning, Understood):
            follows_open = self._last_status is Status.OPEN if meaning.is_otherwise else False
            meaning = misplacement(sentence, meaning, parts, follows_open) or meaning
        if isinstance(meaning, Open):
            self._add_open(frame, sentence, meaning)
            self._add_nested(frame, sentence, parts)
            return
        line = sentence.span.start.line + 1
        repairs = self._recalled.repairs.get(index, ())
        part = Part(index, frame.name, line, meaning, frame.arguments, repairs=repairs)
        self._add_sentence(frame, sentence, Status.COMPILED, answer.model if answer else None)
        (parts[-1].continuations if continues(meaning, parts) else parts).append(part)
        self._take_in(frame, sentence, meaning)
        if sentence.nested:
            self._add_nested(frame, sentence, part.nested if meaning.takes_nested_list else parts)
        if meaning.takes_nested_list:
            self._referent = None

    def _by_rules(self, sentence: Sentence) -> Understood | Open:
        if self._no_rules:
            reason = Remark(0, len(sentence.text), "--no-rules leaves every sentence to a model")
            return Open(reason, "")
        return compile_sentence(sentence.text, self._context, self._referent)

    @property
    def _last_status(self) -> Status | None:
        statuses = (sentence.status for sentence in reversed(self._sentences))
        return next((status for status in statuses if status is not Status.NOTE), None)

    def _take_in(self, frame: Frame, sentence: Sentence, meaning: Understood) -> None:
        """What a compiled sentence changes for those after it, and what there is to say of it."""
        self._referent = meaning.referent
        self._names_platform |= meaning.names_platform
        for start, end, message in meaning.unchecked_scopes:
            self._report(
                frame, sentence.span_of(start, end), "unchecked-scope", message, Severity.HINT
            )
        for app in meaning.launches:
            if app in self._settings.other_profiles_apps:
                message = (
                    f"{app} is another profile's app, and this run's is {self._settings.app}; "
                    "write “the app”"
                )
                self._report(frame, sentence.span, "wrong-app", message)
            if (app := frame.fill(app)) not in self._launched:
                self._launched.append(app)
        if meaning.launches and not self._settings.app and not self._as_fragment:
            only_app = self._launched[0] if len(self._launched) == 1 else None
            self._context = self._context._replace(app=only_app)

    def _add_open(self, frame: Frame, sentence: Sentence, meaning: Open) -> None:
        self._referent = None
        self._add_sentence(frame, sentence, Status.OPEN)
        start, end, reason = meaning.reason
        advice = "Write" if meaning.is_rewrite else "A wording that compiles"
        message = f"{reason[:1].upper()}{reason[1:]}."
        message += f" {advice}: {meaning.wording}" if meaning.wording else ""
        fix = Fix(f"Change to: {meaning.wording}", sentence.span, meaning.wording)
        fixes = (fix,) if meaning.is_rewrite else ()
        self._report(frame, sentence.span_of(start, end), OPEN_INSTRUCTION, message, fixes=fixes)

    def _add_sentence(
        self, frame: Frame, sentence: Sentence, status: Status, model: str | None = None
    ) -> None:
        place = (
            frame.included_at,
            frame.arguments,
            sentence,
            self._depth,
            self._section,
            self._context.app,
        )
        self._sentences.append(
            CompiledSentence(frame.file, sentence.span, sentence.text, status, *place, model)
        )

    def _check_arguments(self, frame: Frame, span: Span, text: str) -> None:
        if self._as_fragment and not frame.included_at:
            return
        for file, at, message in missing_arguments(frame, span, text):
            outer = frame._replace(file=file, included_at=frame.included_at[:-1])
            self._report(outer, at, "missing-argument", message)

    def _report(
        self,
        frame: Frame,
        span: Span,
        code: str,
        message: str,
        severity: Severity = Severity.ERROR,
        fixes: tuple[Fix, ...] = (),
    ) -> None:
        self._diagnostics[Diagnostic(frame.file, span, code, message, severity, fixes)] = None
        if severity is not Severity.ERROR:
            return
        for place in frame.included_at:
            if place not in self._broken_includes:
                self._broken_includes.add(place)
                summary = f"{frame.file.name}:{span.start.line + 1}: {message}"
                self._diagnostics[Diagnostic(*place, INCLUDE_BROKEN, summary)] = None
