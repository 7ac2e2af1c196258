"""Turns results and rulebooks into terminal text, HTML pages, PDFs and card lists."""
