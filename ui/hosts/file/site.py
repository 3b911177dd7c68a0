"""The whole course as static pages that share one copy of Plotly."""

import shutil
import warnings
from collections.abc import Sequence
from pathlib import Path

from joblib import Parallel, cpu_count, delayed
from markupsafe import Markup
from tqdm import tqdm

from occamlab.ui.engine.export import maths_font
from occamlab.ui.engine.export.bundle import style_sheet
from occamlab.ui.engine.export.frames import offline_parts
from occamlab.ui.engine.export.pack import Budget, links_in, opened, pack_lab, pack_tour, tour_states
from occamlab.ui.engine.export.page import GENERATOR, ICON, Site, offline_page, pictures
from occamlab.ui.engine.export.plotly_bundle import NAME, plotly_bundle
from occamlab.ui.engine.stage.lesson import lesson_sections
from occamlab.ui.engine.teaching.tours import SHIPPED, shipped_tour
from occamlab.ui.engine.templates import render
from occamlab.ui.hosts.file.live_site import STILL, write_live_page, write_offline_support, write_runtime
from occamlab.ui.lab.course import Course
from occamlab.ui.lab.queries import split_link
from occamlab.ui.lab.text import LANGUAGES, texts

_MOST_WORKERS = 8


def write_site(
    course: Course,
    folder: Path,
    languages: Sequence[str],
    tours: Sequence[str] = SHIPPED,
    runtime: Path | None = None,
) -> None:
    """With a `runtime`, the site is live, and these pages are what it falls back on."""
    shared = folder / "shared"
    shared.mkdir()
    (shared / NAME).write_bytes(plotly_bundle())
    (shared / maths_font.NAME).write_bytes(maths_font.maths_font())
    for file in (ICON, *pictures()):
        shutil.copyfile(file, shared / file.name)
    (shared / "stage.css").write_text(style_sheet(), encoding="utf-8")
    names = {lang: LANGUAGES[lang] for lang in languages}
    index = render("site_index", languages=names, generator=Markup(GENERATOR), t=texts(languages[0]))
    (folder / "index.html").write_text(index, encoding="utf-8")

    links = _links(course, languages)
    jobs = [
        delayed(_write_page)(
            course,
            folder / (STILL.format(lang=lang) if runtime else lang),
            lang,
            Site(name, languages, links),
        )
        for name in (*(f"tour-{tour}" for tour in tours), *course.pages)
        for lang in languages
    ]
    live = write_runtime(folder, runtime) if runtime else None
    if live:
        jobs += [
            delayed(write_live_page)(course, folder, page, lang, languages, live)
            for page in course.pages
            for lang in languages
        ]
    # joblib replaces a worker whose cache of scenes has grown, loses no job, and warns all the same.
    warnings.filterwarnings("ignore", "A worker stopped", UserWarning)
    done = Parallel(min(cpu_count(), _MOST_WORKERS), return_as="generator_unordered", batch_size=1)(jobs)
    for _ in tqdm(done, total=len(jobs), unit="page", disable=None):
        pass
    if live:
        write_offline_support(folder, languages, live)


def _links(course: Course, languages: Sequence[str]) -> list[str]:
    """Every link of the lessons, the home page and the glossary."""
    markup: list[str] = [
        text for lang in languages for lab in course.labs for text in lesson_sections(lab, lang)
    ]
    for page in course.extras:
        for view in course.load(page).views:
            markup += offline_parts(course, opened(course, f"{page}?view={view.id}", {}, {})).values()
    return sorted(link for link in {*course.pages, *links_in(markup)} if split_link(link)[0] in course.pages)


def _write_page(course: Course, folder: Path, lang: str, site: Site) -> None:
    if site.name in course.pages:
        pack = pack_lab(course, opened(course, site.name, {"lang": lang}, {}), Budget(), site.links)
        page = offline_page(course, pack, site=site)
    else:
        tour = shipped_tour(site.name.removeprefix("tour-"), course, texts(lang))
        pack = pack_tour(course, tour_states(course, tour, lang, {}), Budget())
        page = offline_page(course, pack, tour=tour, site=site)
    folder.mkdir(exist_ok=True)
    (folder / f"{site.name}.html").write_text(page, encoding="utf-8")
