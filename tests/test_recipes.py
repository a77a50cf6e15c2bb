"""The manual's recipes for other programs, each with the real tool."""

import os
import shutil
import subprocess
import sys
import zipapp
import zipfile
from pathlib import Path

import platformdirs
import pytest

from lookup import ENGINE
from tests.doc_examples import RECIPES, example_package, named_files, write_files
from tests.helpers import ROOT, run_python

pytestmark = pytest.mark.once

APP = (ROOT / "tests" / "app.py").read_text()
USE_CEELO = "import ceelo; print(ceelo.game().describe(456))"


def test_a_zipapp(installation, tmp_path):
    shutil.copytree(Path(platformdirs.__file__).parent, installation.root / "platformdirs")
    (installation.root / "__main__.py").write_text(APP)
    zipapp.create_archive(installation.root, tmp_path / "app.pyz")
    for path in ("app.pyz", os.path.join(".", "app.pyz"), tmp_path / "app.pyz"):
        assert run_python("-S", path, cwd=tmp_path) == (0, "python\n", "")
    (installation.data / "421.tbl").unlink()
    zipapp.create_archive(installation.root, tmp_path / "app.pyz")
    assert "421.tbl is missing" in run_python("-S", "app.pyz", cwd=tmp_path).err


def test_the_app_itself():
    assert run_python("-c", APP) == (0, f"{ENGINE}\n", "")


def test_the_package_from_a_checkout_with_no_table(tmp_path):
    def tested():
        return run_python("-m", "pytest", "-p", "no:cacheprovider", checkout, cwd=tmp_path)

    write_files(example_package("setuptools"), checkout := tmp_path / "checkout")
    assert "ceelo.tbl is missing" in tested().out
    command = "-m", "tablegen", "build", "ceelo/rules.py", "--out", "ceelo"
    assert run_python(*command, cwd=checkout).status == 0
    assert tested().status == 0
    rules = checkout / "ceelo" / "rules.py"
    rules.write_text(rules.read_text().replace("(3, high)", "(3, -high)"))
    assert "built from other rules" in tested().out


@pytest.mark.parametrize("backend", ["setuptools", "hatchling"])
def test_its_build_ships_a_table_that_git_ignores(backend, tmp_path):
    pytest.importorskip(backend)
    write_files(example_package(backend), checkout := tmp_path / "checkout")
    module = {"setuptools": "setuptools.build_meta", "hatchling": "hatchling.build"}[backend]
    built = run_python("-c", f"import {module} as b; b.build_wheel('..')", cwd=checkout)
    assert built.status == 0, built.err
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert "ceelo/ceelo.tbl" in archive.namelist()
    code = f"import sys; sys.path.insert(0, {str(wheel)!r}); {USE_CEELO}"
    assert run_python("-c", code, cwd=tmp_path) == (0, "654: 4-5-6\n", "")


def test_numba(tmp_path):
    pytest.importorskip("numba")
    write_files(named_files(RECIPES, "Numba"), tmp_path)
    assert run_python(tmp_path / "count.py") == (0, "0.5\n", "")


@pytest.mark.skipif(not shutil.which("cc"), reason="it needs a C compiler")
def test_c_and_cython(tmp_path):
    pytest.importorskip("Cython")

    def run(*command):
        path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
        return subprocess.run(command, cwd=tmp_path, env=os.environ | path, capture_output=True)

    write_files(named_files(RECIPES, "C and Cython"), tmp_path)
    assert (built := run("sh", "-e", "build.sh")).returncode == 0, built.stderr
    assert run("./main", "As Ks Qs Js 10s").stdout == b"7462 straight flush\n"
    assert run("./main", "As As Qs Js 10s").returncode == 1
    code = "import numpy, ranking; print(ranking.best(numpy.array({}, numpy.uint8)))"
    rows = [[0, 1, 2, 3, 4], [51, 47, 43, 39, 35]]
    assert run_python("-c", code.format(rows), cwd=tmp_path).out == "7462\n"
    assert "row 2 is not" in run_python("-c", code.format([*rows, [0] * 5]), cwd=tmp_path).err
