"""Following the org's jobs, reading their results, and cancelling them."""

from typing import Any

from fastapi import APIRouter
from starlette.responses import Response

from arettic.server.accounts.agent_names import agent_names
from arettic.server.http.web.access import Member, Owner
from arettic.server.http.web.owner.downloads import csv_file
from arettic.server.http.web.owner.grid.job_csv import job_csv
from arettic.server.http.web.owner.grid.of_job import job_grid
from arettic.server.http.web.owner.grid.pages import GridQuery
from arettic.server.http.web.owner.purchased_items import find_purchase
from arettic.server.purchases.jobs.cancelled_items import cancelled_counts
from arettic.server.purchases.jobs.owner_cancel import cancel_job_as_owner
from arettic.server.purchases.jobs.views import ItemRange, get_job, list_jobs
from arettic.server.reports.names import names_of, purchase_name
from arettic.server.store import Tx

router = APIRouter(prefix="/jobs")


@router.get("")
async def show_jobs(ctx: Member) -> Response:
    found = await ctx.store.read(list_jobs, org_id=ctx.org_id, agent_id=None, paging=ctx.paging)
    named = [one for job in found["jobs"] for one in (job["job_id"], job["agent_id"])]
    names = await ctx.store.read(names_of, ctx.org_id, named)
    cancelled = await ctx.store.read(cancelled_counts, [job["job_id"] for job in found["jobs"]])
    return ctx.render("owner/jobs.html", **found, names=names, cancelled=cancelled)


@router.get("/{job_id}")
async def show_job(ctx: Member, job_id: str) -> Response:
    shown = await ctx.store.read(_job_with_results, ctx.org_id, job_id, ctx.parse(GridQuery))
    names = await ctx.store.read(agent_names, ctx.org_id)
    return ctx.render("owner/job.html", **shown, agent_names=names)


@router.get("/{job_id}/results.csv")
async def download_results(ctx: Member, job_id: str) -> Response:
    job = await ctx.store.read(find_purchase, ctx.org_id, job_id, called="job")
    return csv_file(f"job-{job.id}.csv", job_csv(ctx.store, job))


@router.post("/{job_id}/cancel")
async def cancel(ctx: Owner, job_id: str) -> Response:
    notice = "The job had already finished, so nothing was cancelled."
    if await ctx.store.write(
        cancel_job_as_owner, org_id=ctx.org_id, job_id=job_id, actor=ctx.actor
    ):
        notice = "Every item that had not started is released. Any that are mid-call still settle."
    return ctx.redirect(f"{ctx.home}/jobs/{job_id}", notice)


def _job_with_results(tx: Tx, org_id: str, job_id: str, query: GridQuery) -> dict[str, Any]:
    """They are read together, so that a job that is done shows no pending item."""
    purchase = find_purchase(tx, org_id, job_id, called="job")
    return {
        "job": get_job(tx, org_id=org_id, agent_id=None, job_id=job_id, items=ItemRange(limit=1)),
        "purchase": purchase,
        "name": purchase_name(purchase),
        "cancelled": cancelled_counts(tx, [job_id]).get(job_id, 0),
        "grid": job_grid(tx, purchase, query),
    }
