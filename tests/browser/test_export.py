"""Exported pages, opened from disk."""

import subprocess
import sys
from dataclasses import replace

import pytest
import tomli_w

from occamlab.pages import COURSE
from occamlab.ui.engine.compute import evaluate, readout_values
from occamlab.ui.engine.export.pack import Budget, opened, pack_lab
from occamlab.ui.engine.export.page import offline_page
from occamlab.ui.hosts.file.site import write_site
from occamlab.ui.tables.reader import read
from tests.browser.driving import ROOT, Tab

AWKWARD = "</script><!--<script><img src=x onerror=alert(1)>&amp;温度"


def export(*arguments):
    subprocess.run([sys.executable, ROOT / "cli.py", "export", *arguments], check=True)


def opening_view(folder, link, tables=None):
    pack = pack_lab(COURSE, opened(COURSE, link, {}, tables or {}), Budget(seconds=-1))
    (folder / "view.html").write_text(offline_page(COURSE, pack), encoding="utf-8")
    return folder / "view.html"


def expected(lab, query, name):
    return pytest.approx(readout_values(evaluate(COURSE.load(lab), query))[name])


@pytest.fixture
def from_disk(browser):
    """Opens a file with the network off. `tab.requests` lists whatever it then asked for."""
    tabs = []

    def open_file(file, **options):
        tabs.append(tab := Tab(browser, file.as_uri(), offline=True, **options))
        tab.requests = []
        tab.page.on("request", lambda request: tab.requests.append(request.url))
        return tab.open("")

    yield open_file
    for tab in tabs:
        tab.context.close()
    assert [error for tab in tabs for error in tab.errors] == []


@pytest.fixture(scope="module")
def fit_file(tmp_path_factory):
    file = tmp_path_factory.mktemp("fit") / "fit.html"
    export("fit?degree=9", "--to", file)
    return file


def test_a_file_scrubs_and_plays_with_no_request(from_disk, fit_file):
    tab = from_disk(fit_file)
    assert fit_file.stat().st_size < 6_000_000
    assert tab.readout("train_mse") == expected("fit", "degree=9", "train_mse")
    assert tab.page.locator(".formula math").count() and tab.page.locator(".lesson section").count()

    drawn = tab.page.locator("[data-chart]").first.inner_html()
    x, y = tab.grip(tab.control("degree"))
    tab.page.mouse.move(x + 900, y, steps=5)
    tab.page.wait_for_function("document.querySelector('.occam').dataset.link.includes('degree=20')")
    tab.page.mouse.up()
    assert tab.settle().readout("expected_risk") == expected("fit", "degree=20", "expected_risk")
    assert tab.page.locator("[data-chart]").first.inner_html() != drawn

    tab.page.click("[data-action=play]")
    tab.page.wait_for_function("/degree=[12]&/.test(document.querySelector('.occam').dataset.link)")
    assert tab.requests == [fit_file.as_uri()]


def test_views_presets_lesson_links_undo_and_reset(from_disk, fit_file):
    tab = from_disk(fit_file)
    tab.page.click("[data-control=view] button:nth-child(3)")
    tab.shows("view=coefficients&degree=9")
    tab.page.keyboard.press("z")
    tab.shows("fit?degree=9")
    tab.page.click("[data-preset=more_data]")
    assert tab.shows("n=500").readout("train_mse") == expected("fit", "n=500&degree=17", "train_mse")
    assert "500" in tab.page.inner_text(".fixed-values")
    tab.page.keyboard.press("r")
    tab.shows("fit?degree=9&lang")
    for link in tab.page.locator(".lesson a").all():
        link.click()
        query = link.get_attribute("data-go").partition("?")[2]
        assert tab.settle().readout("train_mse") == expected("fit", query, "train_mse")


def test_projector_mode_steps_and_theme_survive_a_reload(from_disk, fit_file):
    tab = from_disk(fit_file, size=(1280, 720))
    for key in ("p", "d", "PageUp", "ArrowRight"):
        tab.page.keyboard.press(key)
        tab.settle()
    tab.page.reload()
    tab.shows("degree=10&reveal=4")
    assert tab.page.locator(".occam.present[data-theme=dark]").evaluate("e => e.scrollHeight") == 720


def test_what_needs_python_is_not_offered(from_disk, tmp_path):
    tab = from_disk(opening_view(tmp_path, "confusion?tp=17"))
    offered = "input, select, [data-point]:not([data-drag-x*=beta]), [data-click], [data-go], .editable"
    offered += ", [data-opens], .views:visible"
    assert tab.page.locator(offered).evaluate_all("all => all.map(e => e.dataset.control)") == ["beta"]
    assert "17" in tab.page.locator(".amount").all_inner_texts()


def test_a_handle_that_moves_the_lead_still_drags(from_disk, tmp_path):
    tab = from_disk(opening_view(tmp_path, "threshold"))
    tab.drag(tab.page.locator(".rule[data-point]").first, 40)
    threshold = float(tab.page.inner_text(".lead .exact"))
    assert threshold > 0 and tab.readout("recall") == expected(
        "threshold", f"threshold={threshold}", "recall"
    )


def test_a_cell_that_picks_an_option_works_and_keeps_the_lead(from_disk, tmp_path):
    export("no-free-lunch?view=prior&hide=presets", "--to", tmp_path / "nfl.html")
    tab = from_disk(tmp_path / "nfl.html")
    tab.page.keyboard.press("ArrowLeft")
    tab.shows("tilt=0.58").page.click("[data-set*=always_no]")
    assert "tilt=0.58" in tab.shows("learner=always_no").page.get_attribute(".occam", "data-link")
    assert not tab.page.locator("[data-set*=train]").count()


def test_column_names_stay_text(from_disk, tmp_path):
    table = read((f"{AWKWARD},y\n" + "".join(f"{i},{i % 3}\n" for i in range(9))).encode(), "t.csv")
    tab = from_disk(opening_view(tmp_path, "fit?dataset=own", {"table": table}))
    assert AWKWARD in tab.page.inner_text(".fixed-values")
    assert tab.page.locator(".xtitle").first.text_content() == AWKWARD
    assert len(tab.requests) == 1


def test_a_tour_runs_by_keys(from_disk, tmp_path):
    links = ["fit?degree=1&hide=degree,reveal", "confusion?tp=5&fp=15", "fit?degree=4&hide=reveal"]
    steps = [{"link": link, "caption": f"{place} {AWKWARD}"} for place, link in enumerate(links)]
    (tmp_path / "t.toml").write_text(tomli_w.dumps({"version": 1, "title": AWKWARD, "step": steps}), "utf-8")
    export(tmp_path / "t.toml", "--lang", "zh", "--to", tmp_path / "t.html")
    tab = from_disk(tmp_path / "t.html")
    keys = tab.page.keyboard
    assert tab.page.title() == f"{AWKWARD} · 奥卡姆实验室"
    assert tab.page.inner_text("[data-own=caption]") == f"0 {AWKWARD}" and not tab.control("degree").count()
    keys.press("p")
    keys.press("PageDown")
    assert tab.shows("confusion").readout("precision") == 0.25
    keys.press("PageDown")
    tab.shows("degree=4")
    keys.press("ArrowRight")
    assert tab.shows("degree=5").readout("train_mse") == expected("fit", "degree=5", "train_mse")
    assert len(tab.requests) == 1
    tab.page.reload()
    assert tab.shows("degree=5").page.inner_text(".present [data-own=place]") == "3/3"


def test_the_site_leads_from_page_to_page_and_language_to_language(from_disk, tmp_path):
    course = replace(COURSE, parts={"concepts": ("hypotheses",), "evaluation": ("confusion",)})
    write_site(course, tmp_path, ["en", "zh"], tours=())
    assert len(list(tmp_path.rglob("plotly*"))) == 1
    assert max(page.stat().st_size for page in tmp_path.rglob("*.html")) < 1_500_000

    tab = from_disk(tmp_path / "index.html", locale="zh-CN")
    tab.page.click("a.card[data-go=hypotheses]")
    tab.shows("hypotheses?lang=zh").page.click(".onward .next")
    tab.shows("confusion?lang=zh").page.keyboard.press("ArrowRight")
    link = tab.shows("beta=").stage("stage => stage.director.shown.meta.link")
    tab.page.click("[data-action=translate]")
    tab.shows(link.replace("zh", "en")).page.click("[data-opens=lab-list]")
    tab.page.click(".lab-list [data-go=glossary]")
    term = tab.shows("glossary").page.locator('.glossary a[data-go^="confusion?"]').last
    wanted = opened(COURSE, term.get_attribute("data-go"), {}, {}).link
    term.click()
    tab.shows(wanted).page.go_back()
    tab.shows("glossary")
    assert all(url.startswith(tmp_path.as_uri()) for url in tab.requests)
