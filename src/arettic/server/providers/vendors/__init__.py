"""One file a vendor. A vendor is in the catalog once it has its line here."""

from arettic.server.providers.vendors import exa, hunter, neverbounce, zerobounce

VENDORS = (
    hunter.VENDOR,
    zerobounce.VENDOR,
    neverbounce.VENDOR,
    exa.VENDOR,
)
