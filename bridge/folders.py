"""Where Boonbane's own files are."""

from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parent
PRACTICE_TABLE = PACKAGE / "practice"
# A wheel carries the module inside this package; a checkout has it alongside.
MODULE = (PACKAGE if (PACKAGE / "foundry-module").is_dir() else PACKAGE.parent) / "foundry-module"


def data_folder(chosen: Path | None = None) -> Path:
    return chosen or platformdirs.user_data_path("boonbane", appauthor=False)


def rules_folder(data: Path | None = None) -> Path:
    """Where a GM's own packs are, unless --rules says otherwise."""
    return data_folder(data) / "rules"


def journal_file(data: Path | None = None) -> Path:
    return data_folder(data) / "journal.sqlite"


def located(path: Path, rules: Path) -> Path:
    """The rules folder is deep in the user's own, so a file there can be named from anywhere."""
    return rules / path if not path.exists() and (rules / path).exists() else path
