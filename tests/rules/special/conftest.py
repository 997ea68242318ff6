import pytest

from tests.support.special_rules.samples import samples_registered


@pytest.fixture
def samples():
    with samples_registered():
        yield
