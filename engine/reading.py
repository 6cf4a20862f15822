"""Turns documents into Structs, collecting every problem with its line.

msgspec's own conversion stops at the first fault and knows no lines. This one also takes the short forms that
people write: one item for a list of one, a name for a mapping with its main key, names for a mapping of flags.
"""

import re
import types
import unicodedata
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin

from msgspec import Struct, structs

from engine import limits
from engine.documents import Entries, Items, Node, Placed, Scalar
from engine.errors import InputError, Problem
from engine.names import slug, unknown

T = TypeVar("T")
Leaves = Mapping[Any, Callable[[Scalar], Any]]

_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NUMBER = re.compile(r"[+-]?(\d{1,30}(\.\d{1,30})?|\.\d{1,30})")
_BAD = object()


def to_number(text: str) -> float:
    plain = (
        unicodedata.normalize("NFKC", text).strip().replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "-")
    )
    if not _NUMBER.fullmatch(plain):
        comma = " Write it without a comma, as 1500 or 1.5." if "," in plain else ""
        raise InputError(f"{str(text)[: limits.NAME]!r} is not a number.{comma}")
    number = float(plain)
    if abs(number) > limits.NUMBER:
        raise InputError(f"{plain} is beyond the limit of {limits.NUMBER:,}.")
    return int(number) if number.is_integer() else number


def to_whole(text: str) -> int:
    if not isinstance(number := to_number(text), int):
        raise InputError(f"{number} is not a whole number.")
    return number


def to_flag(text: str) -> bool:
    if slug(text) not in _FLAGS:
        raise InputError(f"Write true or false, not {str(text)[: limits.NAME]!r}.")
    return _FLAGS[slug(text)]


def to_text(text: str) -> str:
    if len(text) > limits.TEXT:
        raise InputError(f"A text may have {limits.TEXT} characters at most; this one has {len(text)}.")
    return str(text).strip()


@cache
def _fields(kind: type[Struct]) -> dict[str, structs.FieldInfo]:
    return {field.encode_name: field for field in structs.fields(kind)}


class Reader:
    """`leaves` reads the scalars of further types, and raises InputError for a bad one.

    A Struct may have the class variables `shorthand`, the key that a bare value stands for; `rest`, the field
    that takes unknown keys; and `variants`, subclasses by the key that picks each.
    """

    def __init__(self, problems: list[Problem], leaves: Leaves) -> None:
        self.problems = problems
        self._leaves: Leaves = {str: to_text, int: to_whole, float: to_number, bool: to_flag, **leaves}

    def read(self, node: Node, kind: type[T], near: Placed) -> T | None:
        """What could be read. It is whole only if no problem was added."""
        value = self._value(node, kind, near)
        return None if value is _BAD else cast("T", value)

    def _refuse(self, place: Placed, message: str) -> object:
        self.problems.append(place.problem(message))
        return _BAD

    def _value(self, node: Node, kind: Any, near: Placed) -> Any:
        origin = get_origin(kind)
        if kind is Any:
            return node
        if origin in (Union, types.UnionType):
            return None if node is None else self._value(node, get_args(kind)[0], near)
        if origin is tuple:
            return self._items(node, get_args(kind), near)
        if origin is dict:
            return self._entries(node, get_args(kind))
        if isinstance(kind, type) and issubclass(kind, Struct):
            return self._struct(node, kind, near)
        if not isinstance(node, Scalar):
            if isinstance(node, Entries) and list(node.values()) == [None]:
                return self._refuse(node, "Put quotes around text that begins with a brace.")
            return self._refuse(near if node is None else node, "One value is needed here.")
        if origin is Literal:
            choices = get_args(kind)
            return (
                slug(node) if slug(node) in choices else self._refuse(node, unknown("value", node, choices))
            )
        try:
            return self._leaves[kind](node)
        except InputError as error:
            return self._refuse(node, str(error))

    def _items(self, node: Node, kinds: tuple[Any, ...], near: Placed) -> Any:
        items = node if isinstance(node, Items) else [] if node is None else [node]
        if kinds[-1] is Ellipsis:
            return tuple(value for item in items if (value := self._value(item, kinds[0], near)) is not _BAD)
        if len(items) != len(kinds):
            return self._refuse(near, f"A list of {len(kinds)} values is needed here, such as [3, 0].")
        values = tuple(self._value(item, kind, near) for item, kind in zip(items, kinds, strict=True))
        return _BAD if _BAD in values else values

    def _entries(self, node: Node, kinds: tuple[Any, ...]) -> Any:
        read = {}
        for key, item in self._pairs(node, kinds[1]):
            name, value = self._value(key, kinds[0], key), self._value(item, kinds[1], key)
            if name in read:
                self._refuse(key, f"{name!r} is given twice, under two of its names.")
            if name is not _BAD and value is not _BAD:
                read[name] = value
        return read

    def _pairs(self, node: Node, kind: Any) -> list[tuple[Scalar, Node]]:
        if isinstance(node, Entries):
            return list(node.items())
        pairs: list[tuple[Scalar, Node]] = []
        for item in node if isinstance(node, Items) else [] if node is None else [node]:
            if isinstance(item, Scalar):
                is_struct = isinstance(kind, type) and issubclass(kind, Struct)
                flag = None if is_struct else Scalar("true").at(item.file, item.line)
                pairs.append((Scalar(slug(item)).at(item.file, item.line), flag))
            elif isinstance(item, Entries):
                pairs.extend(item.items())
            elif item is not None:
                self._refuse(item, "A name is needed here, not a list.")
        return pairs

    def _struct(self, node: Node, kind: type[Struct], near: Placed) -> Any:
        if not isinstance(node, Entries):
            entries = Entries().at(near.file, near.line)
            if node is not None:
                if not (main := getattr(kind, "shorthand", None)):
                    return self._refuse(node, f"Keys and values are needed here, such as {_example(kind)}.")
                entries[Scalar(main).at(node.file, node.line)] = node
            node = entries
        if variants := vars(kind).get("variants"):
            if (picked := next((key for key in variants if key in node), None)) is None:
                first = next((key for key in node if key not in _fields(kind)), None)
                return self._refuse(first or node, unknown(kind.__name__.lower(), first or "", variants))
            kind = variants[picked]
        return self._fill(node, kind)

    def _fill(self, node: Entries, kind: type[Struct]) -> Any:
        fields = _fields(kind)
        rest = getattr(kind, "rest", None)
        values: dict[str, Any] = {}
        for key, item in node.items():
            if (field := fields.get(key)) is not None and key != rest:
                if item is not None or field.required:
                    values[field.name] = self._value(item, field.type, key)
            elif rest:
                values.setdefault(rest, {})[key] = item
            else:
                self._refuse(key, unknown("key", key.typed or key, fields))
        for name, field in fields.items():
            if field.required and field.name not in values:
                values[field.name] = self._refuse(node, f"The key {name!r} is missing.")
        if any(values.get(field.name) is _BAD for field in fields.values() if field.required):
            return _BAD
        try:
            return kind(**{name: value for name, value in values.items() if value is not _BAD})
        except InputError as error:
            return self._refuse(node, str(error))


def _example(kind: type[Struct]) -> str:
    return "{" + next(iter(vars(kind).get("variants") or _fields(kind))) + ": ...}"
