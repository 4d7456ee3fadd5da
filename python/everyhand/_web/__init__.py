"""The web page: its server, its routes, and the page itself in index.html and static/."""
