"""What every route shares: sign-in, guards and errors."""

from postil.api.blueprint import Blueprint
from postil.api.signin import caller, optional_caller, public

API_PREFIX = "/api/v1"

__all__ = ["API_PREFIX", "Blueprint", "caller", "optional_caller", "public"]
