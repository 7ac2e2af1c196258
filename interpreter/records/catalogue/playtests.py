"""The words of a playtest's report."""

SEAT = "Player {number}"
TEAM = "Team {number}"
