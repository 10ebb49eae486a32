"""The databases that sequences start from. Each is migrated once, and then copied."""

import shutil
import subprocess
from contextlib import contextmanager

import psycopg

from arettic.sandbox.dns import SandboxDns
from arettic.sandbox.vendors import SandboxVendors
from arettic.server.settings import Settings
from arettic.server.store import Store
from arettic.server.store.engines import open_engine
from tests.model.first_release import OPEN_WORK
from tests.model.ledger import PROVIDER_DAILY_ITEMS
from tests.model.lookups import VERIFIER
from tests.support.databases import SECRET_KEY

# Three quarters of this is the model's lease. It is so long that no timer ever renews one.
RECOVERY_SECONDS = 3600


@contextmanager
def databases(folder, postgres=None):
    """Gives a function from `is_upgraded` to a database in its first state."""
    with SandboxVendors() as vendors, SandboxDns() as dns:
        limits = {
            "recovery_seconds": RECOVERY_SECONDS,
            "provider_daily_items": PROVIDER_DAILY_ITEMS,
        }
        wiring = {"providers": vendors.settings(), "dns_server": dns.address, "verifier": VERIFIER}
        made = {}

        def fresh(*, is_upgraded=False):
            if is_upgraded not in made:
                place = folder / ("upgraded" if is_upgraded else "new")
                settings = wiring | {"limits": limits}
                made[is_upgraded] = Database(place, postgres, settings, is_upgraded=is_upgraded)
            vendors.calls.clear()
            return made[is_upgraded].reset()

        yield fresh


class Database:
    def __init__(self, folder, postgres, settings, *, is_upgraded):
        self.is_upgraded, self._postgres = is_upgraded, postgres
        self._original = folder / "original"
        if postgres:
            self._original_url = postgres.create_database()
            settings = settings | {"secret_key": SECRET_KEY, "database_url": self._original_url}
        if is_upgraded:
            settings = settings | self._load_the_first_releases()
        original = Settings.model_validate(settings | {"data_dir": str(self._original)})
        Store(original, may_upgrade=True).close()

        copy = {"data_dir": str(folder / "copy")}
        if postgres:
            copy["database_url"] = f"{self._original_url}_copy"
        self.settings = Settings.model_validate(settings | copy)
        self.reset()
        # Every sequence uses this one, since it keeps the statements that it has compiled.
        self.engine = open_engine(self.settings)

    def reset(self):
        if self._postgres:
            name = self._original_url.rpartition("/")[2]
            with psycopg.connect(self._postgres.url("postgres"), autocommit=True) as connection:
                connection.execute(f"DROP DATABASE IF EXISTS {name}_copy WITH (FORCE)")
                connection.execute(f"CREATE DATABASE {name}_copy TEMPLATE {name}")
        else:
            shutil.rmtree(self.settings.data_dir, ignore_errors=True)
            shutil.copytree(self._original, self.settings.data_dir)
        return self

    def _load_the_first_releases(self):
        """Gives the settings that go with its data."""
        if not self._postgres:
            shutil.copytree(OPEN_WORK / "sqlite", self._original)
            return {}
        folder = OPEN_WORK / "postgresql"
        load = ["-X", "-v", "ON_ERROR_STOP=1", "-f", folder / "dump.sql", self._original_url]
        subprocess.run([self._postgres.bin / "psql", *load], check=True, stdout=subprocess.DEVNULL)
        return {"secret_key": (folder / "secret.key").read_text().strip()}
