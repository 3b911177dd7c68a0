"""What a host shows around the stage: the window's title, the list of labs and its own notices."""

from occamlab.ui.engine.templates import render
from occamlab.ui.lab.course import Course
from occamlab.ui.lab.queries import HOME
from occamlab.ui.lab.text import texts


def frame(course: Course, page: str, lang: str) -> dict[str, str]:
    t = texts(lang, page)
    return {
        "title": t("brand") if page == HOME else f"{t('name')} · {t('brand')}",
        "menu": str(render("brand", t=t) + render("menu", course=course, page=page, t=texts(lang))),
        "lost": t("host.lost"),
    }
