"""The manual's recipes for a package ship only the tables of today's rules."""

import subprocess
import sys
import zipfile

import pytest

from tests.doc_examples import example_package, write_files

BACKENDS = {"setuptools": "setuptools.build_meta", "hatchling": "hatchling.build"}


def tables_in_wheel(folder, backend):
    code = f"import {BACKENDS[backend]} as backend; backend.build_wheel('dist')"
    subprocess.run([sys.executable, "-B", "-c", code], cwd=folder, check=True, capture_output=True)
    (wheel,) = folder.glob("dist/*.whl")
    with zipfile.ZipFile(wheel) as archive:
        return [name for name in archive.namelist() if name.endswith(".tbl")]


@pytest.mark.once
@pytest.mark.parametrize("ignored", ["*.tbl\n", ""])
@pytest.mark.parametrize("backend", BACKENDS)
def test_a_renamed_game_leaves_no_table_behind(backend, ignored, tmp_path):
    pytest.importorskip(backend)
    write_files(example_package(backend) | {".gitignore": ignored}, tmp_path)
    assert tables_in_wheel(tmp_path, backend) == ["ceelo/ceelo.tbl"]

    rules = tmp_path / "ceelo" / "rules.py"
    rules.write_text(rules.read_text().replace('"ceelo"', '"see-low"'))
    assert tables_in_wheel(tmp_path, backend) == ["ceelo/see-low.tbl"]
    assert (tmp_path / "ceelo" / "ceelo.tbl").exists()
