from collections.abc import Sequence
from typing import TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from everyhand._engine import JobSpec, Run

# Best and contains, each by category.
_Counts: TypeAlias = tuple[list[int], list[int]]
# Positions in the hand to throw, probability, and trials where it is simulated.
_Choice: TypeAlias = tuple[list[int], float, int | None]

VERSION: str

def simd_paths() -> list[str]: ...
def usable_cores() -> int: ...
def count_grouped(job: JobSpec, sizes: Sequence[int], run: Run) -> list[_Counts]: ...
def count_enumerated(job: JobSpec, sizes: Sequence[int], simd: str, run: Run) -> list[_Counts]: ...
def enumeration_seconds(job: JobSpec, sizes: Sequence[int], simd: str) -> float: ...
def classify(job: JobSpec, rows: NDArray[np.uint16], run: Run) -> NDArray[np.uint8]: ...
def advise(
    job: JobSpec,
    deal: int,
    questions: Sequence[tuple[int, int]],
    top: int,
    budget: float,
    seed: int,
    run: Run,
) -> list[list[_Choice]]: ...

@final
class Draws:
    def __new__(cls, deck: int, size: int) -> Draws: ...
    def take(self, rows: int) -> NDArray[np.uint16]: ...
