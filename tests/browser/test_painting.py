from playwright.sync_api import expect

from tests.browser.looking import PHONE
from tests.browser.test_touch_and_keys import link, swipe


def painted(tab):
    """How many points each class has."""
    query = dict(pair.split("=") for pair in link(tab).partition("?")[2].split("&"))
    return [query[name].count(";") + 1 if name in query else 0 for name in ("positives", "negatives")]


def test_a_thumb_paints_two_classes_by_strokes_and_taps(new_tab):
    phone = new_tab(size=PHONE, has_touch=True, is_mobile=True).open("boundaries?dataset=hand")
    sheet = phone.page.locator("[data-strokes]")
    assert painted(swipe(phone, sheet, -120, 0, across=0.5)) == [6, 0]
    phone.page.get_by_role("button", name="Add ■").tap()
    assert painted(swipe(phone.shows("brush=negatives"), sheet, 0, -75, across=0.8)) == [6, 3]
    expect(sheet).to_be_in_viewport(ratio=1)
    assert phone.readout("train_error") == phone.readout("validation_error") == 0
    sheet.tap(position={"x": 200, "y": 170})
    assert painted(phone.shows(";3,")) == [6, 4]
    phone.page.reload()
    assert painted(phone.settle()) == [6, 4]


def test_each_learner_s_setting_scrubs_from_frames(tab):
    tab.open("boundaries?dataset=watermelon").control("learner").select_option("tree")
    expect(tab.page.locator("[data-lead]")).to_have_attribute("data-control", "depth")
    tab.settle().page.locator("[data-lead]").hover()
    tab.page.wait_for_function("document.querySelector('.occam').stage.director.frameCount === 10")
