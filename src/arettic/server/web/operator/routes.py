"""The operator console's pages."""

from fastapi import APIRouter

router = APIRouter(prefix="/operator")
