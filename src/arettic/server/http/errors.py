"""Turns the framework's own errors into our refusals."""

from starlette.exceptions import HTTPException

from arettic.server.errors import Code, Refusal

REFUSALS = (Refusal, HTTPException)


def as_refusal(error: Exception) -> Refusal:
    """`error` is one of `REFUSALS`."""
    match error:
        case Refusal():
            return error
        case HTTPException(status_code=404):
            return Refusal(Code.not_found, "There is nothing at this address.")
        case HTTPException(status_code=405):
            allowed = (error.headers or {}).get("Allow", "other methods")
            return Refusal(Code.method_not_allowed, f"This address takes {allowed}.")
    return Refusal(Code.invalid_input, "The request cannot be read.")
