"""Optional dependencies."""

from importlib.util import find_spec

from everyhand._errors import Error


def require(module: str, extra: str) -> None:
    """Fails unless the top-level `module`, which `extra` installs, is there. Imports nothing."""
    if find_spec(module) is None:
        raise Error(
            f"this needs {module}, which comes with the {extra} extra; "
            f'in a clone of everyhand, run pip install ".[{extra}]"'
        )
