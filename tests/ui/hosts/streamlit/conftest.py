import pytest

from occamlab.ui.hosts.streamlit import dispatch


@pytest.fixture(autouse=True)
def an_empty_server(monkeypatch):
    """These servers run in the tests' own process, whose memory is that of every test before."""
    monkeypatch.setattr(dispatch, "used_memory", lambda *_, but: 0)
