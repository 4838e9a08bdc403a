"""What every route shares: sign-in, guards and errors."""

from postil.api.blueprint import Blueprint
from postil.api.signin import caller, optional_caller, public

__all__ = ["Blueprint", "caller", "optional_caller", "public"]
