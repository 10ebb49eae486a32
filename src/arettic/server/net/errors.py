class Unreachable(Exception):
    """A host gave no answer. `cause` is a fixed phrase, so it is safe to log and to show."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause


class Refused(Unreachable):
    """The address guard would not let the connection be made."""
