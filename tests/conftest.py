import io
import os
import shutil
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import lookup
import tablegen
from lookup import _cli
from lookup._tables.shipped import shipped_folder
from tablegen import _cli as tablegen_cli
from tests.helpers import Run, run_python

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=200,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("brief", settings.get_profile("seeded"), max_examples=20)
settings.load_profile("seeded")


def pytest_report_header():
    return f"handrank: {lookup.ENGINE} engine, from {Path(lookup.__file__).parent}"


def pytest_addoption(parser):
    meaning = "run only the tests that the last run skipped, as for want of the extra `peers`"
    parser.addoption("--skipped-before", action="store_true", help=meaning)


def pytest_terminal_summary(terminalreporter, config):
    skipped = [report.nodeid for report in terminalreporter.stats.get("skipped", [])]
    if hasattr(config, "cache"):
        config.cache.set("handrank/skipped", skipped)


def pytest_collection_modifyitems(config, items):
    if config.getoption("skipped_before"):
        skipped = set(config.cache.get("handrank/skipped", []))  # tests, or whole files
        items[:] = [item for item in items if skipped & {item.nodeid, item.nodeid.split("::")[0]}]


@pytest.fixture(autouse=True)
def user_folder(tmp_path, monkeypatch):
    """No test sees the real user's tables."""
    monkeypatch.setenv("HANDRANK_TABLES", str(tmp_path / "user"))
    return tmp_path / "user"


@pytest.fixture
def corpus():
    if not os.environ.get("HANDRANK_CORPUS"):
        pytest.skip("HANDRANK_CORPUS is not set to the folder of public test files")
    return Path(os.environ["HANDRANK_CORPUS"])


def _command(main, capsys, monkeypatch):
    def run(*arguments, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return Run(status, *capsys.readouterr())

    return run


@pytest.fixture
def handrank(capsys, monkeypatch):
    return _command(_cli.main, capsys, monkeypatch)


@pytest.fixture
def generate(capsys, monkeypatch):
    return _command(tablegen_cli.main, capsys, monkeypatch)


class Installation:
    """A private copy of the product, laid out as a wheel installs it, that a test may damage."""

    def __init__(self, root):
        self.root = root
        self.data = root / "lookup" / "data"
        for package in (lookup, tablegen):
            shutil.copytree(Path(package.__file__).parent, root / package.__name__)
        shutil.copytree(shipped_folder(), self.data, dirs_exist_ok=True)

    def python(self, *arguments):
        return run_python(*arguments, cwd=self.root)


@pytest.fixture
def installation(tmp_path):
    return Installation(tmp_path / "site")
