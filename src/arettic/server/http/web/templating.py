"""The templates, and the filters that put amounts and times into words."""

import hashlib
import json
from datetime import datetime
from functools import cache, partial
from pathlib import Path
from urllib.parse import urlsplit

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from arettic.mcp_clients import Configuration, McpClient, bridge_for, configure
from arettic.server.clock import DAY, HOUR, MINUTE, as_datetime, from_datetime
from arettic.server.money import Money, dollars, in_dollars
from arettic.server.purchases.hold.limits import TRIAL_CREDITS_AN_HOUR
from arettic.server.settings import Settings
from arettic.server.sheets import reasons

TEMPLATES = Path(__file__).with_name("templates")
STATIC = Path(__file__).with_name("static")


def load_templates(settings: Settings) -> Environment:
    templates = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters |= {
        "credits": credits_in,
        "usd": usd,
        "typed": typed,
        "number": "{:,}".format,
        "plural": plural,
        "moment": moment,
        "span": span,
        "pretty": partial(json.dumps, indent=2, ensure_ascii=False),
        "one_line": partial(json.dumps, ensure_ascii=False),
        "host": lambda url: urlsplit(url).netloc,
        "explained": reasons.of_code,
        "words": lambda code: code.replace("_", " "),
    }
    templates.globals |= {
        "public_url": settings.public_url,
        "trial_credits_an_hour": TRIAL_CREDITS_AN_HOUR,
        "mcp_configurations": partial(_mcp_configurations, settings.public_url),
        "static": cache(_static_url),
    }
    return templates


def credits_in(amount: int | Money) -> int:
    return amount if isinstance(amount, int) else int(amount["credits"])


def usd(amount: int | Money) -> str:
    return in_dollars(credits_in(amount))


def typed(amount: int | Money) -> str:
    """As a person would type it into a field: 50, 12.50 or 0.007."""
    return dollars(credits_in(amount)).removesuffix("0").removesuffix(".00")


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def moment(at: int | str) -> datetime:
    """From milliseconds, as tables have it, or from a timestamp, as answers do."""
    return as_datetime(at) if isinstance(at, int) else datetime.fromisoformat(at)


def span(at: int | str, now: int) -> str:
    """How far `at` is from now, either way, such as `3 hours`."""
    length = abs(from_datetime(moment(at)) - now)
    for unit, name, at_least in ((DAY, "day", 2), (HOUR, "hour", 1), (MINUTE, "minute", 1)):
        if length >= unit * at_least:
            return plural(round(length / unit), name)
    return "under a minute"


def _mcp_configurations(public_url: str, key: str) -> list[Configuration]:
    bridge = bridge_for(public_url)
    return [configure(client, url=public_url, key=key, bridge=bridge) for client in McpClient]


def _static_url(name: str) -> str:
    """The address changes with the file, so no browser keeps an old one after an upgrade."""
    return f"/static/{name}?v={hashlib.sha256((STATIC / name).read_bytes()).hexdigest()[:10]}"
