"""What every page shares: its look, templates, headers and choice of language."""
