"""Saying what is wanted for an uploaded file, seeing its price and its pilot, and running it."""

from fastapi import APIRouter
from starlette.responses import Response

from arettic.server.accounts.agent_names import agent_names
from arettic.server.accounts.spending_agents import active_agents
from arettic.server.errors import Code, Refusal
from arettic.server.fields import Identifier, Request
from arettic.server.http.web import csrf
from arettic.server.http.web.access import Member, Owner
from arettic.server.http.web.owner.grid.pages import GridQuery
from arettic.server.http.web.owner.sheets import wants_form
from arettic.server.http.web.owner.sheets.results import read_results
from arettic.server.http.web.owner.sheets.steps import Step, go_to, redirect_from, setup_of
from arettic.server.ledger.balance import get_wallet, org_balance
from arettic.server.sheets.uploads.quotes import choose, last_pilot, quoted_setup
from arettic.server.sheets.uploads.setup import PILOT_ROWS, Extent
from arettic.server.sheets.uploads.start import Consent, start_upload

router = APIRouter(prefix="/sheets/uploads/{upload_id}")


class RunForm(Request):
    extent: Extent
    revision: int
    approves: Identifier | None = None


@router.get("/wants")
async def show_wants(ctx: Owner, upload_id: str) -> Response:
    setup = await setup_of(ctx, upload_id)
    return redirect_from(ctx, upload_id, setup, Step.wants) or ctx.render(
        "owner/sheets/wants.html",
        upload_id=upload_id,
        setup=setup,
        typed=ctx.fields if ctx.refusal else setup.typed,
        agents=await ctx.store.read(active_agents, ctx.org_id, first="live"),
        agent_names=await ctx.store.read(agent_names, ctx.org_id),
        subjects=wants_form.subjects(setup),
        comparisons=wants_form.COMPARISONS,
        max_conditions=wants_form.MAX_CONDITIONS,
    )


@router.post("/wants")
async def choose_wants(ctx: Owner, upload_id: str) -> Response:
    setup = await setup_of(ctx, upload_id)
    if elsewhere := redirect_from(ctx, upload_id, setup, Step.wants):
        return elsewhere
    with ctx.trying():
        await choose(
            ctx.services,
            org_id=ctx.org_id,
            upload_id=upload_id,
            choices=wants_form.choices_sent(ctx, setup),
            typed={name: value for name, value in ctx.fields.items() if name != csrf.FIELD},
        )
        return go_to(ctx, upload_id, Step.run)
    assert ctx.refusal, "only a refusal leads here"
    ctx.refusal = wants_form.in_the_forms_words(ctx.refusal, ctx.fields)
    return await show_wants(ctx, upload_id)


@router.get("/run")
async def show_price(ctx: Member, upload_id: str) -> Response:
    read, setup = ctx.store.read, await setup_of(ctx, upload_id)
    if not (ctx.is_owner or setup.choices or setup.sheet_id):
        raise Refusal(Code.forbidden, "An owner has yet to say what is wanted for this file.")
    # The pilot is read first. If it has ended by then, the price that follows leaves it out.
    pilot = await read(last_pilot, setup)
    results = None
    if setup.pilot_id:
        results = await read(read_results, ctx.org_id, setup.pilot_id, ctx.parse(GridQuery))
    with ctx.trying():
        setup = await quoted_setup(ctx.services, org_id=ctx.org_id, upload_id=upload_id)
    return redirect_from(ctx, upload_id, setup, Step.run) or ctx.render(
        "owner/sheets/run.html",
        upload_id=upload_id,
        setup=setup,
        pilot=results,
        running_pilot_id=pilot.id if pilot and not pilot.finished_at else None,
        pilot_rows=PILOT_ROWS,
        balance=org_balance(await read(get_wallet, ctx.org_id))["total"],
        agent_names=await read(agent_names, ctx.org_id),
    )


@router.post("/run")
async def run(ctx: Owner, upload_id: str) -> Response:
    await setup_of(ctx, upload_id)
    with ctx.trying():
        form = ctx.parse(RunForm)
        consent = Consent(ctx.actor, form.extent, form.revision, form.approves)
        await ctx.services.run_shielded(
            start_upload(ctx.services, org_id=ctx.org_id, upload_id=upload_id, consent=consent)
        )
        return go_to(ctx, upload_id, Step.run)
    return await show_price(ctx, upload_id)
