"""How much the long tests do: a slice by default, and the whole with OBOLOS_SOAK=1."""

import os

WHOLE = os.environ.get("OBOLOS_SOAK") == "1"
TIMEOUT = 3600 if WHOLE else 300
RECOVERY = 5.0  # seconds from a cause passing to the next result on the glass
