"""The only code that touches torch and transformers. Importing this package imports neither."""
