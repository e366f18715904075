import pytest

from staging.reading import Reading


@pytest.fixture
def read(tmp_path):
    """read(**settings) counts the inputs into the test's own database. A second call refreshes it."""
    return lambda **settings: Reading(tmp_path / "out", **settings)
