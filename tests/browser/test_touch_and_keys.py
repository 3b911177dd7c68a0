from playwright.sync_api import expect

PHONE = (390, 800)
THREE_POINTS = "fit?dataset=hand&points=0,-0.5,0;1,0,1;2,0.5,0&degree=1"


def swipe(tab, locator, dx, dy):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    session = tab.context.new_cdp_session(tab.page)
    for step in range(6):
        finger = {"x": x + dx * step / 5, "y": y + dy * step / 5}
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    return tab.settle()


def test_a_finger_drags_a_point_a_slider_and_a_cell(new_tab):
    tab = new_tab(size=PHONE, has_touch=True, is_mobile=True).open(THREE_POINTS)
    before = tab.readout("train_mse")
    assert swipe(tab, tab.page.locator("[data-remove]").nth(1), 0, 30).readout("train_mse") < before
    swipe(tab.go("fit?degree=10"), tab.control("degree"), 30, 0)
    assert int(tab.control("degree").input_value()) > 10
    tab.go("confusion?tp=10&fp=10")
    assert swipe(tab, tab.control("fp"), 0, -40).readout("precision") < 0.5


def test_arrow_keys_move_a_point_and_its_focus_shows(tab):
    before = tab.open(THREE_POINTS).readout("train_mse")
    tab.page.locator("[data-remove]").first.focus()
    tab.page.keyboard.press("Tab")
    tab.page.keyboard.press("Shift+ArrowDown")
    assert tab.settle().readout("train_mse") < before
    point = tab.page.locator("[data-remove]").nth(1)
    expect(point).to_be_focused()
    expect(point).to_have_css("outline-style", "solid")


def test_an_arrow_key_moves_a_handle_to_the_next_whole_value(tab):
    tab.open("fit?degree=7").page.locator("[data-drag-x*=degree]").press("ArrowRight")
    expect(tab.control("degree")).to_have_value("8")


def test_keys_move_the_lead_reset_and_darken_the_projector(tab):
    keys = tab.open("fit?degree=7&present=1").page.keyboard
    keys.press("ArrowRight")
    tab.shows("degree=8")
    keys.press("r")
    expect(tab.control("degree")).to_have_value("3")
    keys.press("d")
    expect(tab.page.locator(".occam")).to_have_css("background-color", "rgb(17, 21, 28)")
