"""Takes a visitor's file into use."""

from occamlab.core.errors import Refusal
from occamlab.ui.engine.call import Call, Reply, Service
from occamlab.ui.tables.upload import Upload


def take_table(call: Call) -> Reply:
    """The changes that put a file to use. A link that was waiting for its file keeps its settings."""
    upload = call.state.view.control(call.argument("control", str))
    if not isinstance(upload, Upload):
        raise Refusal("bad_request")
    if isinstance(outcome := call.file().draft.outcome, Refusal):
        raise outcome
    fresh = {} if call.state.awaits_upload else dict.fromkeys(upload.resets) | dict(upload.selects)
    return {"changes": {f"@{upload.name}": call.arguments["file"], **fresh}}


SERVICES: dict[str, Service] = {"take_table": take_table}
