"""Callers of the API: in this process, or over HTTP."""

import contextvars

import requests

from postil.core.db import db
from postil.core.ids import new_id


class _Caller:
    """Paths are given without /api/v1."""

    account_id = None

    def get(self, path, **query):
        return self.call("GET", path, query=query)

    def post(self, path, body=None, **options):
        return self.call("POST", path, json=body, **options)

    def put(self, path, body=None):
        return self.call("PUT", path, json=body)

    def patch(self, path, body=None):
        return self.call("PATCH", path, json=body)

    def delete(self, path):
        return self.call("DELETE", path)

    def try_mutation(self, name, /, **args):
        """Pushes one mutation, and returns its verdict."""
        mutations = [{"id": new_id(), "name": name, "args": args}]
        return self._sync("push", mutations=mutations)["results"][0]

    def mutate(self, name, /, **args):
        verdict = self.try_mutation(name, **args)
        assert verdict["ok"], verdict
        return verdict["result"]

    def pull(self, cursors=None, **options):
        return self._sync("pull", cursors=cursors or {}, **options)

    def rows(self, kind):
        """The rows of one kind that a new device would get."""
        changes = self.pull(limit=1000)["changes"]
        return [change["row"] for change in changes if change["kind"] == kind and change["row"]]

    def _sync(self, route, **body):
        reply = self.post(f"/sync/{route}", {"protocol": 1, "account_id": self.account_id, **body})
        assert reply.status_code == 200, reply.text
        return reply.json if isinstance(reply.json, dict) else reply.json()


class AppCaller(_Caller):
    """Replies are Flask's: `reply.json` is a property."""

    def __init__(self, app, account_id=None, token=None):
        self.account_id = account_id
        self.token = token
        self.client = app.test_client()

    def call(self, method, path, *, query=None, headers=(), **options):
        headers = (
            {"Authorization": f"Bearer {self.token}", **dict(headers)} if self.token else headers
        )
        # In an empty context the request gets a database session of its own, as in production.
        reply = contextvars.Context().run(
            self.client.open,
            f"/api/v1{path}",
            method=method,
            query_string=query or None,
            headers=headers,
            buffered=True,
            **options,
        )
        db.session.rollback()
        db.session.expire_all()
        return reply


class HttpCaller(_Caller):
    """Replies are requests': `reply.json()` is a method."""

    def __init__(self, url, token=None):
        self.url = url
        self.token = token
        self.session = requests.Session()
        self.session.trust_env = False
        if token:
            self.session.headers["Authorization"] = f"Bearer {token}"
            self.account_id = self.get("/me").json()["id"]

    def call(self, method, path, *, query=None, **options):
        url = f"{self.url}/api/v1{path}"
        return self.session.request(method, url, params=query, timeout=120, **options)
