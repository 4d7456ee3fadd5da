"""The counting engine does not depend on hold'em."""

import ast
import tomllib
from pathlib import Path

import everyhand

PACKAGE = Path(everyhand.__file__).parent
CRATE = Path(__file__).parents[1] / "rust" / "engine"
ABOVE_THE_ENGINE = ("holdem", "_cli", "_web")
# These name hold'em in a table of what to load on first use.
REGISTRIES = ("__init__.py", "_tables/reading.py")

WITHOUT_HOLDEM = """
import sys
sys.modules["everyhand.holdem"] = None
import everyhand
everyhand.count().write_parquet("t.parquet")
print(everyhand.read_parquet("t.parquet")["flush"].count)
"""


def names_in(file):
    """What the code imports or reaches for, and the texts that could be a module's name."""
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        for field in ("module", "name", "attr", "id", "value"):
            if isinstance(name := getattr(node, field, None), str) and " " not in name:
                yield name.lower()


def test_no_module_of_the_engine_names_holdem():
    files = (file.relative_to(PACKAGE) for file in PACKAGE.rglob("*.py"))
    naming = {
        file.as_posix()
        for file in files
        if file.parts[0] not in ABOVE_THE_ENGINE
        and any("holdem" in name for name in names_in(PACKAGE / file))
    }
    assert naming == set(REGISTRIES)


def test_the_registries_work_without_holdem(cli):
    assert cli(python=("-c", WITHOUT_HOLDEM)).stdout == "5108\n"


def test_the_engine_crate_uses_no_other_crate_of_ours():
    manifest = (CRATE / "Cargo.toml").read_text(encoding="utf-8")
    assert tomllib.loads(manifest)["package"]["name"] == "everyhand-engine"
    assert "path =" not in manifest
    for text in (manifest, *(file.read_text(encoding="utf-8") for file in CRATE.rglob("*.rs"))):
        assert "holdem" not in text.lower()
