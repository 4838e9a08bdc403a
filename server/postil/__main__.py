import gc


def main() -> None:
    # Importing makes many objects and no garbage, so collecting meanwhile only slows the start.
    gc.disable()
    from postil import cli

    gc.freeze()
    gc.enable()
    cli.main()


if __name__ == "__main__":
    main()
