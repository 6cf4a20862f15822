"""Checks a pack's document and makes a Ruleset of it."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from engine.documents import Entries, Items, Node, Scalar
from engine.durations import parse_duration
from engine.errors import FileError, Problem
from engine.names import checked_slug, slug, unknown
from engine.pack import effects
from engine.pack.consistency import inconsistencies
from engine.pack.expressions import (
    BUILT_IN,
    MOMENT_VARIABLES,
    Expression,
    Formula,
    Given,
    Vocabulary,
    Wording,
    compile_expression,
    compile_given,
    compile_wording,
)
from engine.pack.merging import apply_templates
from engine.pack.ruleset import Ruleset
from engine.pack.schema import Pack
from engine.reading import Leaves, Reader, to_text

_SECTIONS = {
    "stats": "stat",
    "stat-groups": "stat-group",
    "tags": "tag",
    "activities": "activity",
    "counters": "counter",
    "tables": "table",
    "options": "option",
    "actions": "action",
    "questions": "question",
    "templates": "template",
}


def compile_pack(name: str, family: str, document: Entries, problems: list[Problem]) -> Ruleset:
    """Raises FileError with every problem, those already in `problems` included."""
    document = apply_templates(document, problems)
    words = _vocabulary(document, problems)
    pack = Reader(problems, _leaves(words)).read(document, Pack, document)
    if pack is None:
        raise FileError(problems)
    for node in (document.find("any-name"), _child(document.find("affliction-rules"), "like")):
        if isinstance(node, Scalar) and slug(node) not in pack.templates:
            raise FileError([*problems, node.problem(unknown("template", node, pack.templates))])
    ruleset = Ruleset(name, family, pack, words.conditions)
    problems += inconsistencies(ruleset, document)
    if problems:
        raise FileError(problems)
    return ruleset


def _child(node: Node, key: str) -> Node:
    return node.find(key) if isinstance(node, Entries) else None


def _names(node: Node) -> list[Scalar]:
    """The names that a mapping, a list or a lone scalar declares."""
    if isinstance(node, Items):
        return [name for item in node for name in _names(item)]
    return list(node) if isinstance(node, Entries) else [] if node is None else [node]


def _under(node: Node, keys: tuple[str, ...]) -> Iterator[Scalar]:
    if isinstance(node, Entries):
        for key, child in node.items():
            yield from _names(child) if key in keys else _under(child, keys)
    elif isinstance(node, Items):
        for item in node:
            yield from _under(item, keys)


def _vocabulary(document: Entries, problems: list[Problem]) -> Vocabulary:
    names: dict[str, set[str]] = defaultdict(set)
    for section, kind in _SECTIONS.items():
        names[kind] = {slug(name) for name in _names(document.find(section))}
    names["group"] = {"poison", "disease", "curse", *map(slug, _under(document, ("groups",)))}
    names["timer"] = set(map(slug, _under(document, ("start-timer",))))
    names["variable"] = set(MOMENT_VARIABLES)
    for variable in _under(document, ("fields", "tallies", "let")):
        if slug(variable) in names["stat"] or slug(variable) in BUILT_IN - {"source"}:
            problems.append(
                variable.problem(f"{slug(variable)!r} already means something. Choose another name.")
            )
        names["variable"].add(slug(variable))
    for stat in _names(document.find("stats")):
        if slug(stat) in BUILT_IN | MOMENT_VARIABLES:
            problems.append(stat.problem(f"{slug(stat)!r} already means something. Choose another name."))
    any_stat = document.find("any-stat")
    words = Vocabulary(
        any_condition=document.find("any-name") is not None,
        any_stat=isinstance(any_stat, Scalar) and slug(any_stat) in ("true", "yes", "on"),
        names=names,
    )
    conditions = document.find("conditions")
    for key in (*_names(conditions), *_names(document.find("afflictions"))):
        for written in (key, *_names(_child(_child(conditions, key), "aliases"))):
            if words.conditions.setdefault(slug(written), slug(key)) != slug(key) or slug(written) == "this":
                problems.append(written.problem(f"The name {slug(written)!r} is taken."))
    for key in _names(document.find("afflictions")):
        if slug(key) in map(slug, _names(conditions)):
            problems.append(key.problem(f"{slug(key)!r} is both a condition and an affliction."))
    for key, condition in conditions.items() if isinstance(conditions, Entries) else ():
        if isinstance(shown := _child(condition, "name"), Scalar) and slug(shown):
            words.conditions.setdefault(slug(shown), str(key))
    return words


def _leaves(words: Vocabulary) -> Leaves:
    def either(first: str, second: str, text: str) -> str:
        return slug(text) if slug(text) in words.names[first] else words.check(second, text)

    def conditions(text: str) -> str:
        return words.conditions.get(slug(text)) or either("group", "condition", text)

    def given(kind: type[Given], check: Callable[[str], str], text: str) -> Given:
        compiled = compile_given(text if text.lstrip().startswith("=") else check(to_text(text)), words)
        return kind(compiled.source, compiled.function)

    def named(text: str) -> str:
        return "this" if slug(text) == "this" else words.check("condition", text)

    def selection(text: str) -> str:
        return slug(text) if slug(text) in ("this", "everything") else conditions(text)

    def lasting(text: str) -> str:
        return "none" if parse_duration(text) is None else text

    leaves: dict[Any, Callable[[Scalar], Any]] = {
        Expression: lambda text: compile_expression(text, words),
        Formula: lambda text: compile_expression(text, words, formula=True),
        Wording: lambda text: compile_wording(to_text(text), words),
        Given: partial(given, Given, str),
        effects.Named: partial(given, effects.Named, named),
        effects.Selection: partial(given, effects.Selection, selection),
        effects.Lasting: partial(given, effects.Lasting, lasting),
        effects.Name: checked_slug,
        effects.ConditionsName: conditions,
        effects.StatsName: partial(either, "stat-group", "stat"),
    }
    for name_type in (
        effects.ConditionName, effects.StatName, effects.ActivityName, effects.ActionName, effects.CounterName,
        effects.QuestionName, effects.TagName, effects.TimerName, effects.VariableName,
    ):  # fmt: skip
        leaves[name_type] = partial(words.check, name_type.__name__.removesuffix("Name").lower())
    return leaves
