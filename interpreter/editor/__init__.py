"""Support for text editors: the language server, highlighting, and the VS Code extension."""
