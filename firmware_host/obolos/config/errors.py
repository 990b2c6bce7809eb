from obolos.rules import ObolosError


class BadConfig(ObolosError):
    """The config cannot be used as it stands."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(cause, remedy)
        self.cause, self.remedy = cause, remedy

    def __str__(self) -> str:
        return f"{self.cause}. {self.remedy}"
