"""The routes for calibrating."""

from starlette.routing import Route

ROUTES: list[Route] = []
