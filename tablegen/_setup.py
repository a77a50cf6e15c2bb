"""The setuptools steps that compile the C extension, and bring `data/` up to date.

setuptools calls `ext-modules` in pyproject.toml experimental, so these commands declare it.
They find the subpackages too, since pyproject.toml cannot both search and add `lookup.data`.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import cast

from setuptools import Command, Extension, find_packages
from setuptools.command.bdist_wheel import bdist_wheel
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.command.egg_info import egg_info

ENGINE = "lookup._engine._native"
# Some Pythons build with -O2, which leaves the kernels' loops rolled. A fused multiply-add would
# change the last digit of a weighted equity, on the processors that have one.
# A thread may have a stack of only 128 KB, and the deepest calls nest two large frames.
GNU_FLAGS = ["-O3", "-ffp-contract=off", "-Wframe-larger-than=16384"]
MSVC_FLAGS = ["/O2", "/fp:precise"]
# GCC cannot align Windows' stack for AVX, and yet assumes that it has. Clang refuses this flag.
UNALIGNED_MOVES = "-Wa,-muse-unaligned-vector-move"


def flags_for(kind: str, command: str) -> list[str]:
    """`kind` is setuptools' name for the compiler. Some toolchains install Clang as `gcc`."""
    if kind == "mingw32" and shutil.which(command):
        version = subprocess.run([command, "--version"], capture_output=True).stdout
        return GNU_FLAGS if b"clang" in version else [*GNU_FLAGS, UNALIGNED_MOVES]
    return MSVC_FLAGS if kind == "msvc" else GNU_FLAGS


class Declaring(Command):
    """Adds the subpackages and the extension to what pyproject.toml declares."""

    def initialize_options(self) -> None:
        subpackages = find_packages(include=["lookup.*", "tablegen.*"])
        declared = self.distribution.packages or []
        self.distribution.packages = sorted({*declared, *subpackages})

        files = sorted(path.as_posix() for path in Path("lookup/_engine/c").glob("*/*.[ch]"))
        sources, headers = ([name for name in files if name.endswith(end)] for end in "ch")
        # With no compiler, the Python engine stands in; but never in a wheel built for others.
        optional = not os.environ.get("CIBUILDWHEEL")
        extension = Extension(ENGINE, sources, depends=headers, optional=optional)
        self.distribution.ext_modules = self.distribution.ext_modules or [extension]
        super().initialize_options()


class EggInfo(Declaring, egg_info):
    """An sdist and an editable install start here."""

    def find_sources(self) -> None:
        """setuptools would put a few of the tests in an sdist, where they could not run."""
        super().find_sources()
        self.filelist.prune("tests")


class Wheel(Declaring, bdist_wheel):
    def run(self) -> None:
        """Build in an empty folder, since setuptools ships whatever it finds in `build/`."""
        with tempfile.TemporaryDirectory() as folder:
            self.reinitialize_command("build", reinit_subcommands=True, build_base=folder)
            self.bdist_dir = os.path.join(folder, "wheel")
            super().run()


class BuildExtension(build_ext):
    def build_extension(self, ext: Extension) -> None:
        command, *_ = getattr(self.compiler, "compiler_so", [""])
        ext.extra_compile_args = flags_for(self.compiler.compiler_type, command)
        # Symbols are five sixths of the file. An editable install keeps them, for profilers.
        if self.compiler.compiler_type != "msvc" and not (self.editable_mode or self.debug):
            ext.extra_compile_args = [*ext.extra_compile_args, "-g0"]
            ext.extra_link_args = ["-Wl,-x" if sys.platform == "darwin" else "-s"]
        super().build_extension(ext)


# setuptools loads this file alone, so the generator runs in a process of its own. That takes the
# engine that has just been compiled, if there is one that runs here.
REFRESH = """
import contextlib, importlib.util, sys
sys.path.insert(0, ".")
with contextlib.suppress(ImportError):
    spec = importlib.util.spec_from_file_location("lookup._engine._native", sys.argv[1])
    sys.modules[spec.name] = importlib.util.module_from_spec(spec)
from lookup import TableError
from tablegen._building import refresh
try:
    refresh("data")
except TableError as error:
    sys.exit(str(error))
"""


class BuildWithTables(build_py):
    def run(self) -> None:
        self.run_command("build_ext")
        engine = cast(build_ext, self.get_finalized_command("build_ext")).get_ext_fullpath(ENGINE)
        command = [sys.executable, "-B", "-c", REFRESH, os.path.abspath(engine)]
        if subprocess.run(command, cwd=Path(__file__).resolve().parents[1], check=False).returncode:
            # An editable install swallows every other exception.
            raise SystemExit("error: the tables in data/ could not be brought up to date")
        super().run()
