"""Running a sheet over HTTP, and reading what became of it."""

import base64
import csv
import io
import uuid

from tests.support.api_clients import credits
from tests.support.waiting import wait_until


def new_domain(label="acme"):
    """A domain that no other test uses. The sandbox vendors act on the words of `label`."""
    return f"{label}.d{uuid.uuid4().hex[:10]}.test"


def upload(content, name="leads.csv"):
    data = content.encode() if isinstance(content, str) else content
    return {"name": name, "content_base64": base64.b64encode(data).decode()}


def people_at(domain, *first_names):
    return [{"First name": name, "Last name": "Reed", "Website": domain} for name in first_names]


def calls_at(server, *domains):
    return [call for call in server.vendors.calls if call.subject.endswith(domains)]


class RunningSheet:
    def __init__(self, agent, **fields):
        self.agent = agent
        self.accepted = agent.post("/v1/sheets", **fields)
        assert "sheet_id" in self.accepted, self.accepted
        self.path = f"/v1/sheets/{self.accepted['sheet_id']}"

    def view(self):
        return self.agent.get(self.path)

    def wait_for(self, condition):
        def view_if_so():
            return view if condition(view := self.view()) else None

        return wait_until(view_if_so, sweep_at_once=False)

    def wait_until_waiting(self):
        view = self.wait_for(lambda view: view["status"] not in ("queued", "running"))
        assert view["status"] == "waiting", view
        return view

    def finish(self):
        self.ended = self.wait_for(lambda view: view["finished_at"])
        self.charged = credits(self.ended["charged"])
        assert self.charged <= credits(self.accepted["max_charge"])
        return self

    def rows(self, limit=1000):
        rows, cursor = [], "0"
        while cursor:
            page = self.agent.get(f"{self.path}/rows", cursor=cursor, limit=limit)
            rows, cursor = rows + page["rows"], page["next_cursor"]
        return rows

    def statuses(self):
        return [row["status"] for row in self.rows()]

    def savings(self):
        """By economy, the look-ups and the credits."""
        return {s["economy"]: (s["lookups"], credits(s["saved"])) for s in self.view()["savings"]}

    def file(self):
        response = self.agent.http.get(f"{self.path}/file")
        assert response.status_code == 200, response.text
        return response

    def table(self):
        return list(csv.reader(io.StringIO(self.file().content.decode("utf-8-sig"))))


def run_sheet(agent, **fields):
    return RunningSheet(agent, **fields).finish()
