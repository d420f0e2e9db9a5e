"""Writes the files on which the tools are timed into the current directory."""

import h5py
import numpy as np

COUNT = 24_000_000
noise = np.random.default_rng(1).integers(0, 16, COUNT)
field = ((np.floor(4096 * np.sin(np.arange(COUNT) / 3000)) + noise) / 64).astype("f4")

for name in ("packed1.h5", "packed2.h5"):
    with h5py.File(name, "w") as file:
        file.create_dataset("field", data=np.tile(field, 3), chunks=(1 << 17,), compression="gzip", compression_opts=1, shuffle=True)
with h5py.File("plain.h5", "w") as file:
    file.create_dataset("field", data=field[:4_000_000].reshape(2000, 2000), chunks=(250, 250))
with h5py.File("printed.h5", "w") as file:
    file["field"] = field[:500_000].reshape(1000, 500)
    file["counts"] = noise[:500_000]
