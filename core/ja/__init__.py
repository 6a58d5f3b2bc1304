"""Japanese: analysis, levels, inflection and candidate sources."""
