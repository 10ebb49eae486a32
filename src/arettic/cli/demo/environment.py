"""What the tour runs on: a server, the simulated vendors and DNS, an agent and its owner."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from arettic import Arettic
from arettic.sandbox.dns import SandboxDns
from arettic.sandbox.server import Served, served
from arettic.sandbox.vendors import SandboxVendors

# Low enough for one batch of the tour to need an approval.
THRESHOLD_CREDITS = 250
OWNER_TIMEOUT_SECONDS = 60


@dataclass(frozen=True, slots=True)
class DemoEnvironment:
    folder: Path
    server: Served
    agent: Arettic
    # The org API, in the place of a person at the dashboard.
    owner: httpx.Client


def _settings(vendors: SandboxVendors, dns: SandboxDns) -> dict[str, object]:
    return {
        "providers": vendors.settings(),
        "dns_server": dns.address,
        # The simulated DNS puts every name here, and a page there would be refused as private.
        "private_networks": "127.0.0.1/32",
        # No site answers there, so the simulated vendor reads pages and the server fetches none.
        "builtin": {"extract_url": False},
    }


@contextmanager
def demo_environment() -> Iterator[DemoEnvironment]:
    with (
        TemporaryDirectory(prefix="arettic-demo-") as name,
        SandboxVendors() as vendors,
        SandboxDns() as dns,
        served(Path(name), _settings(vendors, dns)) as server,
    ):
        saved = json.loads(Path(name, "credentials.json").read_bytes())
        with httpx.Client(
            base_url=f"{server.url}/v1/org",
            headers={"Authorization": f"Bearer {saved['org_key']}"},
            timeout=OWNER_TIMEOUT_SECONDS,
            trust_env=False,
        ) as owner:
            request = {"name": "Tour guide", "mode": "live", "threshold": THRESHOLD_CREDITS}
            key = owner.post("/agents", json=request).raise_for_status().json()["key"]
            with Arettic(key, base_url=server.url) as agent:
                yield DemoEnvironment(Path(name), server, agent, owner)
