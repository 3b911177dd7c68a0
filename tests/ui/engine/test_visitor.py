import gc
import weakref

import pytest

from occamlab.pages import COURSE
from occamlab.ui.engine.services import reply
from occamlab.ui.engine.visitor import Visitor
from occamlab.ui.lab.queries import write_link
from occamlab.ui.tables.reader import read
from occamlab.ui.tables.upload import Upload
from tests.strategies import VIEWS

ROWS = "x,label,y\n" + "\n".join(f"{i / 7},{'yes' if i % 3 else 'no'},{i * i % 11 / 20}" for i in range(30))
UPLOADS = {
    f"{page}-{view_id}": (page, view_id, control)
    for page, view_id in VIEWS
    for view in COURSE.load(page).views
    for control in view.controls
    if view.id == view_id and isinstance(control, Upload)
}


@pytest.mark.parametrize(("page", "view", "upload"), UPLOADS.values(), ids=UPLOADS)
def test_nothing_holds_a_table_once_its_visitor_has_gone(page, view, upload):
    visitor = Visitor()
    visitor.keep(upload.name, read(ROWS.encode(), "own.csv"))
    table = weakref.ref(visitor.tables[upload.name])
    link = write_link(page, {"view": view, **dict(upload.selects)})
    for request in ({}, {"base_effort": 0, "frames": 0}, {"go": "confusion"}):
        assert "refusal" not in reply(COURSE, {"base": link, **request}, visitor)
    del visitor
    gc.collect()
    assert table() is None


def test_a_fault_of_ours_still_gets_a_reply(monkeypatch):
    monkeypatch.setattr("occamlab.ui.engine.requests.parts_of", None)
    answered = reply(COURSE, {"base": "fit?lang=zh", "base_effort": 0, "changes": {"n": 5}}, Visitor())
    assert "程序出错" in answered["patch"]["problems"]
