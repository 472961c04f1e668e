"""Completion for bash, fish and zsh. The program itself is asked for the names of puzzles and of problems."""

from .table import NOTICE, Option, Table

FILE_KINDS = ("path", "steps", "puzzle", "pack")

BASH = r"""# shellcheck shell=bash
# Completion of minflip for bash. @notice@

_minflip() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} command=${COMP_WORDS[1]}
  local words='' prefix='' files=false word

  if ((COMP_CWORD == 1)); then
    words='@commands@ --help --version'
  else
    case $previous in
@values@      *)
        case $command:$current in
@words@        esac
        ;;
    esac
  fi

  COMPREPLY=()
  while IFS= read -r word; do COMPREPLY+=("$word"); done < <(
    compgen -P "$prefix" -W "$words" -- "${current#"$prefix"}"
    if $files; then compgen -f -- "$current"; fi
  )
}

complete -o filenames -F _minflip minflip
"""

FISH = r"""# Completion of minflip for fish. @notice@

# What `minflip puzzles` or `minflip judge` lists, as names and descriptions.
function __minflip_names
    minflip $argv 2>/dev/null | string replace -r ' +' \t
end

function __minflip_for --argument-names commands
    complete -c minflip -n "__fish_seen_subcommand_from $commands" $argv[2..]
end

complete -c minflip -n 'not __fish_seen_subcommand_from @readers@' -f
complete -c minflip -l help -d 'Show the help'
complete -c minflip -n __fish_use_subcommand -l version -d 'Show the version'
@lines@
functions --erase __minflip_for
"""

ZSH = r"""#compdef minflip
# Completion of minflip for zsh. @notice@

# The first column of what `minflip puzzles` or `minflip judge` lists.
_minflip_names() {
  compadd -- ${${(f)"$(_call_program names $minflip_program $1)"}%% *}
}

local minflip_program=$words[1]

if (( CURRENT == 2 )); then
  local -a choices=(
@commands@    '--help:Show the help'
    '--version:Show the version'
  )
  _describe command choices
  return
fi

shift words
(( CURRENT-- ))
case $words[1] in
@cases@esac
"""


def filled(template: str, **parts: str) -> str:
    for name, text in {"notice": NOTICE, **parts}.items():
        template = template.replace(f"@{name}@", text)
    return template


def quoted(text: str) -> str:
    """The three shells all read this alike."""
    return "'" + text.replace("'", "'\\''") + "'"


def choices_of(option: Option) -> str:
    return "yes no" if option.kind == "yes_no" else " ".join(option.choices)


def bash_names(command: str) -> str:
    return f'words=$("${{COMP_WORDS[0]}}" {command} 2>/dev/null | cut -d" " -f1)'


def bash_value(option: Option) -> str:
    steps = [bash_names("puzzles")] if option.kind == "puzzle" else []
    steps += [f"words={quoted(choices_of(option))}"] if choices_of(option) else []
    steps += ['prefix=${current%"${current##*,}"}'] if option.kind == "words" and option.choices else []
    steps += ["files=true"] if option.kind in FILE_KINDS else []
    return f"      --{option.name}) {' '.join([*steps, ';;'])}\n"


def bash(table: Table) -> str:
    values: dict[str, str] = {}
    for option in table.of("command"):
        if option.kind != "flag":
            values.setdefault(option.name, bash_value(option))
    words = ""
    for command in table.commands:
        names = " ".join(f"--{option.name}" for option in table.of("command", command.name))
        words += f"          {command.name}:{'-' if command.operand else ''}*) words='{f'{names} --help'.strip()}' ;;\n"
        if command.operand:
            operand = "files=true" if command.operand == "FILE" else bash_names(command.name)
            words += f"          {command.name}:*) {operand} ;;\n"
    commands = " ".join(command.name for command in table.commands)
    return filled(BASH, commands=commands, values="".join(values.values()), words=words)


def fish_option(option: Option, commands: list[str]) -> str:
    words = ["__minflip_for", quoted(" ".join(name for name in commands if name in option.calls)), "-l", option.name]
    words += [] if option.kind == "flag" else ["-rF" if option.kind in FILE_KINDS else "-x"]
    words += ["-a", "'(__minflip_names puzzles)'"] if option.kind == "puzzle" else []
    words += ["-a", quoted(choices_of(option))] if choices_of(option) else []
    return " ".join([*words, "-d", quoted(option.help)]) + "\n"


def fish(table: Table) -> str:
    lines = ""
    for command in table.commands:
        lines += f"complete -c minflip -n __fish_use_subcommand -a {command.name} -d {quoted(command.summary)}\n"
        if command.operand not in ("", "FILE"):
            lines += f"__minflip_for {command.name} -a '(__minflip_names {command.name})'\n"
    commands = [command.name for command in table.commands]
    lines += "\n" + "".join(fish_option(option, commands) for option in table.of("command"))
    readers = " ".join(command.name for command in table.commands if command.operand == "FILE")
    return filled(FISH, readers=readers, lines=lines)


def zsh_action(option: Option) -> str:
    if option.kind == "puzzle":
        return '{_minflip_names puzzles; _files -g "*.toml"}'
    if option.kind in FILE_KINDS:
        return "_files"
    if option.kind == "words" and option.choices:
        return f"_values -s , {option.name} {choices_of(option)}"
    return f"({choices_of(option)})" if choices_of(option) else ""


def zsh_option(option: Option) -> str:
    text = option.help.replace("]", r"\]").replace(":", r"\:")
    value = "" if option.kind == "flag" else f":{option.value.lower()}:{zsh_action(option)}"
    return f"{'*' if option.kind == 'keys' else ''}--{option.name}[{text}]{value}"


def zsh(table: Table) -> str:
    cases = ""
    for command in table.commands:
        specs = [*map(zsh_option, table.of("command", command.name)), "--help[Show the help]"]
        if command.operand:
            action = "_files" if command.operand == "FILE" else f"{{_minflip_names {command.name}}}"
            specs.append(f"{'*' if command.takes_several else ''}:{command.operand.lower()}:{action}")
        lines = "".join(f" \\\n      {quoted(spec)}" for spec in specs)
        cases += f"  {command.name})\n    _arguments{lines}\n    ;;\n"
    commands = "".join(f"    {quoted(f'{command.name}:{command.summary}')}\n" for command in table.commands)
    return filled(ZSH, commands=commands, cases=cases)
