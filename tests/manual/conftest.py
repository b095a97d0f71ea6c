import pytest

pytest.register_assert_rewrite("pages", "program")


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    from inputs import furnish

    furnish(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    return tmp_path
