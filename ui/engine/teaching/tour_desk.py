"""The services that open and save tours. The tours themselves stay in the browser."""

import binascii
from base64 import b64decode
from dataclasses import asdict

from occamlab.core.errors import Refusal
from occamlab.ui.engine.call import Call, Reply, Service, file_reply
from occamlab.ui.engine.teaching.tours import SHIPPED, Tour, checked_tour, read_tour, shipped_tour, write_tour


def sent_tour(call: Call) -> Tour:
    tour = call.argument("tour", dict)
    return checked_tour(tour.get("title"), tour.get("steps"), call.course, call.state.texts)


def open_shipped(call: Call) -> Reply:
    if (name := call.argument("name", str)) not in SHIPPED:
        raise Refusal("bad_request")
    return {"tour": asdict(shipped_tour(name, call.course, call.state.texts))}


def open_file(call: Call) -> Reply:
    try:
        data = b64decode(call.argument("base64", str).encode())
    except binascii.Error:
        raise Refusal("bad_request") from None
    return {"tour": asdict(read_tour(data, call.course, call.state.texts))}


def save(call: Call) -> Reply:
    tour = sent_tour(call)
    return file_reply(f"{tour.title or 'tour'}.toml", "application/toml", write_tour(tour))


SERVICES: dict[str, Service] = {"shipped_tour": open_shipped, "open_tour": open_file, "save_tour": save}
