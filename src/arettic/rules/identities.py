"""The people whom an input or a result is about, as opt-outs need to know them."""

from arettic.rules.immutable import immutable


@immutable
class Identity:
    """One person, by each way in which they are named. None stands for what is not known."""

    email: str | None = None
    full_name: str | None = None
    # Their employer's domain, or else that of their address. It may be webmail.
    domain: str | None = None
    # Their LinkedIn profile, in the one spelling that `profile_of` gives.
    profile: str | None = None

    @classmethod
    def of(cls, fields: dict[str, str]) -> "Identity":
        """The person in a cleaned input's fields."""
        email, has_name = fields.get("email"), "first_name" in fields and "last_name" in fields
        return cls(
            email=email,
            full_name=f"{fields['first_name']} {fields['last_name']}" if has_name else None,
            domain=fields.get("domain") or (email.rpartition("@")[2] if email else None),
            profile=fields.get("linkedin_url"),
        )
