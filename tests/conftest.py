import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from vetra.cli.main import vetra as command_line
from vetra.workflows.project import Project
from vetra_ui.system_libraries import missing_packages

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("PYTEST_QT_API", "pyside6")

MISSING_FOR_QT = missing_packages()
pytest_plugins = [] if MISSING_FOR_QT else ["pytestqt.plugin"]
collect_ignore = ["ui"] if MISSING_FOR_QT else []


def pytest_terminal_summary(terminalreporter):
    if MISSING_FOR_QT:
        remedy = f"sudo apt install {' '.join(MISSING_FOR_QT)}"
        terminalreporter.write_line(f"The window's tests were left out. For them: {remedy}", yellow=True)


settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def shared_data():
    if not SHARED_DATA.is_dir():
        pytest.skip("the public test data is not in ../shared/data")
    return SHARED_DATA


@pytest.fixture
def project(tmp_path):
    with Project.create(tmp_path / "test.vetra", author="tester") as created:
        yield created


@pytest.fixture
def vetra():
    """Runs a command in this process; unless told otherwise, it must succeed."""

    def run(*arguments, status=0):
        result = CliRunner().invoke(command_line, [str(each) for each in arguments], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run
