import gc
import ipaddress
import random
import socket
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings
from sqlalchemy import Engine, event

from tests.scramble import scramble_phrases

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
gc.set_threshold(20_000)


class SharedStatements(dict):
    """Each test has a new database, for which SQLAlchemy would compile the same statements again."""

    def get(self, key):
        dialect, *rest = key
        return super().get((dialect.name, *rest))

    def __setitem__(self, key, compiled):
        dialect, *rest = key
        super().__setitem__((dialect.name, *rest), compiled)


_STATEMENTS = SharedStatements()


@event.listens_for(Engine, "engine_connect")
def share_statements(connection):
    connection.execution_options(compiled_cache=_STATEMENTS)


def pytest_addoption(parser):
    parser.addoption("--scramble", action="store_true", help="garble the bot's words, and keep its facts")


def pytest_configure(config):
    config.addinivalue_line("markers", "wording: the words are the test's subject, so --scramble skips it")
    if config.getoption("--scramble"):
        scramble_phrases(patch := pytest.MonkeyPatch())
        config.add_cleanup(patch.undo)


def pytest_runtest_setup(item):
    if item.config.getoption("--scramble") and item.get_closest_marker("wording"):
        pytest.skip("its subject is the wording")


@pytest.fixture(autouse=True, scope="module")
def short_collections():
    """A pass over all that earlier tests keep would stop the stand-ins' event loop for up to a second."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def same_luck_each_run(request):
    """Games without a seed each have their own key, but a test gets the same keys every time."""
    keys = SimpleNamespace(token_bytes=random.Random(request.node.nodeid).randbytes)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("bot.tables.unit_of_work.secrets", keys)
        yield


@pytest.fixture(autouse=True, scope="session")
def loopback_only():
    """No test may reach a real chat platform."""
    resolve, connect = socket.getaddrinfo, socket.socket.connect

    def check(host):
        host = host.decode() if isinstance(host, bytes) else host
        try:
            allowed = host in (None, "localhost") or ipaddress.ip_address(host).is_loopback
        except ValueError:
            allowed = False
        if not allowed:
            raise OSError(f"tests may only use loopback, not {host}")

    def guarded_resolve(host, *args, **kwargs):
        check(host)
        return resolve(host, *args, **kwargs)

    def guarded_connect(self, address):
        if self.family in (socket.AF_INET, socket.AF_INET6):
            check(address[0])
        return connect(self, address)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(socket, "getaddrinfo", guarded_resolve)
        patch.setattr(socket.socket, "connect", guarded_connect)
        yield
