"""Builders for the forms that act."""

import re
import shlex
from collections.abc import Iterable

from sayso.plan.commands import ALIASES, COMMANDS, SWITCH
from sayso.plan.nodes import Command, IfPresent, Read, Steps, command
from sayso.plan.placeholders import NAME
from sayso.plan.selectors import Selector
from sayso.rules.grammar import form_of
from sayso.rules.meaning import Unclear
from sayso.rules.patterns import Match
from sayso.rules.reading import Reading
from sayso.rules.targets import Use, modified, read_target, unclear_pronoun
from sayso.wording import quoted

_KEPT = re.compile(r"\{([\w-]+)\}")
_REVERSED_DOMAIN = re.compile(r"(?!www\.)[a-z]{2,3}\.|[^.]+\.[^.]+\.(?!(?:com|org|net)$)|\{\{")


def on_selector(
    name: str, selector: Selector, *values: str, flags: Iterable[tuple[str, str]] = ()
) -> Command:
    return command(name, selector.target, *values, flags=[*selector.modifiers, *flags])


def read_value(match: Match) -> str:
    last: Match = match.kept[-1][1] if match.kept else match
    return last.value


def build_command(reading: Reading, match: Match) -> Steps:
    """Fills the form's `command`, once for each target that the sentence lists."""
    name, *templates = form_of(match).command.split()
    if templates == ["{target}"]:
        selectors = [read_target(reading, target, Use.ACTION) for target in match.all("target")]
        return tuple(on_selector(name, each, flags=_flags(reading, match)) for each in selectors)
    reading.unchecked_scopes += match.all("unchecked")
    positionals = [
        _KEPT.sub(lambda key: _argument(reading, match.all(key[1])[0]), template)
        for template in templates
    ]
    if name == "launch":
        reading.launches += positionals
    if name == "type":
        reading.mentioned.append(None)
    return (command(name, *positionals, flags=_flags(reading, match)),)


def _flags(reading: Reading, match: Match) -> list[tuple[str, str]]:
    return [(key[2:], _argument(reading, kept)) for key, kept in match.kept if key.startswith("--")]


def _argument(reading: Reading, match: Match) -> str:
    if match.name in ("app", "named-app", "own-data"):
        reading.last_app = _app(reading, match)
        return reading.last_app
    if match.name in ("target", "listed-target"):
        return str(read_target(reading, match, Use.ACTION))
    return read_value(match)


def _app(reading: Reading, match: Match) -> str:
    if app_id := match.get("id"):
        if _REVERSED_DOMAIN.match(app_id.value) or reading.tokens[match.start - 1].key == "launch":
            return app_id.value
        reason = f"{reading.quote(app_id)} may be an app or a web address"
        raise Unclear(
            app_id.start, app_id.end, reason, example="Open the link https://example.com."
        )
    if name := match.get("name"):
        return _named_app(reading, name)
    if reading.words(match).lower() == "it":
        # Only "Stop the app and launch it" says which app, and that it is an app.
        if reading.last_app is None or reading.mentioned:
            raise unclear_pronoun(reading, match)
        return reading.last_app
    app = reading.context.app or next(iter(reading.launches), None)
    if app is None:
        reason = "no app is set; add `app` to sayso.toml or the front matter, or give its id"
        raise Unclear(match.start, match.end, reason, example="Launch com.example.shop.")
    return app


def _named_app(reading: Reading, name: Match) -> str:
    if app := dict(reading.context.apps).get(name.value.lower()):
        return app
    reason = (
        f"no app is named {reading.quote(name)}; give its id, or add "
        f'{quoted(name.value)} = "its.id" under [apps] in sayso.toml'
    )
    raise Unclear(name.start, name.end, reason, example="Launch com.example.shop.")


def build_open(reading: Reading, match: Match) -> Steps:
    """ "Open Maps" launches an app of that name, and `Open "Settings"` otherwise taps."""
    target = match.get("target")
    name = match.get("name") or (target and not target.has("role") and target.get("label"))
    if name and (target is None or name.value.lower() in dict(reading.context.apps)):
        reading.launches.append(_named_app(reading, name))
        return (command("launch", reading.launches[-1]),)
    return (on_selector("tap", read_target(reading, match.all("target")[0], Use.ACTION)),)


def build_text(reading: Reading, match: Match) -> Steps:
    [field] = match.all("field")
    is_a_field = field.text("role") in ("field", "bar") or field.has("it")
    if match.has("vague-verb") and not (is_a_field or field.has("code")):
        reason = f"{reading.quote(field)} may not be a text field; say “field” if it is"
        raise Unclear(field.start, field.end, reason, example='Clear the "Search" field.')
    words = field.get("words")
    if words and not is_a_field:
        if field.has("role") or (match.has("vague-preposition") and not field.has("article")):
            reason = f"{reading.quote(field)} is not known to be a field; quote the field's label"
            raise Unclear(field.start, field.end, reason, example='Type "Ada" into "Name".')
        # Typing into it is what makes "the username" a field.
        field = field._replace(kept=(("role", Match("mark", 0, 0, value="field")), *field.kept))
    selector = read_target(reading, field, Use.ACTION)
    value = match.get("value")
    flags = _flags(reading, match)
    return (on_selector("text", selector, read_value(value) if value else "", flags=flags),)


def build_toggle(reading: Reading, match: Match) -> Steps:
    [target] = match.all("target")
    is_named_as_a_switch = target.text("role") == "switch"
    selector = read_target(reading, target, Use.ACTION if is_named_as_a_switch else Use.STRICT)
    wanted, opposite = ("checked", "not-checked")[:: 1 if match.text("turn") == "on" else -1]
    before = modified(target, selector, [(opposite, "true")])
    return (
        IfPresent(selector=str(before), body=(on_selector("tap", selector),)),
        on_selector("assert", selector, flags=[(wanted, "true")]),
    )


def build_read(reading: Reading, match: Match) -> Steps:
    [into] = match.all("into")
    name = re.sub(r"^\{\{\s*ctx\.|\s*\}\}$", "", into.value)
    if not NAME.fullmatch(name):
        reason = f"{reading.quote(into)} cannot be a name; use letters, digits and _"
        raise Unclear(into.start, into.end, reason, instead=re.sub(r"\W+", "_", name).strip("_"))
    selector = read_target(reading, match.all("target")[0], Use.STRICT)
    data = {"selector": str(selector), "field": match.text("field"), "into": name}
    return (Read.model_validate(data),)


def build_literal(reading: Reading, match: Match) -> Steps:
    """A command as a plan's rendering or a shell would write it. The gate judges it after."""
    [code] = match.all("code")
    try:
        name, *words = shlex.split(code.value)
    except ValueError as error:
        reason = "the command is empty, or a quote in it is not closed"
        raise Unclear(code.start, code.end, reason, example="Run `tap @save`.") from error
    spec = COMMANDS.get(ALIASES.get(name, name))
    kinds = spec.all_flags if spec else {}
    positionals, flags = [], []
    while words:
        word = words.pop(0)
        flag, equals, value = word[2:].partition("=")
        if not word.startswith("--"):
            positionals.append(word)
        elif equals or kinds.get(flag, SWITCH) is SWITCH or not words:
            flags.append((flag, value if equals else "true"))
        else:
            flags.append((flag, words.pop(0)))
    node = command(name, *positionals, flags=flags)
    if node.command == "launch":
        reading.launches += node.positionals[:1]
    return (node,)
