"""Reports and pages as plain text or Markdown."""
