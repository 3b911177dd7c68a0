import re
import tomllib

from playwright.sync_api import expect

from occamlab.ui.lab.paths import ASSETS

CAPTION = '<img src="pixel.png"> & $5 *a* </script>'


def steps_of(name, lang="en"):
    return tomllib.loads((ASSETS / "tours" / lang / f"{name}.toml").read_text(encoding="utf-8"))["step"]


def own(tab, name):
    return tab.page.locator(f"[data-own={name}]")


def act(tab, action):
    tab.page.locator(f"[data-action={action}]:visible").last.click()


def open_tour(tab, data):
    file = {"name": "tour.toml", "mimeType": "application/toml", "buffer": data}
    tab.page.locator(".tour-desk [type=file]").set_input_files(file)


def test_a_shipped_tour_runs_by_keys_alone(tab):
    keys, steps = tab.open("").page.keyboard, steps_of("demo")
    keys.press("p")
    tab.shows("present=1")
    keys.press("t")
    tab.page.locator("[data-opens=tour-desk]:focus").wait_for()
    keys.press("Tab")
    keys.press("Enter")
    for step in steps:
        expect(own(tab, "caption")).to_have_text(step["caption"])
        link = tab.settle().stage("stage => stage.director.shown.meta.link")
        assert link.startswith(step["link"].partition("?")[0] + "?") and "present=1" in link
        keys.press("PageDown")
    keys.press("PageUp")
    expect(own(tab, "place")).to_have_text(f"{len(steps) - 1}/{len(steps)}")


def test_a_tour_keeps_its_place_through_a_change_of_language_and_a_reload(tab):
    tab.open("").page.locator(".tour-links [data-tour=li]").click()
    act(tab, "tourOn")
    tab.settle().control("lang").click()
    expect(own(tab, "caption")).to_have_text(steps_of("li", "zh")[1]["caption"])
    tab.page.wait_for_url(re.compile("lang=zh"), wait_until="commit")
    tab.page.reload()
    expect(own(tab.settle(), "caption")).to_have_text(steps_of("li", "zh")[1]["caption"])


def test_a_tour_is_built_reordered_saved_and_opened_elsewhere(tab, new_tab):
    tab.open("fit")
    for link, caption in [("fit?degree=9&hide=noise", CAPTION), ("fit?degree=1&hide=", "Too simple")]:
        tab.go(link).page.get_by_role("button", name="Tours").click()
        act(tab, "tourAdd")
        tab.page.keyboard.type(caption)
        tab.page.keyboard.press("Escape")
    tab.page.get_by_role("button", name="Tours").click()
    act(tab, "tourUp")
    with tab.page.expect_download() as download:
        act(tab, "tourSave")
    saved = download.value.path().read_bytes()
    assert tomllib.loads(saved.decode())["step"] == [
        {"link": "fit?degree=1", "caption": "Too simple"},
        {"link": "fit?degree=9&hide=noise", "caption": CAPTION},
    ]

    other = new_tab().open("confusion")
    other.page.keyboard.press("t")
    open_tour(other, saved)
    act(other, "tourFrom")
    expect(own(other.shows("degree=9"), "caption")).to_have_text(CAPTION)
    expect(other.control("noise")).to_have_count(0)
    other.page.keyboard.press("PageUp")
    expect(other.shows("degree=1").control("noise")).to_be_visible()


def test_a_broken_file_is_named_and_the_open_tour_stays(tab):
    tab.open("fit?degree=9").page.keyboard.press("t")
    act(tab, "tourAdd")
    open_tour(tab, b'version = 1\n[[step]]\nlink = "fit"\n[[step]]\nlink = "fit?degree=x"')
    expect(own(tab, "tour-trouble")).to_contain_text("Step 2: “degree = x”")
    expect(own(tab, "draft").locator(".link")).to_have_text(["1. fit?degree=9"])


def test_an_unsaved_tour_is_not_replaced_without_asking(tab):
    tab.open("fit?degree=9").page.keyboard.press("t")
    act(tab, "tourAdd")
    tab.page.on("dialog", lambda dialog: dialog.dismiss())
    with tab.page.expect_event("dialog"):
        act(tab, "tourCopy")
    expect(own(tab, "draft").locator(".link")).to_have_text(["1. fit?degree=9"])


def test_an_answer_moves_the_lab_and_is_explained(tab):
    tab.open("confusion?tp=1").page.get_by_role("button", name="Predict", exact=True).click()
    own(tab, "question").get_by_role("button", name="About 90%").click()
    expect(tab.page.locator(".marking .bad")).to_have_text("✗ About 90%")
    expect(tab.page.locator(".marking .good")).to_have_text("✓ About 10%")
    assert 0.08 < tab.shows("tp=9").readout("precision") < 0.11


def test_an_exercise_is_redrawn_and_progress_outlives_a_reload(tab):
    tab.open("confusion").page.keyboard.press("q")
    for place in ("1/3", "2/3"):
        expect(own(tab, "question").locator("> b")).to_have_text(place)
        tab.page.get_by_role("button", name="Next question").click()
    answer = tab.page.get_by_label("Your answer")
    answer.fill("half")
    answer.press("Enter")
    expect(own(tab, "toast")).to_contain_text("Type a number")
    first = tab.page.locator(".ask").inner_text()
    tab.page.get_by_role("button", name="New numbers").click()
    expect(tab.page.locator(".ask")).not_to_have_text(first)
    counts = {
        name: int(n) for name, n in re.findall(r"(\w\w) = (\d+)", tab.page.locator(".ask").inner_text())
    }
    answer.fill(f"{2 * counts['TP']}/{2 * counts['TP'] + counts['FN'] + counts['FP']}")
    answer.press("Enter")
    expect(tab.page.locator(".marking.good")).to_be_visible()
    mark = tab.open("").page.locator(".occam [data-lab=confusion]")
    assert mark.evaluate("e => getComputedStyle(e, '::after').content") == '"1/3"'


def test_previous_and_next_follow_the_course(tab):
    tab.open("fit?lang=zh").page.locator(".onward .next").click()
    tab.shows("risk?lang=zh").page.locator(".onward .previous").click()
    expect(tab.shows("fit?lang=zh").page.locator(".occam h1")).to_be_in_viewport()


def test_a_clicker_stops_play_and_works_from_a_box_and_the_back_button_brings_its_caption(tab):
    tour = {
        "steps": [{"link": f"fit?degree={degree}", "caption": f"Degree {degree}"} for degree in (1, 7, 2)]
    }
    tab.open("fit").stage("(stage, tour) => stage.tour.start(tour)", tour)
    tab.shows("degree=1").page.keyboard.press("Space")
    tab.page.keyboard.press("PageDown")
    expect(tab.shows("degree=7").page.locator(".occam.playing")).to_have_count(0)
    tab.page.wait_for_url(re.compile("degree=7"), wait_until="commit")
    tab.page.locator("[data-exact=degree]").press("PageDown")
    tab.page.wait_for_url(re.compile("degree=2"), wait_until="commit")
    tab.page.go_back()
    expect(own(tab, "caption")).to_have_text("Degree 7")
