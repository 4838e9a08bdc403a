"""What each kind of evidence adds to the log odds that a paper introduced a name.

tests/benchmarks/fit_names.py prints these, from model-labelled names.
"""

WEIGHTS = {
    "proposes it": 2.3,
    "is its title": 0.0,
    "proposes its meaning": 0.5,
    "proposes a name that starts so": 0.1,
    "proposes a name that holds it": -0.8,
    "proposes another name": -1.2,
    "in title": 0.6,
    "starts title": 1.6,
    "ends title": 0.6,
    "meaning in title": 1.3,
    "meaning starts title": 1.1,
    "meaning is title": 0.8,
    "meaning in abstract": 0.4,
    "after a proposal": 0.2,
    "cited": -1.1,
    "repeats": 0.4,
    "in opening": 0.3,
    "absent": 0.4,
    "title length": -0.9,
    "rise": 0.6,
    "rise in titles": -0.2,
    "titles just before": 0.6,
    "share before": -0.4,
    "uses that year": -0.8,
    "uses just after": 0.6,
    "earlier users": -1.4,
    "earlier proposers": -0.4,
}
