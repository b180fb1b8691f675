"""What routes answer with."""

from pathlib import Path

from fastapi import Response
from pydantic_core import to_json

STATIC = Path(__file__).parents[1] / "static"
# An SVG can hold a script, which must not run as one of our pages.
PICTURE_POLICY = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:"


def json_text(text: str) -> Response:
    return Response(text, media_type="application/json")


def json_response(content: object) -> Response:
    return Response(to_json(content), media_type="application/json")
