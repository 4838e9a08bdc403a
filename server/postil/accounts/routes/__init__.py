from postil.accounts.routes import admin, devices, oidc, server, sessions

blueprints = [routes.blueprint for routes in (server, sessions, oidc, devices, admin)]
