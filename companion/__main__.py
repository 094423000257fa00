"""Where the `companion` command starts."""

import gc


def main() -> None:
    # What the imports make lives as long as the process, so no collection need ever look at it.
    # That saves about a tenth of the time that starting takes.
    gc.disable()
    from companion import cli

    gc.freeze()
    gc.enable()
    cli.main(prog_name="companion")


if __name__ == "__main__":
    main()
