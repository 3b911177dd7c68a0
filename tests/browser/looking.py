"""Checks of what a tab shows."""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

PHONE, PHONE_ON_ITS_SIDE = (390, 700), (700, 390)
SMALL_LAPTOP, LARGE_PROJECTOR = (1280, 720), (1920, 1080)

_LAYOUT = (Path(__file__).parent / "layout.js").read_text(encoding="utf-8")
_AXE = Axe()


def resize(tab, size):
    tab.page.set_viewport_size({"width": size[0], "height": size[1]})
    return tab.settle()


def layout_faults(tab, *, finger=False, whole=True, smallest=0):
    """`whole` asks that everything fit the screen, and not only the picture, the lead and the verdict."""
    tab.page.evaluate("document.fonts.ready.then(() => {})")
    return tab.settle().page.evaluate(_LAYOUT, {"finger": finger, "whole": whole, "smallest": smallest})


def access_faults(tab, part=".occam"):
    if not tab.page.evaluate("'axe' in window"):
        tab.page.evaluate(_AXE.axe_script)
    violations = tab.page.evaluate(
        "part => axe.run(part, { resultTypes: ['violations'] }).then(found => found.violations)", part
    )
    return [
        f"{each['id']}: {each['nodes'][0]['html'][:200]} {each['nodes'][0]['failureSummary']}"
        for each in violations
        if each["impact"] in ("serious", "critical")
    ]
