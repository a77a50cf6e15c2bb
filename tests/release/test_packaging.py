"""A wheel holds the source's files and no others."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import zipfile

import pytest

from tests.helpers import ROOT

pytestmark = pytest.mark.once

BUILD_A_WHEEL = "from setuptools import build_meta; build_meta.build_wheel('dist')"
PLATFORM = sysconfig.get_platform()
BUILT = f"build/lib.{PLATFORM}-{sys.implementation.cache_tag}"
LEFT_BY_EARLIER_BUILDS = [
    f"{BUILT}/lookup/__init__.py",
    f"{BUILT}/lookup/_errors/__init__.py",
    f"{BUILT}/lookup/gone.py",
    f"{BUILT}/lookup/data/gone.tbl",
    f"{BUILT}/lookup/data/holdem.tbl",
    f"{BUILT}/lookup/_engine/_native{sysconfig.get_config_var('EXT_SUFFIX')}",
    f"{BUILT}/gone/__init__.py",
    f"build/bdist.{PLATFORM}/wheel/lookup/interrupted.py",
]


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def files_to_ship(project):
    """The content of each, by its name in a wheel."""
    shipped = {}
    for pattern in ("lookup/**/*.py", "tablegen/**/*.py", "*/py.typed"):
        for path in project.glob(pattern):
            shipped[path.relative_to(project).as_posix()] = path.read_bytes()
    for pattern in ("data/*.tbl", "data/examples/*"):
        for path in project.glob(pattern):
            shipped[f"lookup/{path.relative_to(project).as_posix()}"] = path.read_bytes()
    return shipped


@pytest.mark.skipif(os.name == "nt", reason="CC cannot turn Microsoft's compiler off")
def test_a_wheel_has_new_subpackages_and_nothing_from_earlier_builds(tmp_path):
    for folder in ("lookup", "tablegen", "data"):
        compiled = shutil.ignore_patterns("__pycache__", "*.so")
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=compiled)
    for file in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / file, tmp_path)
    write(tmp_path / "lookup/poker/_added/__init__.py", b"")
    for name in LEFT_BY_EARLIER_BUILDS:
        write(tmp_path / name, b"stale")
        # setuptools trusts a built file that is newer than its source.
        os.utime(tmp_path / name, (2**31 - 1, 2**31 - 1))

    # With no compiler the build is quick, and any extension in the wheel is a stale one.
    environment = os.environ | {"CC": "false", "CIBUILDWHEEL": ""}
    subprocess.run([sys.executable, "-c", BUILD_A_WHEEL], cwd=tmp_path, env=environment, check=True)

    (path,) = tmp_path.glob("dist/*.whl")
    with zipfile.ZipFile(path) as wheel:
        found = {name: wheel.read(name) for name in wheel.namelist() if ".dist-info/" not in name}
    expected = files_to_ship(tmp_path)
    assert sorted(found) == sorted(expected)
    assert [name for name in found if found[name] != expected[name]] == []


def test_every_path_that_a_workflow_watches_exists():
    workflow = (ROOT / ".github/workflows/wheels.yml").read_text()
    (watched,) = re.findall(r"(?m)^ *paths: (.*)$", workflow)
    assert [pattern for pattern in json.loads(watched) if not any(ROOT.glob(pattern))] == []
