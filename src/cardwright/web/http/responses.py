"""What routes answer with."""

from pathlib import Path

from fastapi import Response
from pydantic_core import to_json

STATIC = Path(__file__).parents[1] / "static"


def json_text(text: str) -> Response:
    return Response(text, media_type="application/json")


def json_response(content: object) -> Response:
    return Response(to_json(content), media_type="application/json")
