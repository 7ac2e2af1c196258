"""The table server: rulebooks in, tables that people play from their browsers out."""
