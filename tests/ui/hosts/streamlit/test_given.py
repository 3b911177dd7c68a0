import pytest
from starlette.applications import Starlette
from starlette.routing import Route
from starlette.testclient import TestClient

from occamlab.pages import COURSE
from occamlab.ui.hosts.streamlit import given

TOUR = 'version = 2\n[[step]]\ntext = "{}"\nnotes = "Hush"\n'


@pytest.fixture
def client(monkeypatch, tmp_path):
    (tmp_path / "week 2.toml").write_text(TOUR.format("First"))
    monkeypatch.setenv(given.TOURS_VARIABLE, str(tmp_path / "week 2.toml"))
    tours = given.GivenTours(COURSE)
    routes = [Route("/tours", tours.take, methods=["POST"]), Route("/tours/{name}.toml", tours.serve)]
    return TestClient(Starlette(routes=routes))


def send(client, secret, text):
    return client.post("/tours", content=TOUR.format(text), headers={"X-Secret": secret})


def test_a_file_is_served_as_it_now_is_without_its_notes(client, tmp_path):
    assert "First" in client.get("/tours/week-2.toml").text
    (tmp_path / "week 2.toml").write_text(TOUR.format("Mended"))
    text = client.get("/tours/week-2.toml").text
    assert "Mended" in text and "Hush" not in text
    assert client.get("/tours/week-3.toml").status_code == 404


def test_only_its_sender_replaces_a_tour_and_a_full_server_loses_none(client, monkeypatch):
    monkeypatch.setattr(given, "MOST_SENT", 2)
    name = send(client, "mine", "First").text
    assert send(client, "theirs", "Other").text != name
    assert send(client, "third", "Other").status_code == 507
    assert send(client, "mine", "Mended").text == name
    assert send(client, "mine", "x" * 300_000).status_code == 413
    text = client.get(f"/tours/{name}.toml").text
    assert "Mended" in text and "Hush" not in text
