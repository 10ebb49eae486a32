from pydantic import BaseModel, ConfigDict


class Section(BaseModel):
    """A group of settings in which a misspelt name is an error."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, str_strip_whitespace=True
    )
