"""Task types and their pass rules. Pure: no clock, network or database."""

from arettic.rules.base import InvalidInput, Json, Subject, TaskType, Verdict
from arettic.rules.enrich_company import EnrichCompany
from arettic.rules.enrich_person import EnrichPerson
from arettic.rules.extract_url import ExtractUrl
from arettic.rules.find_email import FindEmail
from arettic.rules.verify_email import VerifyEmail
from arettic.rules.web_search import WebSearch

__all__ = ["TASK_TYPES", "InvalidInput", "Json", "Subject", "TaskType", "Verdict"]

TASK_TYPES: dict[str, TaskType] = {
    task.name: task
    for task in (
        FindEmail(),
        VerifyEmail(),
        EnrichCompany(),
        EnrichPerson(),
        WebSearch(),
        ExtractUrl(),
    )
}
