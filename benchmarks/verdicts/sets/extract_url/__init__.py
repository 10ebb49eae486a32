"""Model-labelled pages, each tried through the built-in reader and as a vendor's whole text."""

from collections.abc import Iterator

from arettic.rules import TASK_TYPES
from arettic.rules.base import Json
from arettic.server.documents.document import Document
from arettic.server.documents.html_text import fragment_text
from arettic.server.documents.read import read_document
from benchmarks.verdicts import Part, Trial, judged
from benchmarks.verdicts.sets.extract_url.samples import Sample, samples
from benchmarks.verdicts.tables import Case

TASK = TASK_TYPES["extract_url"]
PAGES_PER_CASE = 32


def answers(sample: Sample) -> dict[str, Json]:
    """The page in each form that a tool may hand to the rule."""
    html = sample.html()
    read = read_document(Document(sample.final_url, "text/html; charset=utf-8", html.encode()))
    page = {"url": sample.final_url, "http_status": 200, "title": sample.title}
    return {
        "reader": page | (read or {}),
        "markdown": page | {"content": sample.markdown()},
        "text": page | {"content": fragment_text(html).replace("\n\n", "\n")},
    }


def trials_of(sample: Sample) -> Iterator[Trial]:
    input = TASK.clean({"url": sample.url})
    for form, answer in answers(sample).items():
        verdict = TASK.check(input, answer)
        label = f"{sample.kind} {sample.language} {sample.url} as {form}: {verdict.reason}"
        yield judged(label, good=sample.is_good, charged=verdict.status == "passed")


def trials(part: Part) -> Iterator[Trial]:
    for sample in samples(part):
        yield from trials_of(sample)


def cases(part: Part) -> Iterator[Case]:
    """A few of the pages in every form, for the golden vectors."""
    for sample in list(samples(part))[::PAGES_PER_CASE]:
        for answer in answers(sample).values():
            yield Case(sample.url, sample.is_good, {"url": sample.url}, answer)
