"""Small tables to try Ramita on. They say nothing about real patients or customers."""

from pathlib import Path

EXAMPLES = Path(__file__).parent
"""The folder that holds them."""
