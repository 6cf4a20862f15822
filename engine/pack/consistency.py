"""Faults that show only when a pack's parts are seen together."""

from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter

from engine import limits
from engine.documents import Entries, Placed
from engine.durations import parse_duration
from engine.errors import InputError, Problem
from engine.names import unknown
from engine.pack import effects as fx
from engine.pack.fields import read_field, read_fields
from engine.pack.reach import flatten, of_question, of_rules
from engine.pack.ruleset import ConditionType, Ruleset
from engine.pack.schema import Affliction, Field

Finding = tuple[tuple[str, ...], str]
"""The keys that lead to a fault, and its message."""


def inconsistencies(ruleset: Ruleset, document: Entries) -> list[Problem]:
    return [_place(document, path).problem(message) for path, message in _findings(ruleset)]


def _place(document: Entries, path: tuple[str, ...]) -> Placed:
    place: Placed = document
    node: object = document
    for name in path:
        if isinstance(node, Entries) and (key := next((key for key in node if key == name), None)):
            place, node = key, node[key]
    return place


def _findings(ruleset: Ruleset) -> Iterator[Finding]:
    pack = ruleset.pack
    yield from _defaults(("options",), dict(pack.options.items()))
    yield from _effects(ruleset, ("rules",), of_rules(pack.rules))
    for kind in ruleset.conditions.values():
        yield from (
            _affliction(ruleset, kind.id, kind.affliction) if kind.affliction else _condition(ruleset, kind)
        )
    for name, action in ruleset.actions.items():
        yield from _defaults(("actions", name, "fields"), dict(action.fields.items()))
        yield from _effects(ruleset, ("actions", name), action.do)
    for name, question in ruleset.questions.items():
        yield from _effects(ruleset, ("questions", name), of_question(question))
        save = question.save and question.save.literal
        if save and save not in ruleset.stats and not pack.any_stat:
            yield ("questions", name, "save"), unknown("stat", save, ruleset.stats)
    moving = ruleset.actions.get(pack.movement_action or "")
    if moving and any(field.required and name != "distance" for name, field in moving.fields.items()):
        yield ("movement-action",), "The movement action can require no field but `distance`."
    yield from _circles(ruleset)


def _defaults(path: tuple[str, ...], fields: Mapping[str, Field]) -> Iterator[Finding]:
    for name, field in fields.items():
        try:
            read_field(name, field, field.default and field.default.literal)
        except InputError as error:
            yield (*path, name, "default"), str(error)


def _values(
    ruleset: Ruleset, path: tuple[str, ...], name: str, given: Mapping[str, object]
) -> Iterator[Finding]:
    try:
        if kind := ruleset.find(name):
            read_fields(kind.fields, given)
    except InputError as error:
        yield path, f"For {name}: {error}"


def _condition(ruleset: Ruleset, kind: ConditionType) -> Iterator[Finding]:
    path = ("conditions", kind.id)
    yield from _defaults((*path, "fields"), dict(kind.fields.items()))
    yield from _effects(ruleset, (*path, "rules"), of_rules(kind.spec.rules))
    for key, companions in (("implies", kind.spec.implies), ("brings", kind.spec.brings)):
        for name, implied in companions.items():
            yield from _values(ruleset, (*path, key, name), name, implied.fields)
    for name in kind.spec.keyed_by:
        if name != "source" and name not in kind.fields:
            yield (*path, "keyed-by"), unknown("field", name, {"source", *kind.fields})
    if kind.spec.grace and not kind.spec.fades:
        yield (*path, "grace"), "`grace` delays fading, so it needs `fades`."


def _affliction(ruleset: Ruleset, name: str, affliction: Affliction) -> Iterator[Finding]:
    path = ("afflictions", name)
    if not 1 <= len(affliction.stages) <= limits.STACKS:
        yield (*path, "stages"), f"An affliction needs from 1 to {limits.STACKS} stages."
    for stage in affliction.stages:
        for condition, implied in stage.conditions.items():
            yield from _values(ruleset, (*path, "stages"), condition, implied.fields)
    after = ruleset.pack.affliction_rules.interval == "after-stage"
    for number, stage in enumerate(affliction.stages, start=1):
        interval = parse_duration(stage.interval.literal) if stage.interval else None
        if interval and interval.amount == 0 and (after or number > 1):
            yield (*path, "stages"), f"Stage {number} has an interval of 0, so its saves would never stop."


def _effects(ruleset: Ruleset, path: tuple[str, ...], effects: fx.Effects) -> Iterator[Finding]:
    for effect in flatten(effects):
        match effect:
            case fx.ApplyEffect() if effect.apply.literal not in (None, "this"):
                given = {str(name): value.literal for name, value in effect.fields.items()}
                yield from _values(ruleset, path, effect.apply.source, given)
            case fx.DamageEffect() if not (effect.stat or ruleset.pack.damage_stat):
                yield path, "`damage` needs a `stat`, or a `damage-stat` in the pack."
            case fx.TableEffect() if not 1 <= len(effect.table) <= limits.SIDES:
                yield path, f"A `table` needs from 1 to {limits.SIDES} rows."
            case fx.MoveEffect() if [effect.heading, effect.away_from, effect.toward].count(None) != 2:
                yield path, "`move` needs one of `heading`, `away-from` and `toward`."


def _circles(ruleset: Ruleset) -> Iterator[Finding]:
    implies = {name: set(map(str, kind.spec.implies)) for name, kind in ruleset.conditions.items()}
    needs = {name: set(map(str, activity.needs)) for name, activity in ruleset.activities.items()}
    reads = {name: set(stat.formula.stats if stat.formula else ()) for name, stat in ruleset.stats.items()}
    for kind in ruleset.conditions.values():
        for stat, modifier in kind.modifies.items():
            formulas = (f for f in (modifier.to, modifier.add, modifier.test) if f)
            reads.setdefault(stat, set()).update(*(formula.stats for formula in formulas))
    reads = {name: stats - {name} for name, stats in reads.items()}
    for section, graph, text in (
        ("conditions", implies, "These conditions imply each other in a circle"),
        ("activities", needs, "These activities need each other in a circle"),
        ("stats", reads, "These stats are worked out from each other in a circle"),
    ):
        yield from ((((section, chain[0])), f"{text}: {' → '.join(chain)}.") for chain in _cycles(graph))
        if (name := _too_deep(graph)) is not None:
            yield (section, name), f"A chain of more than {limits.CHAIN_DEPTH} {section} starts at {name!r}."


def _cycles(graph: dict[str, set[str]]) -> Iterator[list[str]]:
    """Reports each circle and cuts it, so that the next can be found."""
    for _ in range(20):
        try:
            TopologicalSorter({name: sorted(others) for name, others in graph.items()}).prepare()
        except CycleError as error:
            chain = error.args[1][::-1]
            graph[chain[0]].discard(chain[1])
            yield chain
        else:
            return
    graph.clear()


def _too_deep(graph: dict[str, set[str]]) -> str | None:
    depths: dict[str, int] = {}
    for name in TopologicalSorter(graph).static_order():
        depths[name] = 1 + max((depths[other] for other in graph.get(name, ())), default=0)
        if depths[name] > limits.CHAIN_DEPTH:
            return name
    return None
