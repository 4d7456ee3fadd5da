"""Tables in Arrow and Parquet form."""

from array import array
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import accumulate
from pathlib import Path
from sys import byteorder
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from everyhand import _core
from everyhand._base.errors import Fix, InputError
from everyhand._base.files import reason

FOOTER_PREFIX = "everyhand."

_TYPES = {
    "string": pa.string(),
    "bool": pa.bool_(),
    "int32": pa.int32(),
    "int64": pa.int64(),
    "float64": pa.float64(),
    "decimal": pa.decimal128(38, 0),
}
_ARRAY_CODES = {"int32": "i", "int64": "q", "float64": "d"}


def schema_of(types: Mapping[str, str]) -> pa.Schema:
    return pa.schema([(name, _TYPES[kind]) for name, kind in types.items()])


def to_arrow(
    footer: Mapping[str, str], types: Mapping[str, str], columns: Mapping[str, Sequence[Any]]
) -> pa.Table:
    schema = schema_of(types).with_metadata(footer_metadata(footer))
    return pa.Table.from_arrays(
        [_array(types[name], columns[name]) for name in types], schema=schema
    )


def footer_metadata(footer: Mapping[str, str]) -> dict[str, bytes]:
    footer = {**footer, "version": _core.VERSION}
    return {FOOTER_PREFIX + key: value.encode(errors="replace") for key, value in footer.items()}


def footer_of(file: pq.ParquetFile) -> dict[str, str]:
    """Our own keys, without their prefix."""
    return {
        key.decode(errors="replace").removeprefix(FOOTER_PREFIX): value.decode(errors="replace")
        for key, value in (file.schema_arrow.metadata or {}).items()
        if key.startswith(FOOTER_PREFIX.encode())
    }


@contextmanager
def parquet_file(path: Path) -> Iterator[pq.ParquetFile]:
    try:
        # Python words the failure better, but the file must be Arrow's own: its threads may let
        # go of a Python file's buffers while the interpreter exits, which aborts the process.
        path.open("rb").close()
        file = pa.OSFile(bytes(path))
    except OSError as error:
        raise InputError(f"cannot read {path}: {reason(error)}") from None
    with file:
        try:
            yield pq.ParquetFile(file, page_checksum_verification=True)
        except (pa.ArrowException, OSError, TypeError, UnicodeError):
            fix = (
                "delete it, and run its job again"
                if path.suffix.lower() == ".parquet"
                else Fix("only tables saved with {} are read back", "out", "FILE.parquet")
            )
            raise InputError(f"{path} is not a Parquet file, or is damaged", fix) from None


def to_bytes(table: pa.Table) -> bytes:
    sink = pa.BufferOutputStream()
    pq.write_table(table, sink, compression="zstd", write_page_checksum=True)
    return bytes(sink.getvalue())


def _array(kind: str, values: Sequence[Any]) -> pa.Array:
    """Built from buffers, since `pa.array` imports pandas: 0.28 s of CPU time in `count --out`."""
    if kind == "string":
        texts = [(value or "").encode(errors="replace") for value in values]
        data = [array("i", accumulate(map(len, texts), initial=0)).tobytes(), b"".join(texts)]
    elif kind == "decimal":
        data = [b"".join(int(value or 0).to_bytes(16, byteorder) for value in values)]
    elif kind == "bool":
        data = [_bitmap(values)]
    else:
        data = [array(_ARRAY_CODES[kind], (value or 0 for value in values)).tobytes()]
    present = pa.py_buffer(_bitmap([v is not None for v in values])) if None in values else None
    return pa.Array.from_buffers(_TYPES[kind], len(values), [present, *map(pa.py_buffer, data)])


def _bitmap(flags: Sequence[object]) -> bytes:
    digits = "".join("1" if flag else "0" for flag in reversed(flags))
    return int(digits or "0", 2).to_bytes((len(flags) + 7) // 8, "little")
