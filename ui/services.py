"""Routes each of the stage's requests. The websocket and the fragment rerun both come here."""

import logging
from collections.abc import Mapping
from typing import Any

from core.errors import Refusal
from ui.course import Course
from ui.export import sharing
from ui.stage.call import Call, Reply, Service
from ui.stage.requests import answer, open_link
from ui.teaching import quiz, tour_desk
from ui.visitor import Visitor

SERVICES: Mapping[str, Service] = {**quiz.SERVICES, **tour_desk.SERVICES, **sharing.SERVICES}


def reply(course: Course, request: Mapping[str, Any], visitor: Visitor) -> Reply:
    """The reply to a `well_formed` request: a scene's, or that of the `service` that it names."""
    if "service" not in request:
        return answer(course, request, visitor)
    state = open_link(course, request["base"], visitor)
    try:
        if (service := SERVICES.get(request["service"])) is None:
            raise Refusal("bad_request")
        return service(Call(course, state, visitor, request.get("arguments", {})))
    except Refusal as refusal:
        return {"refusal": state.texts.refusal(refusal)}
    except Exception:
        logging.getLogger(__name__).exception("%s failed on %s", request["service"], state.link)
        return {"refusal": state.texts("stage.failed")}
