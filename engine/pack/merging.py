"""Lays one document over another: a pack over the one it extends, a condition over its template."""

from engine import limits
from engine.documents import Entries, Items, Node, Scalar
from engine.errors import FileError, Problem
from engine.names import slug, unknown


def merge(base: Node, over: Node) -> Node:
    """Mappings merge key by key, an empty value drops a key, rules add up, and anything else replaces."""
    if not isinstance(base, Entries) or not isinstance(over, Entries):
        return over
    merged = Entries(base).at(over.file, over.line)
    for key, value in over.items():
        if value is None and key in merged:
            del merged[key]
        elif key == "rules" and isinstance(inherited := merged.get(key), Items):
            merged[key] = _merge_rules(inherited, value)
        elif key in (
            "do",
            "success",
            "failure",
            "critical-success",
            "critical-failure",
            "accepted",
            "declined",
        ):
            merged[key] = value
        else:
            merged[key] = merge(merged.get(key), value)
    return merged


def _merge_rules(base: Items, over: Node) -> Items:
    rules = Items(base).at(base.file, base.line)
    for rule in over if isinstance(over, Items) else [over]:
        same = [i for i, old in enumerate(rules) if _name(rule) and _name(old) == _name(rule)]
        if same:
            rules[same[0]] = merge(rules[same[0]], rule)
        else:
            rules.append(rule)
    return rules


def _name(rule: Node) -> str:
    name = rule.find("name") if isinstance(rule, Entries) else None
    return slug(name) if isinstance(name, Scalar) else ""


def apply_templates(pack: Entries, problems: list[Problem]) -> Entries:
    """The pack with every `like` worked out."""
    found = pack.find("templates")
    templates = found if isinstance(found, Entries) else Entries()

    def expand(node: Node, depth: int) -> Node:
        like = node.find("like") if isinstance(node, Entries) else None
        if not isinstance(like, Scalar):
            return node
        if slug(like) not in templates:
            problems.append(like.problem(unknown("template", like, templates)))
        elif depth > limits.EXTENDS:
            problems.append(like.problem(f"The template {str(like)!r} is like itself, or too many others."))
        else:
            return merge(expand(templates.find(slug(like)), depth + 1), node)
        return node

    expanded = Entries(pack).at(pack.file, pack.line)
    budget = limits.FILE_NODES
    for key, section in pack.items():
        if key in ("templates", "conditions") and isinstance(section, Entries):
            expanded[key] = entries = Entries().at(section.file, section.line)
            for name, node in section.items():
                entries[name] = expand(node, 0)
                if (budget := budget - _size(entries[name])) < 0:
                    message = (
                        f"With its templates written out, the pack holds over {limits.FILE_NODES:,} values."
                    )
                    raise FileError([name.problem(message)])
    return expanded


def _size(node: Node) -> int:
    children = node.values() if isinstance(node, Entries) else node if isinstance(node, Items) else ()
    return 1 + sum(map(_size, children))
