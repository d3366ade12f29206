"""Tokens, sentences, names, places, keywords and the sentence encoder."""
