"""Tells PyInstaller of the tables, and of the modules that are imported only by name."""

import os

from PyInstaller.utils.hooks import collect_submodules, copy_metadata

from lookup._tables.shipped import SUFFIX, shipped_folder

# The metadata is how Numba finds its extension, in an app that uses it.
datas = [(os.path.join(shipped_folder(), f"*{SUFFIX}"), "lookup/data"), *copy_metadata("handrank")]
hiddenimports = collect_submodules("lookup", lambda name: "hook-" not in name)
excludedimports = ["llvmlite", "numba"]
