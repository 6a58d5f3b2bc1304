"""Example sentences for a word in one sense (Nagatomo and Sasaki)."""
