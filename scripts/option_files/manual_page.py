"""The manual page, in the macros of man(7)."""

from .table import NOTICE, Command, Option, Table, either

DESCRIPTION = r""".SH DESCRIPTION
In a toggle puzzle, such as Lights Out, each press steps some cells through their states.
.B minflip
finds the fewest presses that reach the goal and proves that no fewer do, or proves that there is no solution.
Results go to standard output, and everything else to standard error.
SIGINT and SIGTERM end the run after it prints the best answer so far.
.PP
An option with no value may also be given as
.B =true
or
.BR =false ,
so
.B \-\-wrap=false
parts the edges that a puzzle joins.
.SH BOARDS
A board has one row a line, or
.B /
between rows, and a blank line goes between boards.
Cells are digits or the puzzle's symbols, packed or separated.
With two states,
.B .
and
.B #
serve for 0 and 1.
.B _
is a hole.
A title may stand above a board.
A nested list, a spreadsheet's CSV and a game ID of Simon Tatham's Flip are boards too.
"""

ENDING = """.SH EXIT STATUS
.TP
.B 0
Everything was answered.
.TP
.B 1
A board is unsolvable, a pack has a fault, or no board has that par.
.TP
.B 2
Bad input or usage, or a failed write.
.TP
.B 3
A limit or a signal ended the work early.
.TP
.B 4
A fault in minflip itself, such as an answer that failed its replay.
.PP
Where several apply, 4 comes first, then 2, then 3, then 1.
.SH ENVIRONMENT
.TP
.B NO_COLOR
If it is set and not empty, there is no colour on a terminal.
"""

# The groups that several commands share are told once.
SHARED = {"RULES": ("rules", "graph"), "LIMITS": ("limits", "diagnostics")}


def escaped(text: str) -> str:
    return text.replace("\\", r"\e").replace("-", r"\-").replace('"', r"\(dq")


def entry(option: Option, beside: list[Option]) -> str:
    names = {other.name for other in beside}
    rivals = [other.name for other in beside if option.name in other.excludes]
    rivals += [name for name in option.excludes if name in names]
    text = option.described(dashes=True) + (f". Not with {either([f'--{name}' for name in rivals])}" if rivals else "")
    value = rf" \fI{escaped(option.value)}\fR" if option.value else ""
    return ".TP\n" + rf"\fB\-\-{escaped(option.name)}\fR{value}" + f"\n{escaped(text)}.\n"


def synopsis(command: Command, options: list[Option]) -> str:
    words = [rf"\fBminflip {command.name}\fR"]
    words += [r"[\fIoption\fR...]"] if options else []
    words += [rf"[\fI{command.operand}\fR{'...' if command.takes_several else ''}]"] if command.operand else []
    return " ".join(words) + "\n"


def subsection(command: Command, options: list[Option]) -> str:
    text = f".SS {command.name}\n{escaped(command.description)}\n.PP\n.nf\n{escaped(command.examples)}.fi\n"
    if command.operand:
        text += f".TP\n.I {command.operand}\n{escaped(command.operand_help)}.\n"
    own = [option for option in options if not any(option.group in groups for groups in SHARED.values())]
    return text + "".join(entry(option, options) for option in own)


def page(table: Table) -> str:
    commands = [(command, table.of("command", command.name)) for command in table.commands]
    text = f'.\\" {NOTICE}\n.TH MINFLIP 1 "" minflip "User Commands"\n'
    text += ".SH NAME\nminflip \\- exact solver, analyser and generator for toggle puzzles\n.SH SYNOPSIS\n.nf\n"
    text += "".join(synopsis(*each) for each in commands)
    text += r"\fBminflip\fR \fB\-\-help\fR | \fB\-\-version\fR" + f"\n.fi\n{DESCRIPTION}.SH COMMANDS\n"
    text += "".join(subsection(*each) for each in commands)
    for heading, groups in SHARED.items():
        options = [option for option in table.of("command") if option.group in groups]
        takers = [command.name for command in table.commands if command.name in options[0].calls]
        text += f".SH {heading}\nFor {either(takers)}.\n" + "".join(entry(option, options) for option in options)
    return text + ENDING
