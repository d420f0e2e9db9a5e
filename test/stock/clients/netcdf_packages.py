"""Writes, extends and prints netCDF-4 files with both Python packages."""

import sys

import h5netcdf.legacyapi
import netCDF4
import numpy as np

PACKAGES = {"netcdf4.nc": netCDF4, "h5netcdf.nc": h5netcdf.legacyapi}


def write(package, name):
    with package.Dataset(name, "w") as file:
        file.createDimension("time", None)
        file.createDimension("x", 50)
        file.createVariable("x", "f4", ("x",))[:] = np.linspace(0, 1, 50)
        field = file.createVariable("field", "f8", ("time", "x"), zlib=True, chunksizes=(3, 16), fill_value=-1.0)
        field[0:4, :] = np.arange(200).reshape(4, 50)
        for i in range(20):
            field.setncattr(f"note{19 - i}", "x" * i or "none")
        names = file.createVariable("names", str, ("x",))
        for i in range(0, 50, 7):
            names[i] = f"née {i}"
        for i in range(12):
            group = file.createGroup(f"run{11 - i}")
            group.createVariable("count", "i2", ("time",))[0:4] = np.arange(4) * i
    with package.Dataset(name, "a") as file:
        file.variables["field"][6:7, 10:20] = np.full((1, 10), 5.0)
        file.variables["field"].setncattr("note3", np.arange(3))
        if package is netCDF4:
            file.renameVariable("names", "people")
            file.renameGroup("run3", "third")
            file.renameDimension("time", "step")
            file.variables["field"].renameAttribute("note5", "fifth")
            file.variables["field"].delncattr("note7")


def show(group):
    print(group.name, {name: len(size) for name, size in group.dimensions.items()})
    for name, variable in group.variables.items():
        print(name, variable.dimensions, variable.chunking(), np.asarray(variable[:]).tolist())
        print([(key, np.asarray(variable.getncattr(key)).tolist()) for key in variable.ncattrs()])
    for child in group.groups.values():
        show(child)


for path, writer in PACKAGES.items():
    if sys.argv[1] == "write":
        write(writer, path)
        continue
    for reader in PACKAGES.values():
        with reader.Dataset(path, "r") as opened:
            show(opened)
