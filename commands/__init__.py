"""The parts of the `hiraku` command."""
