"""A visitor's own tables and typed cells, from the file chooser to the chart."""

import csv
import io
import time
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.driving import ROOT, serve
from tests.ui.files.test_reader import workbook

expect.set_options(timeout=60_000)

# The best line is y = 0.5 + 1.4 x, whose residuals are 0.1, -0.3, 0.3 and -0.1.
FOUR, FOUR_MSE = "x,y\n1,2\n2,3\n3,5\n4,6\n", 0.05
LINE = "fit?degree=1&lang=en"
ROW_HEIGHT = 32
AWKWARD = ["a<b", "$5 or $6", "*", "=A1", "</script>", '"it\'s"', "![i](/fetched)", "<img src=/fetched>"]


def sidebar(tab):
    return tab.page.locator("[data-testid=stSidebar]")


def dialog(tab):
    return tab.page.locator("[data-testid=stDialog]")


def press(tab, key):
    tab.page.locator(f".st-key-{key} button").first.click()


def upload(tab, content, name="data.csv"):
    with tab.page.expect_file_chooser() as chooser:
        sidebar(tab).locator("[data-testid=stFileUploaderDropzone]").click()
    data = content.encode() if isinstance(content, str) else content
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def uploaded(tab, content, name="data.csv"):
    upload(tab, content, name)
    expect(sidebar(tab).locator("figcaption b")).to_have_text(name)
    # Until the run ends, the widgets below the table are still moving.
    expect(tab.page.locator("[data-testid=stApp]")).to_have_attribute("data-test-script-state", "notRunning")
    return tab.shows("=own")


def reads(tab, name, value):
    tab.page.wait_for_function(
        "([readout, value]) => Math.abs(document.querySelector(readout)?.dataset.value - value) < 1e-9",
        arg=[f"[data-readout={name}]", value],
    )
    assert tab.settle().readout(name) == pytest.approx(value)


def choose(tab, within, label, option):
    within.get_by_role("combobox", name=label).click()
    tab.page.get_by_role("option", name=option).click()


def open_sheet(tab, key):
    press(tab, key)
    expect(dialog(tab).locator("canvas").first).to_be_visible()


def paste(tab, text):
    dialog(tab).locator("textarea").fill(text)


def type_cell(tab, row, column, text):
    """Leaves the cell open, as a hand that goes straight to the button does."""
    sheet = dialog(tab).locator(".dvn-scroller")
    sheet.click(position={"x": 100, "y": ROW_HEIGHT * (row + 0.6)})
    for _ in range(column - 1):
        tab.page.keyboard.press("ArrowRight", delay=60)
    expect(dialog(tab).locator(f"#glide-cell-{column + 1}-{row - 1}")).to_have_attribute(
        "aria-selected", "true"
    )
    tab.page.keyboard.press("Enter")
    tab.page.locator(".gdg-input").fill(text)


def accept(tab):
    press(tab, "dialog-accept")
    expect(dialog(tab)).to_have_count(0)


def as_csv(rows):
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue()


def test_a_newcomer_uploads_a_spreadsheet_and_drags_it_into_overfitting(tab):
    x = np.linspace(0, 6, 24)
    y = np.sin(x) + np.random.default_rng(0).normal(0, 0.2, len(x))
    rows = [["实验记录"], ["时间", "高度"], *zip(x.tolist(), y.tolist(), strict=True), [7, "缺失"]]
    uploaded(tab.open("fit?lang=zh"), workbook(记录=rows), "记录.XLSX")
    reads(tab, "train_mse", np.mean((np.polyval(np.polyfit(x, y, 3), x) - y) ** 2))
    expect(tab.page.locator(".occam")).to_contain_text("第 27 行的“高度”是“缺失”")
    expect(sidebar(tab)).to_contain_text("链接里不含这张表")
    assert set(parse_qs(urlsplit(tab.page.url).query)) == {"lang", "dataset"}

    tab.drag(tab.control("degree"), 500)
    expect(tab.page.locator(".occam .verdict")).to_contain_text("过拟合")


def test_pasted_cells_are_fitted(tab):
    open_sheet(tab.open(LINE), "own-paste")
    paste(tab, FOUR.replace(",", "\t"))
    accept(tab)
    reads(tab, "train_mse", FOUR_MSE)


def test_an_edit_keeps_the_chosen_columns_and_can_be_saved(tab):
    uploaded(tab.open(LINE), "x;y;z\n1;2;0,5\n2;3;0\n3;5;9\n4;60;1\n")
    choose(tab, sidebar(tab), "Column for y", "y")
    tab.shows("y_column=2")
    open_sheet(tab, "own-edit")
    type_cell(tab, 5, 2, "6")
    accept(tab)
    reads(tab, "train_mse", FOUR_MSE)

    with tab.page.expect_download() as download:
        press(tab, "own-download")
    saved = Path(download.value.path()).read_text(encoding="utf-8-sig")
    assert saved.split() == ["x,y,z", "1,2,0.5", "2,3,0", "3,5,9", "4,6,1"]


def test_an_ambiguous_workbook_asks_for_its_sheet_and_can_be_read_again(tab):
    first, second = [["x", "y"], [1, 1], [2, 4], [3, 9]], list(csv.reader(FOUR.split()))
    upload(tab.open(LINE), workbook(first=first, second=second), "two.xlsx")
    expect(sidebar(tab)).to_contain_text("Several sheets hold data")
    choose(tab, sidebar(tab), "Sheet", "second")
    reads(tab, "train_mse", FOUR_MSE)

    open_sheet(tab, "own-edit")
    choose(tab, dialog(tab), "Sheet", "first")
    expect(dialog(tab)).to_contain_text("Rows: 3")
    accept(tab)
    reads(tab, "rows", 3)


def test_a_bad_file_names_its_cause_and_leaves_the_earlier_table(tab):
    uploaded(tab.open(LINE), FOUR)
    for content, cause in [
        (b"%PDF-1.7", "not a table"),
        ("name,y\na,1\nb,2\n", "Two columns of numbers"),
        (b"1,2\n" * 7_000_000, "25 MB"),
    ]:
        upload(tab, content, "bad.csv")
        expect(sidebar(tab).locator("[role=alert]:visible", has_text=cause)).to_be_visible()
        tab.type("degree", 0).type("degree", 1)
        reads(tab, "train_mse", FOUR_MSE)


def test_the_table_follows_to_the_next_lab_until_it_is_forgotten(tab):
    uploaded(tab.open(LINE), FOUR)
    sidebar(tab).locator("[data-lab=risk]").click()
    tab.shows("risk?")
    expect(sidebar(tab).locator("figcaption b")).to_have_text("data.csv")
    reads(tab.go("risk?dataset=own&loss=squared&degree=1"), "empirical_risk", FOUR_MSE)

    press(tab, "own-forget")
    expect(sidebar(tab).locator("figcaption")).to_have_count(0)
    tab.page.wait_for_function("() => !document.querySelector('.occam').dataset.link.includes('own')")
    expect(tab.go("fit?dataset=own").page.locator(".occam")).to_contain_text("There is no table yet")


def test_two_visitors_with_one_link_never_see_each_others_table(new_tab):
    first = uploaded(new_tab().open(LINE), FOUR.replace("y", "secret"))
    second = new_tab().open(first.page.url.removeprefix(first.url))
    expect(second.page.locator(".occam")).to_contain_text("There is no table yet")
    assert "secret" not in second.page.content()

    uploaded(second, "x,别人\n1,1\n2,4\n3,9\n")
    reads(second, "rows", 3)
    reads(first.type("degree", 0), "train_mse", 2.5)
    assert "secret" not in second.page.content()
    assert "别人" not in first.page.content()


def test_a_matrix_is_pasted_with_its_labels_and_a_wrong_cell_is_named(tab):
    open_sheet(tab.open("confusion?view=classes&lang=en"), "edit-matrix")
    paste(tab, "\tcat\tdog\ncat\t8\t2\ndog\tx\t9\n")
    press(tab, "dialog-accept")
    expect(dialog(tab)).to_contain_text("“x” in row 2 of column A is not a number")
    type_cell(tab, 2, 1, "1")
    accept(tab)
    reads(tab.shows("matrix=8,2;1,9"), "micro_f1", 17 / 20)


def test_a_row_is_deleted_from_typed_scores(tab):
    open_sheet(tab.open("compare?view=paired&folds=1,2;3,5;4,7&lang=en"), "edit-folds")
    dialog(tab).locator(".dvn-scroller").click(position={"x": 16, "y": ROW_HEIGHT * 2.6})
    expect(dialog(tab).locator("[aria-rowindex='3']")).to_have_attribute("aria-selected", "true")
    tab.page.keyboard.press("Delete")
    # Streamlit reports a deletion 150 ms later, which only a script can outrun.
    tab.page.evaluate("new Promise(done => setTimeout(done, 1000))")
    accept(tab)
    reads(tab.shows("folds=1,2;4,7"), "mean_difference", -2)


def test_pasted_points_travel_in_the_link(tab):
    open_sheet(tab.open(f"{LINE}&dataset=hand"), "edit-points")
    paste(tab, FOUR)
    accept(tab)
    tab.shows("points=").page.reload()
    reads(tab, "train_mse", FOUR_MSE)


@pytest.fixture
def watched(tab):
    """A tab whose page must fetch nothing that a visitor's text names."""
    fetched = []
    tab.page.on("request", lambda request: fetched.append(request.url.partition("?")[0]))
    yield tab
    assert [url for url in fetched if "fetched" in url or not url.startswith((tab.url, "blob:"))] == []


@pytest.mark.parametrize("lab", ["fit", "threshold"])
def test_awkward_names_and_classes_appear_as_typed(watched, lab):
    tab = watched.open(f"{lab}?lang=en")
    for text in AWKWARD:
        name = text.replace("/", "").replace('"', "") + ".csv"
        rows = (
            [[1, 2], [2, 3], [3, 5], [4, 6]]
            if lab == "fit"
            else [[text, 1], ["no", 0.5], [text, 0], ["no", 0]]
        )
        uploaded(tab, as_csv([["first", text], *rows]), name)
        expect(sidebar(tab).locator("th").last).to_contain_text(text)
        expect(sidebar(tab).locator("[data-testid=stSelectbox] input").last).to_have_value(text)
        expect(tab.page.locator(".occam .panels")).to_contain_text(text)
        upload(tab, as_csv([[text, "words"], ["a", "b"], ["c", "d"], ["e", "f"]]), name)
        expect(sidebar(tab).locator("[role=alert]:visible")).to_contain_text(f"{name}: ")
        expect(sidebar(tab).locator("[role=alert]:visible")).to_contain_text(text)


def test_awkward_attribute_values_appear_as_typed(watched):
    open_sheet(watched.open("hypotheses?dataset=own&lang=en"), "edit-table")
    paste(watched, as_csv([["<b>$a$</b>", "label"], *([text, i % 2] for i, text in enumerate(AWKWARD))]))
    accept(watched)
    reads(watched.shows("table="), "inputs", len(AWKWARD))
    for text in ["<b>$a$</b>", *AWKWARD]:
        expect(watched.page.locator(".occam .panels")).to_contain_text(text)


# The app, with a page that tells what its process holds and has done.
PROBE = f"""
import gc, sys
sys.path.insert(0, {str(ROOT)!r})
import streamlit as st
from starlette.responses import JSONResponse
from starlette.routing import Route
from pages import COURSE
from ui.files.table import Table
from ui.server.routes import routes
from ui.shell.page import show_page

temporary = []
sys.addaudithook(lambda event, _: event.startswith("tempfile.") and temporary.append(event))

def probe(request):
    return JSONResponse(dict(
        tables=sum(type(each) is Table for each in gc.get_objects()),
        files=st.runtime.get_instance().uploaded_file_mgr._file_count,
        downloads=len(st.runtime.get_instance().media_file_mgr._file_metadata),
        temporary=len(temporary),
        heavy=sorted({{"pandas", "pyarrow"}} & set(sys.modules)),
    ))

app = st.App(lambda: show_page(COURSE), routes=[Route("/probe", probe), *routes(COURSE)])
"""


def test_an_upload_touches_no_disk_loads_no_pandas_and_goes_when_its_visitor_does(new_tab, tmp_path):
    (script := tmp_path / "probe.py").write_text(PROBE, encoding="utf-8")
    flags = ["--server.disconnectedSessionTTL=1", "--runner.postScriptGC=false"]
    with serve(*flags, script=script) as (url, _):
        asker, tab = new_tab(url).context.request, new_tab(url).open(LINE)
        before = asker.get(f"{url}probe").json()
        uploaded(tab, "x,y\n" + "".join(f"{i}.{'0' * 200},{i % 7}\n" for i in range(10_000)))
        assert asker.get(f"{url}probe").json() == {**before, "tables": 1, "files": 0, "heavy": []}
        with tab.page.expect_download():
            press(tab, "own-download")

        open_sheet(tab, "own-edit")
        tab.page.close()
        deadline = time.monotonic() + 60
        while asker.get(f"{url}probe").json()["tables"] and time.monotonic() < deadline:
            time.sleep(0.5)
        after = asker.get(f"{url}probe").json()
        assert (after["tables"], after["downloads"]) == (0, 0)
