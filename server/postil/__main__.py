import gc

# At Python's 700, the objects of an import's batch outlive a collection, and bring on full ones.
_OBJECTS_BETWEEN_COLLECTIONS = 20_000


def main() -> None:
    # Importing makes many objects and no garbage, so collecting meanwhile only slows the start.
    gc.disable()
    from postil import cli

    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    gc.enable()
    cli.main()


if __name__ == "__main__":
    main()
