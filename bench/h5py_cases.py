"""The cases that go through h5py. "h5py_cases.py CASE" prints lines as the benchmark program does."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import h5py
import numpy as np


@contextmanager
def timed(phase: str, mode: str) -> Iterator[h5py.File]:
    started = time.perf_counter()
    with h5py.File("bench.h5", mode) as file:
        yield file
    print(f"{sys.argv[1]}\t{phase}\t{time.perf_counter() - started:.9g}")


def small_objects() -> None:
    values = np.arange(16)
    with timed("write", "w") as file:
        for i in range(3000):
            file.create_dataset(f"g{i // 100}/d{i}", data=values + i).attrs["step"] = i
    with timed("read", "r") as file:
        for i in range(3000):
            dataset = file[f"g{i // 100}/d{i}"]
            assert dataset[()][0] == dataset.attrs["step"] == i


def slicing() -> None:
    values = np.arange(2000 * 2000, dtype="f8").reshape(2000, 2000)
    with h5py.File("bench.h5", "w") as file:
        file.create_dataset("grid", data=values, chunks=(100, 100))
    with timed("read", "r") as file:
        grid = file["grid"]
        for i in range(0, 2000, 4):
            assert grid[i, ::3][5] == values[i, 15] and grid[:, i][7] == values[7, i]


def gzip() -> None:
    noise = np.random.default_rng(1).integers(0, 16, 4_000_000)
    values = ((np.floor(4096 * np.sin(np.arange(4_000_000) / 3000)) + noise) / 64).astype("f4")
    with timed("write", "w") as file:
        file.create_dataset("field", data=values, compression="gzip", shuffle=True)
    with timed("read", "r") as file:
        read_back = file["field"][...]
    assert np.array_equal(read_back, values)


CASES: dict[str, Callable[[], None]] = {"h5py small objects": small_objects, "h5py slicing": slicing, "h5py gzip": gzip}

if __name__ == "__main__":
    for _ in range(2):
        CASES[sys.argv[1]]()
