"""The engine. It imports neither Streamlit nor the database."""

VERSION = "0.1.0"
