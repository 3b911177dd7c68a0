"""The one error that is meant for users."""


class Refusal(ValueError):
    """Input that has no answer. `code` names the cause; the interface words it from `details`."""

    def __init__(self, code: str, /, **details: object) -> None:
        super().__init__(code, details)
        self.code = code
        self.details = details
