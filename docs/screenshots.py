"""Retakes the README's moving pictures and the home page's pictures: `python -m docs.screenshots`."""

import io
from pathlib import Path

from PIL import Image

from occamlab.pages import COURSE
from occamlab.ui.lab.paths import ASSETS
from occamlab.ui.lab.text import LANGUAGES
from tests.browser.driving import Tab, chromium, serve

DOCS = Path(__file__).parent
CARD = (700, 250)

# With no words, one picture serves both languages.
WORDLESS = """
  .occam .panel * { color: transparent !important; }
  .occam :is(text, .handle.chip:not(:empty), .stepper button, .heading) { visibility: hidden !important; }
  html, body, .occam { background: none !important; }
"""


def card_picture(tab: Tab, lab_id: str) -> Image.Image:
    """The lab's panels, as projector mode draws it."""
    tab.go(f"{lab_id}?present=1")
    shot = tab.page.locator(".panels").screenshot(omit_background=True, style=WORDLESS)
    picture = Image.open(io.BytesIO(shot))
    picture = picture.crop(picture.getbbox())
    picture.thumbnail(CARD, Image.Resampling.LANCZOS)
    return picture


def degree_frames(tab: Tab) -> list[Image.Image]:
    frames = []
    for degree in range(18):
        shot = (
            tab.type("degree", degree)
            .page.locator(".screen")
            .screenshot(style=":focus { outline: none !important }")
        )
        frames.append(Image.open(io.BytesIO(shot)).convert("RGB").quantize(96, dither=Image.Dither.NONE))
    return frames


def main() -> None:
    with serve() as (url, _), chromium() as browser:
        tab = Tab(browser, url, (1080, 640))
        for lang in LANGUAGES:
            first, *rest = degree_frames(tab.open(f"fit?degree=0&lang={lang}"))
            first.save(
                DOCS / f"overfitting-{lang}.gif", append_images=rest, save_all=True, duration=420, loop=0
            )
        (ASSETS / "pictures").mkdir(exist_ok=True)
        for lab_id in COURSE.labs:
            card_picture(tab, lab_id).save(ASSETS / "pictures" / f"{lab_id}.webp", quality=85)


if __name__ == "__main__":
    main()
