"""Made-up replies to RCPT."""

from hypothesis import given
from hypothesis import strategies as st

from arettic.server.providers.builtin.smtp_replies import Mailbox, read_reply
from tests.support.fuzz import built_from, tries

PROVES_ABSENCE = (Mailbox.ABSENT, Mailbox.DISABLED, Mailbox.ABSENT_OR_MISCONFIGURED)
CODES = st.sampled_from([550, 551, 553, 556, 452, 552, 450, 250]) | st.integers(-1, 999)
STATUSES = st.sampled_from(
    ["", "5.1.1 ", "#5.1.0 ", "5.2.1 ", "5.4.1 ", "4.2.2 ", "5.1.1.1", "5.7."]
)
WORDS = built_from(
    *("user unknown", "no such ", "mailbox", "disabled", "address rejected", "quota", "5.1.1"),
    *("relay", " recipient", "<a@acme.test>", "https://", "later", "\udcff"),
)
HOSTS = st.sampled_from(["mx.acme.test", "acme.mail.protection.outlook.com"])


@tries(200)
@given(CODES, STATUSES, WORDS, HOSTS)
def test_only_a_permanent_reply_about_the_mailbox_proves_it_absent(code, status, words, host):
    mailbox = read_reply(code, status + words, host=host)
    assert (mailbox is Mailbox.ACCEPTED) == (code in (250, 251))
    assert mailbox not in PROVES_ABSENCE or 500 <= code < 600
    assert read_reply(code, f"{status}{words} (IP blocked)", host=host) not in PROVES_ABSENCE
    # The address that a reply quotes is the buyer's own text, so it must not sway the verdict.
    assert read_reply(code, f"{status}{words} <spam.disabled@acme.test>", host=host) is mailbox
