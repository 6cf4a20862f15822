"""The packs on this computer: the bundled ones, and those in a GM's rules folder."""

from pathlib import Path
from typing import NamedTuple

from engine import limits
from engine.documents import Entries, Node, Scalar, parse_documents, read_documents
from engine.errors import FileError, InputError, Problem
from engine.names import label, slug, unknown
from engine.pack.compiler import compile_pack
from engine.pack.merging import merge
from engine.pack.ruleset import Ruleset

BUNDLED = Path(__file__).parent / "packs"
SUFFIXES = (".yaml", ".yml", ".json")


class PackName(NamedTuple):
    id: str
    title: str
    family: str


class _Loaded(NamedTuple):
    ruleset: Ruleset
    document: Entries


def is_scenario(documents: list[Node]) -> bool:
    return any(isinstance(document, Entries) and "steps" in document for document in documents)


def rule_files(folder: Path, pattern: str = "*") -> list[Path]:
    """Editors and macOS leave files that begin with a dot or a tilde beside the real ones."""
    paths = folder.glob(pattern)
    return sorted(p for p in paths if p.suffix.lower() in SUFFIXES and p.name[0] not in ".~" and p.is_file())


class Library:
    """A pack's id is its file's name."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        self._bundled = {path.stem: path for path in rule_files(BUNDLED)}
        self._loaded: dict[str, _Loaded] = {}
        self._own: dict[str, Path] = {}
        self._documents: dict[Path, tuple[list[Node], list[Problem]]] = {}
        self._stamps: dict[Path, tuple[int, int]] = {}
        self.problems: list[Problem] = []
        """What is wrong in the rules folder."""
        self.refresh()

    def names(self) -> list[PackName]:
        bundled = [PackName(name, _bundled_title(path), name) for name, path in self._bundled.items()]
        own = (self._loaded[name].ruleset for name in self._own if name in self._loaded)
        return bundled + [PackName(ruleset.id, ruleset.title, ruleset.family) for ruleset in own]

    def get(self, name: str, afflictions: Node = None) -> Ruleset:
        """With `afflictions`, the ruleset has those too."""
        key = slug(name)
        if key not in self._loaded:
            if (path := self._bundled.get(key) or self._own.get(key)) is None:
                raise InputError(unknown("ruleset", name, [*self._bundled, *self._own]))
            self._loaded[key] = self._load(path)
        ruleset, document = self._loaded[key]
        if afflictions is None:
            return ruleset
        key_node = Scalar("afflictions").at(afflictions.file, afflictions.line)
        known = document.find("afflictions")
        if isinstance(known, Entries) and isinstance(afflictions, Entries):
            afflictions = Entries(known | afflictions).at(afflictions.file, afflictions.line)
        extended = Entries(document | {key_node: afflictions}).at(document.file, document.line)
        return compile_pack(ruleset.id, ruleset.family, extended, [])

    def check(self, path: Path) -> Ruleset:
        """Compiles a pack file from anywhere. It may extend a pack that lies beside it."""
        return self._load(path).ruleset

    def refresh(self) -> list[str] | None:
        """Reads the folder again if a file changed, and returns its problems. A broken pack keeps its last rules."""
        stamps = self._look()
        if stamps == self._stamps:
            return None
        self._stamps, self._documents = stamps, {}
        own: dict[str, Path] = {}
        problems: list[Problem] = []
        for path in stamps:
            name = slug(path.stem)
            try:
                if is_scenario(self._read(path)[0]):
                    continue
            except FileError:
                pass  # Reported when it is loaded, below.
            if name in own or name in self._bundled or not name:
                problems.append(Problem(str(path), 0, f"The name {name!r} is taken. Give the file another."))
            else:
                own[name] = path
        self._own = own
        loaded = {name: pack for name, pack in self._loaded.items() if name in self._bundled or name in own}
        for name, path in own.items():
            try:
                loaded[name] = self._load(path)
            except FileError as error:
                problems += error.problems
        self._loaded, self.problems = loaded, sorted(set(problems))
        return list(map(str, self.problems))

    def _look(self) -> dict[Path, tuple[int, int]]:
        try:
            stats = {path: path.stat() for path in (rule_files(self._folder) if self._folder else ())}
        except OSError:
            return self._stamps  # An editor is replacing a file; the next look finds it.
        return {path: (stat.st_mtime_ns, stat.st_size) for path, stat in stats.items()}

    def _read(self, path: Path) -> tuple[list[Node], list[Problem]]:
        if path not in self._documents:
            problems: list[Problem] = []
            self._documents[path] = read_documents(path, problems), problems
        return self._documents[path]

    def _load(self, path: Path) -> _Loaded:
        problems: list[Problem] = []
        document, family = self._flatten(path, problems, ())
        return _Loaded(compile_pack(slug(path.stem), family, document, problems), document)

    def _flatten(self, path: Path, problems: list[Problem], chain: tuple[Path, ...]) -> tuple[Entries, str]:
        documents, found = self._read(path)
        problems += found
        if len(documents) != 1 or not isinstance(document := documents[0], Entries):
            raise FileError(
                [Problem(str(path), 1, "A pack is one mapping, with keys such as title and conditions.")]
            )
        if not isinstance(extends := document.find("extends"), Scalar):
            return document, slug(path.stem)
        known = {slug(p.stem): p for p in rule_files(path.parent)} | self._own | self._bundled
        if (base_path := known.get(slug(extends))) is None:
            raise FileError([*problems, extends.problem(unknown("ruleset", extends, known))])
        if base_path in (*chain, path) or len(chain) >= limits.EXTENDS:
            message = f"Packs extend each other in a circle, or more than {limits.EXTENDS} deep."
            raise FileError([*problems, extends.problem(message)])
        base, family = self._flatten(base_path, problems, (*chain, path))
        merged = merge(Entries({key: node for key, node in base.items() if key != "title"}), document)
        assert isinstance(merged, Entries)
        return merged, family


def _bundled_title(path: Path) -> str:
    """Bundled packs begin with their title, which spares reading them whole."""
    with path.open("rb") as file:
        heading = parse_documents(file.readline(), path.name, [])[0]
    return str(heading.find("title")) if isinstance(heading, Entries) else label(path.stem)
