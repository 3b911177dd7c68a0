"""The home page: a card for each lab, in course order."""

from occamlab.pages import COURSE
from occamlab.ui.lab.markup import render
from occamlab.ui.lab.queries import HOME
from occamlab.ui.lab.scene import Document, Scene
from occamlab.ui.lab.text import Texts
from occamlab.ui.lab.untyped import Settings, View
from occamlab.ui.lab.views import Lab


def scene(p: Settings, t: Texts) -> Scene:
    return Scene(panels=[Document(html=render("home", course=COURSE, t=t))])


LAB = Lab(id=HOME, views=[View(controls=[], scene=scene)])
