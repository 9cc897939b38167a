"""The tutor in a browser. `tutor.web:app` is the WSGI application.

Each page reads its form, calls the library and shows the result. The form carries all the state, so the server
keeps nothing between requests.
"""

from tutor.web.application import create_app

__all__ = ["app", "create_app"]

app = create_app()
