"""Blocks as text, Markdown, HTML and chart files; an analysis as JSON and CSV."""
