"""What the site's Web Worker calls: JSON in, JSON out. The worker is one visitor."""

import json

from occamlab.pages import COURSE
from occamlab.ui.engine.services import failure, reply
from occamlab.ui.engine.visitor import Visitor
from occamlab.ui.lab.markup import to_json

_VISITOR = Visitor()


def answer(request: str) -> str:
    """The reply or, if a package must be fetched first, the module that it `needs`."""
    try:
        return to_json(reply(COURSE, json.loads(request), _VISITOR))
    except ModuleNotFoundError as missing:
        return to_json({"needs": str(missing.name).partition(".")[0]})


def without_package(request: str) -> str:
    return to_json(failure(json.loads(request), "host.no_package"))
