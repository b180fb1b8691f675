"""The view's routes, under a project's address."""

from fastapi import APIRouter

router = APIRouter()
