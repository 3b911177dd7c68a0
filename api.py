"""The labs for programs: `occamlab.evaluate`."""

from occamlab.pages import COURSE
from occamlab.ui.engine.compute import final_scene
from occamlab.ui.engine.link import read_state
from occamlab.ui.lab.queries import split_link


def evaluate(link: str) -> object:
    page, query = split_link(link)
    return final_scene(read_state(COURSE.page(page), query))[0]
