"""The routes for fixing."""

from starlette.routing import Route

ROUTES: list[Route] = []
