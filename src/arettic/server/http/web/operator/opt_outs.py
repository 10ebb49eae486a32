"""The list of people whose data is never sold."""

import asyncio

from fastapi import APIRouter
from starlette.responses import Response

from arettic.server.accounts.opt_outs import Someone, add_opt_out, list_opt_outs, remove_opt_out
from arettic.server.fields import AnEmail, Email, Request
from arettic.server.http.web.access import Operator
from arettic.server.privacy.erase import erase_everywhere, in_words

router = APIRouter(prefix="/opt-outs")


class Search(Request):
    address: Email | None = None


@router.get("")
async def show_opt_outs(ctx: Operator) -> Response:
    address = None
    with ctx.trying():
        address = ctx.parse(Search).address
    found, next_cursor = await ctx.store.read(list_opt_outs, ctx.paging, email=address)
    return ctx.render(
        "operator/opt_outs.html", opt_outs=found, next_cursor=next_cursor, address=address
    )


@router.post("")
async def add(ctx: Operator) -> Response:
    with ctx.trying():
        who = ctx.parse(Someone)
        notice = f"{who.email} is on the opt-out list."
        if "erase" in ctx.fields:
            if "confirmed" not in ctx.fields:
                return ctx.render("entry/erase.html", who=who, scope="every org", back=ctx.path)
            erased = await asyncio.to_thread(erase_everywhere, ctx.store, who, actor=ctx.actor)
            notice = " ".join([notice, in_words(erased), *erased["left"]])
        else:
            await ctx.store.write(
                add_opt_out,
                email=who.email,
                name=who.name,
                profile=who.linkedin_url,
                actor=ctx.actor,
            )
        return ctx.redirect("/operator/opt-outs", notice)
    return await show_opt_outs(ctx)


@router.post("/remove")
async def remove(ctx: Operator) -> Response:
    email = ctx.parse(AnEmail).email
    await ctx.store.write(remove_opt_out, email=email, actor=ctx.actor)
    return ctx.redirect("/operator/opt-outs", f"{email} is off the opt-out list.")
