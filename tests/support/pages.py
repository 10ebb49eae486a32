"""Reading a page as a person does, and sending its forms as a browser does."""

import lxml.html


def html(response):
    return lxml.html.fromstring(response.text, base_url=str(response.url))


def words(element):
    return " ".join(" ".join(element.itertext()).split())


def text(response):
    """What the page's main part says."""
    return words(html(response).find(".//main"))


def rows(response):
    """The cells of every table's body, as text."""
    return [[words(cell) for cell in row] for row in html(response).iterfind(".//tbody/tr")]


def follow(visitor, response, label):
    """Clicks the first link that reads `label`."""
    links = [link for link in html(response).iterfind(".//a") if words(link) == label]
    assert links, f"No link reads {label!r} in: {text(response)}"
    return visitor.get(links[0].get("href"))


def press(visitor, response, label, /, **typed):
    """Types into the form of the first button that starts with `label`, and presses it."""
    buttons = html(response).iterfind(".//form//button")
    button = next((one for one in buttons if words(one).startswith(label)), None)
    assert button is not None, f"No button reads {label!r} in: {text(response)}"
    form = next(button.iterancestors("form"))
    assert typed.keys() <= set(form.inputs.keys())
    fields = dict(form.form_values()) | typed
    if button.get("name"):
        fields[button.get("name")] = button.get("value")
    send = visitor.post if form.method == "POST" else visitor.get
    return send(form.action or str(response.url), **fields)
