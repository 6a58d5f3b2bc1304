"""English: analysis, ages and levels, inflection, candidates and grading."""
