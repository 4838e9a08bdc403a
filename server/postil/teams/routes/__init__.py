from postil.teams.routes import invitations, teams

blueprints = [teams.blueprint, invitations.blueprint]
