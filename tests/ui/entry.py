"""AppTest's way in. Run on app.py itself, it would show a page without the shell."""

from app import main

main()
