import pytest

from staging.reading import Reading


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    """read(**settings) builds the input models. Runs share a folder, so each result lasts until the next."""
    folder = tmp_path_factory.mktemp("inputs")
    return lambda **settings: Reading(folder, **settings)
