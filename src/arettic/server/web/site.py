"""Adds the pages to the app."""

from fastapi import FastAPI

from arettic.server.services import Services


def install(app: FastAPI, services: Services) -> None:
    pass
