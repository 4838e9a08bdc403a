"""What forking.py does once, so that no fork has to."""

import gc

import psycopg  # noqa: F401
from sqlalchemy.orm import configure_mappers

import postil.cli
import postil.serving.server  # noqa: F401

configure_mappers()
gc.freeze()
