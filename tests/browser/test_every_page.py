"""Every view in both languages: accessible, narrow enough for a phone, and on one screen."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from occamlab.pages import COURSE
from occamlab.ui.lab.text import LANGUAGES
from tests.browser.driving import LAPTOP

PHONE, PROJECTOR, LARGE_PROJECTOR = (390, 800), (1280, 720), (1920, 1080)
OUR_MARKUP = {"include": [[".occam"], [".occam-menu"]]}

OVERFLOW = """() => {
  const root = document.querySelector('.occam');
  return { down: Math.max(0, root.querySelector('.screen').offsetHeight - innerHeight),
           across: Math.max(root.scrollWidth, root.parentElement.scrollWidth) - root.clientWidth };
}"""
# MathML is measured at its root, because scripts and fractions are smaller by design.
SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll('.occam .screen :not(math *)')]
  .filter(e => e.checkVisibility())
  .filter(e => e.matches('math,input') || [...e.childNodes].some(node => node.nodeValue?.trim()))
  .map(e => parseFloat(getComputedStyle(e).fontSize)))"""


def resized(tab, size):
    tab.page.set_viewport_size({"width": size[0], "height": size[1]})
    return tab.settle().page.evaluate(OVERFLOW)


def findings(tab):
    options = {"resultTypes": ["violations"]}
    violations = Axe().run(tab.page, context=OUR_MARKUP, options=options).response["violations"]
    return [
        (each["id"], each["nodes"][0]["html"][:200], each["nodes"][0]["failureSummary"])
        for each in violations
        if each["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("page", COURSE.pages)
def test_a_page_is_accessible_and_fits_each_screen(new_tab, page, lang):
    # Between them, the two languages also cover both themes.
    tab = new_tab(color_scheme="dark" if lang == "zh" else "light").open(f"{page}?lang={lang}")
    links = [f"{page}?view={view.id}" for view in COURSE.load(page).views]
    faults = []

    for link in links:
        faults += [(link, found) for found in findings(tab.go(link))]
        if page in COURSE.labs and any((overflow := tab.page.evaluate(OVERFLOW)).values()):
            faults.append((link, LAPTOP, overflow))
    resized(tab, PHONE)
    faults += [(link, PHONE) for link in links if tab.go(link).page.evaluate(OVERFLOW)["across"]]
    for link in links if page in COURSE.labs else ():
        tab.go(f"{link}&present=1")
        for size in (PROJECTOR, LARGE_PROJECTOR):
            if any((overflow := resized(tab, size)).values()):
                faults.append((link, size, overflow))
        if (smallest := tab.page.evaluate(SMALLEST_TEXT)) < 20:
            faults.append((link, "smallest text", smallest))
    assert not faults, "\n".join(map(str, faults))
