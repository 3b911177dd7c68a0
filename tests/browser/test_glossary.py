from playwright.sync_api import expect


def test_typing_narrows_the_glossary_and_the_keyboard_opens_a_term_in_its_lab(tab):
    tab.open("glossary?lang=zh")
    box, entries = tab.control("q"), tab.page.locator("[data-term]")
    assert box.bounding_box()["y"] < entries.first.bounding_box()["y"]

    box.press_sequentially("Overfit")
    expect(entries.first).to_contain_text("过拟合")
    box.fill("精确率")
    expect(entries).to_have_count(1)
    expect(box).to_be_focused()

    tab.page.keyboard.press("Tab")
    expect(entries.get_by_role("link", name="查准率")).to_be_focused()
    tab.page.keyboard.press("Enter")
    tab.shows("confusion?")
    assert tab.readout("precision") == 9 / 98
    tab.shows("lang=zh")
