from contextlib import closing

import pytest

from tests.support.network import Club


@pytest.fixture
def club(tmp_path):
    with closing(Club(tmp_path / "server")) as club:
        yield club
