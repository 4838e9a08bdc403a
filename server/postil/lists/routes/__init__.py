from postil.lists.routes import entries, links, lists

blueprints = [lists.blueprint, entries.blueprint, links.blueprint]
