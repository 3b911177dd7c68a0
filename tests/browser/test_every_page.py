"""Every view at every size: on one screen, unclipped and accessible."""

import pytest

from occamlab.pages import COURSE
from tests.browser.looking import (
    LARGE_PROJECTOR,
    PHONE,
    PHONE_ON_ITS_SIDE,
    SMALL_LAPTOP,
    access_faults,
    layout_faults,
    resize,
)


@pytest.mark.parametrize("page", COURSE.pages)
def test_a_page_is_accessible_and_fits_each_screen(new_tab, page):
    tab = new_tab(size=PHONE).open(f"{page}?lang=zh&theme=dark")
    faults = [("lesson", fault) for fault in access_faults(tab)]

    def visit(size, display):
        resize(tab, size)
        for view in COURSE.load(page).views:
            link = f"{page}?view={view.id}&{display}"
            tab.go(link)
            yield lambda found, link=link: faults.extend((link, size, fault) for fault in found)

    for display in ("lang=zh", "lang=en&theme=light"):
        for note in visit(PHONE, display):
            note(layout_faults(tab, finger=True))
    for note in visit(PHONE_ON_ITS_SIDE, "lang=en"):
        note(layout_faults(tab, finger=True, whole=False))
    for note in visit(SMALL_LAPTOP, "lang=en"):
        note(layout_faults(tab))
        tab.stage("stage => stage.root.querySelector('.sheet') && stage.actions.sheet()")
        note(access_faults(tab.settle(), ".occam .screen"))
        tab.stage("stage => stage.actions.closeSheet()")
    for note in visit(LARGE_PROJECTOR, "present=1") if page in COURSE.labs else ():
        note(layout_faults(tab, smallest=20))
    assert not faults, "\n".join(map(str, faults))


@pytest.mark.parametrize("size", [(360, 640), (1366, 768)], ids=["phone", "laptop"])
def test_no_number_is_clipped(new_tab, size):
    tab = new_tab(size=size).open("confusion?lang=en")
    for link in (
        "confusion?tp=1200&fn=9890&fp=10000&tn=284315",
        "confusion?tp=999&fn=888&fp=1000000000&tn=987654321&beta=999.125",
        "confusion?view=classes&matrix=12000,345,6;7,890123,4;5,6,7",
        "fit?seed=4294967295&noise=0.123456&degree=20&n=22",
        "risk?lam=0.00000000013",
    ):
        tab.go(link).stage("stage => stage.actions.closeSheet()")
        faults = layout_faults(tab)
        tab.page.click("[data-action=sheet]")
        faults += layout_faults(tab)
        assert not [fault for fault in faults if fault.startswith(("clipped", "scrolls"))], link
