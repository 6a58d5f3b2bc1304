"""Storage: SQLAlchemy tables, one store, and Alembic migrations."""
