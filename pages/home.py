"""The home page: a card for each lab, in course order."""

from pages import COURSE
from ui.course import HOME
from ui.lab import Lab, View
from ui.markup import render
from ui.scene import Document, Scene
from ui.settings import Settings
from ui.text import Texts


def scene(p: Settings, t: Texts) -> Scene:
    return Scene(panels=[Document(html=render("home", course=COURSE, t=t))])


LAB = Lab(id=HOME, views=[View(controls=[], scene=scene)])
