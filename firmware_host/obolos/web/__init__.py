"""What the emulator's page and the scoreboard share: their look, and how they listen."""
