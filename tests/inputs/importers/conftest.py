import pytest


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def export(tmp_path):
    return tmp_path / "export"
