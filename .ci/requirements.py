"""Prints the dependencies, extras included. With --lowest, each is pinned to its floor."""

import sys
import tomllib
from itertools import chain
from pathlib import Path

with Path(__file__).parents[1].joinpath("pyproject.toml").open("rb") as file:
    project = tomllib.load(file)["project"]
for requirement in chain(project["dependencies"], *project["optional-dependencies"].values()):
    print(requirement.replace(">=", "==") if "--lowest" in sys.argv else requirement)
