"""Templates that the code no longer uses, but that stored games may hold.

A stored phrase is translated by its English template. Before rewording or deleting one, copy its call here,
as in `phrase("{seat} has left.", seat="")`, so that `make translations` keeps its translations.
"""

from core.engine.phrase import Phrase, counted, phrase

RETIRED: tuple[Phrase, ...] = (
    phrase("It leaves behind: {items}.", items=""),
    phrase("Then bring a unit that reached the objective back over the main line"),
    counted("{n} infantry unit on turn 3", "{n} infantry units on turn 3", 1),
    phrase('I cannot read "{typed}" as dice. Try 2d6+1, or 3 infantry for battle dice.', typed=""),
    phrase(
        "I cannot tell what the columns are. Add a first row such as name,count,text. If each whole line is "
        "a card's name, add a first row that says only: name"
    ),
    phrase("Row {row}: the name is longer than {most} characters.", row=0, most=0),
    phrase("This is a workbook or an archive. Save the sheet as CSV, and send that."),
)
