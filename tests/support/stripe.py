"""A stand-in for Stripe on loopback: its API, its checkout page and its signed events.

    with StripeStandIn() as stripe:
        server = own_server(stripe=stripe.settings)
        stripe.webhook_url = f"{server.url}/webhooks/stripe"

The page's "Pay" button sends its event by itself. Otherwise a test makes events with a
`Checkout`'s methods, and sends them with `send` in whatever order it likes.
"""

import hashlib
import hmac
import json
import threading
import time
import uuid
from html import escape
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qsl

import httpx

from tests.support.receiver import LoopbackServer

SECRET_KEY = "sk_test_stand_in"
WEBHOOK_SECRET = "whsec_stand_in"
MIN_CENTS = 50
PRICE = "line_items[0][price_data]"


def stripe_id(prefix):
    return f"{prefix}_{uuid.uuid4().hex}"


def event(kind, thing, *, created=None):
    return {
        "id": stripe_id("evt"),
        "object": "event",
        "api_version": "2026-12-16.endive",
        "type": kind,
        "created": created or int(time.time()),
        "livemode": False,
        "data": {"object": thing},
    }


def signature(body, *, secret=WEBHOOK_SECRET, age_seconds=0):
    at = int(time.time()) - age_seconds
    signed = hmac.new(secret.encode(), b"%d.%s" % (at, body), hashlib.sha256).hexdigest()
    return f"t={at},v1={signed}"


class Checkout:
    """One Checkout Session. Each method gives an event, with `fields` laid over its object."""

    def __init__(self, form, base_url):
        self.form = form
        self.id, self.payment_id = stripe_id("cs_test"), stripe_id("pi")
        self.charge_id, self.dispute_id = stripe_id("ch"), stripe_id("du")
        self.url = f"{base_url}/pay/{self.id}"
        self.cents = int(form[f"{PRICE}[unit_amount]"]) * int(form["line_items[0][quantity]"])
        self.currency = form[f"{PRICE}[currency]"]

    def session(self, **fields):
        return {
            "id": self.id,
            "object": "checkout.session",
            "mode": self.form["mode"],
            "status": "open",
            "payment_status": "unpaid",
            "url": self.url,
            "amount_total": self.cents,
            "currency": self.currency,
            "client_reference_id": self.form.get("client_reference_id"),
            "payment_intent": None,
        } | fields

    def completed(self, **fields):
        return self._finished("completed", {"payment_status": "paid"} | fields)

    def payment_arrived(self):
        return self._finished("async_payment_succeeded", {"payment_status": "paid"})

    def payment_failed(self):
        return self._finished("async_payment_failed", {})

    def expired(self):
        return event("checkout.session.expired", self.session(status="expired", url=None))

    def refunded(self, cents_in_all, **fields):
        charge = self._part(self.charge_id, "charge", self.cents)
        totals = {"amount_refunded": cents_in_all, "refunded": cents_in_all == self.cents}
        return event("charge.refunded", charge | totals | fields)

    def refund(self, kind, name, cents, status):
        refund = self._part(f"re_{name}_{self.charge_id}", "refund", cents)
        return event(f"refund.{kind}", refund | {"charge": self.charge_id, "status": status})

    def dispute(self, kind, status, *, created=None, **fields):
        dispute = self._part(self.dispute_id, "dispute", self.cents)
        dispute |= {"charge": self.charge_id, "status": status, "balance_transactions": []}
        return event(f"charge.dispute.{kind}", dispute | fields, created=created)

    def _finished(self, kind, fields):
        done = {"status": "complete", "url": None, "payment_intent": self.payment_id}
        return event(f"checkout.session.{kind}", self.session(**done | fields))

    def _part(self, part_id, kind, cents):
        return {
            "id": part_id,
            "object": kind,
            "amount": cents,
            "currency": self.currency,
            "payment_intent": self.payment_id,
        }


class StripeStandIn:
    def __init__(self):
        self._server = LoopbackServer(("127.0.0.1", 0), _Handler)
        self._server.stripe = self
        self.url = f"http://127.0.0.1:{self._server.server_address[1]}"
        self.settings = {
            "secret_key": SECRET_KEY,
            "webhook_secret": WEBHOOK_SECRET,
            "base_url": self.url,
        }
        self.webhook_url = None
        self.checkouts = {}
        # The headers of each call to the API.
        self.calls = []
        # Statuses with which the next calls fail, one each.
        self.failures = []
        # While this is clear, calls are taken and left hanging.
        self.answering = threading.Event()
        self.answering.set()
        self._http = httpx.Client(timeout=60, verify=False)

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.answering.set()
        self._server.shutdown()
        self._server.server_close()
        self._http.close()

    def checkout_at(self, url):
        return self.checkouts[url.rpartition("/")[2]]

    def send(self, *events):
        for one in events:
            body = json.dumps(one, indent=2).encode()
            response = self.post(body, signature(body))
            assert response.status_code == 200, response.text

    def post(self, body, signed):
        headers = {"Content-Type": "application/json; charset=utf-8"}
        if signed:
            headers["Stripe-Signature"] = signed
        return self._http.post(self.webhook_url, content=body, headers=headers)

    def create_session(self, headers, form):
        self.calls.append(headers)
        self.answering.wait()
        if self.failures:
            return _error(self.failures.pop(0), f"Something is wrong with the key {SECRET_KEY}.")
        if headers["Authorization"] != f"Bearer {SECRET_KEY}":
            return _error(401, "Invalid API key.")
        checkout = Checkout(form, self.url)
        if checkout.cents < MIN_CENTS or "success_url" not in form:
            return _error(400, "The amount is too low, or success_url is missing.")
        self.checkouts[checkout.id] = checkout
        return 200, checkout.session()


def _error(status, message):
    kind = "api_error" if status >= 500 else "invalid_request_error"
    return status, {"error": {"type": kind, "message": message}}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        checkout = self.server.stripe.checkouts.get(self.path.removeprefix("/pay/"))
        if checkout is None:
            return self._answer(404, "text/plain", "There is no such checkout.")
        page = (
            "<!doctype html><title>Checkout</title>"
            f"<h1>{escape(checkout.form[f'{PRICE}[product_data][name]'])}</h1>"
            f"<p>${checkout.cents // 100}.{checkout.cents % 100:02}</p>"
            '<form method="post"><button>Pay</button></form>'
            f'<a href="{escape(checkout.form["cancel_url"])}">Back</a>'
        )
        return self._answer(200, "text/html; charset=utf-8", page)

    def do_POST(self):
        stripe = self.server.stripe
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        if self.path == "/v1/checkout/sessions":
            status, answer = stripe.create_session(self.headers, dict(parse_qsl(body)))
            self._answer(status, "application/json", json.dumps(answer))
        else:
            checkout = stripe.checkout_at(self.path)
            stripe.send(checkout.completed())
            self._answer(303, "text/plain", "", Location=checkout.form["success_url"])

    def _answer(self, status, media_type, text, **headers):
        self.send_response(status)
        for name, value in ({"Content-Type": media_type} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass
