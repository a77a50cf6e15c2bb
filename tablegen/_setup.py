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

from setuptools import Command, Extension, find_packages
from setuptools.command.bdist_wheel import bdist_wheel
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.command.egg_info import egg_info

ENGINE = "lookup._engine._native"
# Some Pythons build with -O2, which leaves the kernels' loops rolled. A fused multiply-add would
# change the last digit of a weighted equity, on the processors that have one.
# Frames are kept small, since a thread may have a stack of only 128 KB, and the deepest calls
# nest two large frames.
GNU_FLAGS = ["-O3", "-ffp-contract=off", "-Wframe-larger-than=16384"]
MSVC_FLAGS = ["/O2", "/fp:precise"]
# GCC cannot align Windows' stack for AVX, and yet assumes that it has. Clang refuses this flag.
UNALIGNED_MOVES = "-Wa,-muse-unaligned-vector-move"


def flags_for(kind: str, command: str) -> list[str]:
    """Return the flags for the compiler that setuptools calls `kind`, and runs as `command`."""
    if kind == "msvc":
        return MSVC_FLAGS
    if kind == "mingw32" and shutil.which(command) and not _is_clang(command):
        return [*GNU_FLAGS, UNALIGNED_MOVES]
    return GNU_FLAGS


def _is_clang(command: str) -> bool:
    """Ask the compiler itself, since some toolchains install Clang under the name `gcc`."""
    version = subprocess.run([command, "--version"], capture_output=True).stdout
    return b"clang" in version


def _engine_files(pattern: str) -> list[str]:
    return sorted(path.as_posix() for path in Path("lookup/_engine/c").glob(pattern))


def _engine_extension() -> Extension:
    # With no compiler, the Python engine stands in; but never in a wheel built for others.
    is_optional = not os.environ.get("CIBUILDWHEEL")
    sources = _engine_files("*/*.c")
    headers = _engine_files("*/*.h")
    return Extension(ENGINE, sources, depends=headers, optional=is_optional)


class Declaring(Command):
    """Adds the subpackages and the extension to what pyproject.toml declares."""

    def initialize_options(self) -> None:
        subpackages = find_packages(include=["lookup.*", "tablegen.*"])
        declared = self.distribution.packages or []
        self.distribution.packages = sorted({*declared, *subpackages})

        if not self.distribution.ext_modules:
            self.distribution.ext_modules = [_engine_extension()]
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
    """Compiles the engine with the flags that suit the compiler."""

    def build_extension(self, ext: Extension) -> None:
        command, *_ = getattr(self.compiler, "compiler_so", [""])
        ext.extra_compile_args = flags_for(self.compiler.compiler_type, command)
        # Symbols are five sixths of the file. An editable install keeps them, for profilers.
        keeps_symbols = self.editable_mode or self.debug
        if self.compiler.compiler_type != "msvc" and not keeps_symbols:
            ext.extra_compile_args = [*ext.extra_compile_args, "-g0"]
            ext.extra_link_args = ["-Wl,-x" if sys.platform == "darwin" else "-s"]
        super().build_extension(ext)


# setuptools loads this file alone, so the generator runs in a process of its own.
REFRESH = """
import sys
sys.path.insert(0, ".")
from lookup import TableError
from tablegen._building import refresh
try:
    refresh("data")
except TableError as error:
    sys.exit(str(error))
"""


class BuildWithTables(build_py):
    """Rebuilds any missing or stale table before the package's files are copied."""

    def run(self) -> None:
        project_root = Path(__file__).resolve().parents[1]
        command = [sys.executable, "-B", "-c", REFRESH]
        refreshed = subprocess.run(command, cwd=project_root, check=False)
        if refreshed.returncode != 0:
            # An editable install swallows every other exception.
            raise SystemExit("error: the tables in data/ could not be brought up to date")
        super().run()
