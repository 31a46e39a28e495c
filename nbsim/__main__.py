"""`python -m nbsim`."""

from nbsim.cli import main

if __name__ == "__main__":
    main()
