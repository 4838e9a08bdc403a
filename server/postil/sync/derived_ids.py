from postil.ids import digest


def derived_id(*sources: str) -> str:
    """The same id whenever the same thing is made again, as it may be after a restore."""
    return digest("/".join(sources))[:24]
