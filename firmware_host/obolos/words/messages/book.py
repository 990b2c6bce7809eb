"""Putting the last game right, at the table."""

from obolos.model.messages import Lines
from obolos.words.declaring import item, notice, title, translatable

# Translators: to say which named player played the last game on this side of the table
to_assign = item.fixed(translatable("Change who played"))
assign_menu = title.fixed(translatable("WHO PLAYED HERE?"))
to_nobody = item.fixed(translatable("Nobody named"))


@item
def to_void(*, undo: bool) -> str:
    # Translators: to void a game is to take it out of the standings
    return translatable("Count the last game") if undo else translatable("Void the last game")


@notice
def assign(*, name: str) -> Lines:
    return translatable("CHANGE WHO PLAYED?"), translatable("Here: {name}")


assign_to_nobody = notice.fixed(
    translatable("CHANGE WHO PLAYED?"), translatable("Here: nobody named")
)


@notice
def void(*, undo: bool) -> Lines:
    if undo:
        return translatable("COUNT THE LAST GAME?"), translatable("It is rated again")
    return translatable("VOID THE LAST GAME?"), translatable("It stays in the history")
