"""What every route shares: sign-in, lanes, guards and errors."""

from postil.api import lanes
from postil.api.blueprint import Blueprint
from postil.api.signin import caller, optional_caller, public

API_PREFIX = "/api/v1"

__all__ = ["API_PREFIX", "Blueprint", "caller", "lanes", "optional_caller", "public"]
