import adbutils
import pytest

from sayso.demo import AdbServer, DemoPhone
from tests.demo.user import User


@pytest.fixture
def serve():
    """Serves phones until the test ends, and gives an adbutils client for them."""
    servers = []

    def start(*phones):
        servers.append(AdbServer(*phones).start())
        return adbutils.AdbClient(servers[-1].host, servers[-1].port, socket_timeout=10)

    yield start
    for server in servers:
        server.close()


@pytest.fixture
def boot(serve):
    def start(**options):
        phone = DemoPhone(**{"permission_dialog": "never", "load_seconds": 0, **options})
        return User(phone, serve(phone).device(transport_id=1))

    return start


@pytest.fixture
def user(boot):
    return boot()
