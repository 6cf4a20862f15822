"""YAML files as plain data in which every scalar is text that knows its line."""

from collections.abc import Iterator
from pathlib import Path
from typing import Self, TypeAlias

from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.reader import ReaderError

from engine import limits
from engine.errors import FileError, Problem
from engine.names import slug


class Placed:
    file: str = ""
    line: int = 0

    def at(self, file: str, line: int) -> Self:
        self.file, self.line = file, line
        return self

    def problem(self, message: str) -> Problem:
        return Problem(self.file, self.line, message)


class Scalar(str, Placed):
    """Left as text, since only the reader knows whether `3` or `no` is a number, a flag or a name."""

    typed: str = ""
    """For a key, which is kept as a slug: how it was written."""


class Items(list["Node"], Placed):
    pass


class Entries(dict[Scalar, "Node"], Placed):
    def find(self, key: str) -> "Node":
        return self.get(Scalar(key))


Node: TypeAlias = Scalar | Items | Entries | None


def read_documents(path: Path, problems: list[Problem]) -> list[Node]:
    """Raises if the file cannot be read; adds lesser faults to `problems`."""
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise FileError([Problem(str(path), 0, f"Cannot be read: {error.strerror}.")]) from error
    return parse_documents(data, str(path), problems)


def parse_documents(data: bytes, file: str, problems: list[Problem]) -> list[Node]:
    if len(data) > limits.FILE_BYTES:
        raise FileError(
            [Problem(file, 0, f"The file is larger than the limit of {limits.FILE_BYTES:,} bytes.")]
        )
    try:
        return _Builder(YAML(typ="safe", pure=True).parse(data), file, problems).documents()
    except MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 0
        tabs = " Indent with spaces, not tabs." if "'\\t'" in str(error.problem) else ""
        raise FileError([Problem(file, line, f"This is not valid YAML: {error.problem}.{tabs}")]) from error
    except ReaderError as error:
        message = f"The file is not UTF-8 text ({error.reason}, at byte {error.position}). Save it as UTF-8."
        raise FileError([Problem(file, 0, message)]) from error
    except (ValueError, OverflowError, AssertionError) as error:
        # The scanner lets these out for an escape beyond Unicode and for an unknown YAML version.
        raise FileError([Problem(file, 0, f"This is not valid YAML: {error}.")]) from error


class _Builder:
    def __init__(self, stream: Iterator[events.Event], file: str, problems: list[Problem]) -> None:
        self._stream = stream
        self._file = file
        self._problems = problems
        self._anchors: dict[str, tuple[Node, int, int]] = {}
        self._nodes = 0
        self._deepest = 0

    def documents(self) -> list[Node]:
        starts = (event for event in self._stream if isinstance(event, events.DocumentStartEvent))
        found = [self._node(next(self._stream), 0) for _ in starts]
        return [document for document in found if document is not None]

    def _node(self, event: events.Event, depth: int) -> Node:
        line = event.start_mark.line + 1
        if isinstance(event, events.AliasEvent):
            if event.anchor not in self._anchors:
                raise FileError(
                    [Problem(self._file, line, f"The alias *{event.anchor} has no anchor before it.")]
                )
            node, size, height = self._anchors[event.anchor]
            self._spend(size, depth + height, line)
            return node
        before, deepest, self._deepest = self._nodes, self._deepest, depth
        self._spend(1, depth, line)
        if getattr(event, "tag", None) not in (None, "!"):
            self._problems.append(Problem(self._file, line, "Tags that begin with ! are not used here."))
        node = self._build(event, depth, line)
        if anchor := getattr(event, "anchor", None):
            self._anchors[anchor] = node, self._nodes - before, self._deepest - depth
        self._deepest = max(deepest, self._deepest)
        return node

    def _spend(self, nodes: int, depth: int, line: int) -> None:
        self._nodes += nodes
        self._deepest = max(self._deepest, depth)
        if self._nodes > limits.FILE_NODES:
            message = (
                f"The file holds more than {limits.FILE_NODES:,} values, counting what its aliases repeat."
            )
            raise FileError([Problem(self._file, line, message)])
        if depth > limits.FILE_DEPTH:
            raise FileError(
                [Problem(self._file, line, f"Nesting is deeper than {limits.FILE_DEPTH} levels.")]
            )

    def _build(self, event: events.Event, depth: int, line: int) -> Node:
        if isinstance(event, events.ScalarEvent):
            if event.style is None and event.value in ("", "~", "null", "Null", "NULL"):
                return None
            # JSON writers escape characters beyond the first plane as two halves.
            return Scalar(event.value.encode("utf-16", "surrogatepass").decode("utf-16")).at(self._file, line)
        if isinstance(event, events.SequenceStartEvent):
            items = Items().at(self._file, line)
            while not isinstance(item := next(self._stream), events.SequenceEndEvent):
                items.append(self._node(item, depth + 1))
            return items
        entries = Entries().at(self._file, line)
        while not isinstance(item := next(self._stream), events.MappingEndEvent):
            written, value = self._node(item, depth + 1), self._node(next(self._stream), depth + 1)
            if not isinstance(written, Scalar) or not slug(written):
                self._problems.append(Problem(self._file, item.start_mark.line + 1, "A key must be a name."))
                continue
            key = Scalar(slug(written)).at(self._file, written.line)
            key.typed = str(written)
            if key in entries:
                self._problems.append(key.problem(f"The key {key.typed!r} is given twice."))
            entries[key] = value
        return entries
