"""Fails unless the page at the given address shows the eight-card table."""

import shutil
import sys

from playwright.sync_api import sync_playwright

with sync_playwright() as playwright:
    page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
    page.goto(f"{sys.argv[1]}#/decks?draw=8")
    page.get_by_text("45,652,128").wait_for()
