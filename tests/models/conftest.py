import pytest

from tests.models.mock_providers import MockAnthropic, MockLocal, MockOpenAI


@pytest.fixture
def anthropic():
    with MockAnthropic() as provider:
        yield provider


@pytest.fixture
def openai():
    with MockOpenAI() as provider:
        yield provider


@pytest.fixture
def local():
    with MockLocal() as provider:
        yield provider


@pytest.fixture(params=["anthropic", "openai"])
def paid(request):
    return request.getfixturevalue(request.param)
