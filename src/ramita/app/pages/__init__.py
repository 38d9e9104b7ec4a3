"""The pages, one module for each step. Each has a Flask blueprint, `pages`."""
