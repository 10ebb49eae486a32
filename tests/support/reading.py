"""Whole lists and files, as an org's software reads them."""

import csv
import io


def every(org, path, name, **query):
    """Follows the cursor to the end."""
    found = []
    while True:
        page = org.get(path, **query)
        found += page[name]
        if page["next_cursor"] is None:
            return found
        query["cursor"] = page["next_cursor"]


def download(org, path, **query):
    response = org.http.get(path, params=query)
    assert response.status_code == 200, response.text
    assert response.headers["Content-Type"] == "text/csv; charset=utf-8"
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"), newline="")))


def problem(response):
    """The message of a refusal for bad input."""
    error = response.json()["error"]
    assert (response.status_code, error["code"]) == (400, "invalid_input"), response.text
    return error["message"]
