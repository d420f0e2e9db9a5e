"""Writes one dataset with each filter, or prints each one's settings, stored size and checksum."""

import sys
import zlib

import h5py
import hdf5plugin
import numpy as np

LOSSLESS = {
    "bitshuffle": hdf5plugin.Bitshuffle(),
    "blosc": hdf5plugin.Blosc(),
    "blosc2": hdf5plugin.Blosc2(),
    "bzip2": hdf5plugin.BZip2(),
    "fcidecomp": hdf5plugin.FciDecomp(),
    "lz4": hdf5plugin.LZ4(),
    "lzf": {"compression": "lzf"},
    "zstd": hdf5plugin.Zstd(),
}
LOSSY = {
    "sperr": hdf5plugin.Sperr(absolute=0.01),
    "sz": hdf5plugin.SZ(absolute=0.01),
    "sz3": hdf5plugin.SZ3(absolute=0.01),
    "zfp": hdf5plugin.Zfp(accuracy=0.01),
}
WAVE = 100 + 50 * np.sin(np.arange(100 * 90) / 200).reshape(100, 90)

with h5py.File("filters.h5", "w" if sys.argv[1] == "write" else "r") as file:
    for name, options in (LOSSLESS | LOSSY).items():
        values = WAVE.astype("f4" if name in LOSSY else "u2")
        if file.mode != "r":
            file.create_dataset(name, data=values, chunks=(32, 40), **options)
            continue
        dataset = file[name]
        np.testing.assert_allclose(dataset[:], values, rtol=0, atol=0.011 if name in LOSSY else 0)
        print(name, dataset.id.get_create_plist().get_filter(0), dataset.id.get_storage_size(), zlib.crc32(dataset[:]))
