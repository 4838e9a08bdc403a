from postil.papers.routes import library, review

blueprints = [library.blueprint, review.blueprint]
