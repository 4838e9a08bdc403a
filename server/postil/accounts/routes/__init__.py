from postil.accounts.routes import devices, server, sessions

blueprints = [server.blueprint, sessions.blueprint, devices.blueprint]
