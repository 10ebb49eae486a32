"""The public pages."""

from fastapi import APIRouter

router = APIRouter()
