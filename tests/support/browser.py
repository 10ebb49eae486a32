"""Chromium, driven by Playwright, kept to loopback."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.support.needs import need
from tests.support.people import sign_in_path

WIDE = {"width": 1280, "height": 800}
NARROW = {"width": 390, "height": 844}
WAIT_MILLISECONDS = 60_000
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
LIGHT = [
    # Without a graphics card, Chromium would emulate one.
    "--disable-gpu",
    "--disable-software-rasterizer",
    # No script runs for long enough to repay the optimizing compilers.
    "--js-flags=--max-opt=1",
]


@contextmanager
def chromium():
    # The headless shell is the same engine without a browser's own windows, so it has less to do.
    program = shutil.which("chromium-headless-shell") or need("chromium")
    expect.set_options(timeout=WAIT_MILLISECONDS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=[*OFFLINE, *LIGHT])
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def tab(browser, server, *, signed_in_as=None, **options):
    """Fails if a script throws, or the content security policy blocks anything of ours."""
    problems = []

    def note_violation(message):
        if "Content Security Policy" in message.text:
            problems.append(message.text)

    with browser.new_context(base_url=server.url, **{"viewport": WIDE} | options) as context:
        context.set_default_timeout(WAIT_MILLISECONDS)
        page = context.new_page()
        page.on("pageerror", problems.append)
        page.on("console", note_violation)
        if signed_in_as:
            context.request.post(sign_in_path(server, signed_in_as), max_redirects=0)
        yield page
    assert problems == []
