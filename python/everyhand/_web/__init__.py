"""The web page: its server, its routes, and under static/ the page itself."""
