import asyncio
import os
import signal
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.support import programs

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")

VM = Path(__file__).with_name("vm")  # These are run by name, on a host that they check themselves.


def pytest_configure():
    """A run that a shell puts in the background would ignore the tests' own Ctrl-C."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.needs(programs.CHROMIUM))


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """This comes before the test's fixtures, so they have its PATH too."""
    needs = tuple(need for mark in item.iter_markers("needs") for need in mark.args)
    if absent := [need for need in needs if not programs.find(need)]:
        pytest.skip(f"needs {', '.join(absent)}")
    if os.name == "posix" and VM not in item.path.parents:
        os.environ["PATH"] = programs.path_with(needs, item.config._tmp_path_factory.getbasetemp())


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(call):
    report = yield
    if report.skipped and os.environ.get("OBOLOS_NO_SKIPS"):  # CI installs everything.
        report.outcome = "failed"
    if call.excinfo and call.excinfo.errisinstance(FileNotFoundError):
        hint = 'A test has a system program on its PATH only with @pytest.mark.needs("its-name").'
        report.sections.append(("If a program was not found", hint))
    return report


@pytest.fixture(autouse=True)
def _close_tables():
    yield
    if usual := sys.modules.get("tests.support.usual"):
        usual.opened.close()


@pytest.fixture(scope="session")
def _chromium():
    """The browser, and the event loop that Playwright leaves running on this thread."""
    from tests.support.browsing import chromium

    with chromium() as browser:
        yield browser, (loop := asyncio.get_running_loop())
        asyncio._set_running_loop(loop)


@pytest.fixture
def browser(_chromium):
    """One for all tests. Between them its loop is put aside, so that `asyncio.run` can be used."""
    browser, loop = _chromium
    asyncio._set_running_loop(loop)
    yield browser
    for context in browser.contexts:
        context.close()
    asyncio._set_running_loop(None)
