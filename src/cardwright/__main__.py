from cardwright.support.stopping import stop_on_signals

if __name__ == "__main__":
    stop_on_signals()  # before the command's libraries, which are slow to load

    from cardwright.cli.app import main

    main()
