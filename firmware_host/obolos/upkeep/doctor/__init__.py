"""`obolos doctor`: what is wrong with this Pi or its parts, and how to mend it."""
