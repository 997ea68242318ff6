import os
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, settings

from game.files.languages import ENGLISH, use_language

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
# The tests read English, whatever the language of the machine or of its player.
os.environ["LANGUAGE"] = "en"
_NO_SETTINGS = TemporaryDirectory()
os.environ["XDG_CONFIG_HOME"] = _NO_SETTINGS.name

# STEADFAST_FULL=1 runs each long check at its full count.
FULL = bool(os.environ.get("STEADFAST_FULL"))

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=300 if FULL else 30,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def back_to_english():
    yield
    use_language(ENGLISH)
