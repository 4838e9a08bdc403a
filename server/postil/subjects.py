"""Each subject is a package whose parts are found by name.

models      its tables
rows        the kinds of row that it syncs, registered with `sync.changes.row_kind`
mutations   registered with `sync.registry.mutation`
routes      `blueprints`, a list
commands    `commands`, a list
background  `running(app)`, a context manager that is open while the server serves
"""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

SUBJECTS = (
    "accounts",
    "teams",
    "papers",
    "sync",
    "notes",
    "reading",
    "lists",
    "search",
    "meaning",
    "imports",
    "exports",
    "portability",
    "sources",
    "operations",
)


def load_parts(part: str) -> list[ModuleType]:
    present = [f"postil.{subject}" for subject in SUBJECTS if find_spec(f"postil.{subject}")]
    return [import_module(f"{name}.{part}") for name in present if find_spec(f"{name}.{part}")]
