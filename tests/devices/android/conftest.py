from contextlib import ExitStack

import pytest

from tests.devices.android.rig import Rig


@pytest.fixture
def boot():
    with ExitStack() as rigs:
        yield lambda *arguments, **options: rigs.enter_context(Rig(*arguments, **options))


@pytest.fixture(params=["fast", "stock"])
def either(request, boot):
    return boot(request.param)


@pytest.fixture
def fast(boot):
    return boot("fast")


@pytest.fixture
def stock(boot):
    return boot("stock")
