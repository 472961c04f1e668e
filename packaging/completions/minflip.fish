# Completion of minflip for fish.

# What `minflip puzzles` or `minflip judge` lists, as names and descriptions.
function __minflip_names
    minflip $argv 2>/dev/null | string replace -r ' +' \t
end

function __minflip_for --argument-names commands
    complete -c minflip -n "__fish_seen_subcommand_from $commands" $argv[2..]
end

complete -c minflip -n 'not __fish_seen_subcommand_from solve check' -f
complete -c minflip -l help -d 'Show the help'
complete -c minflip -n __fish_use_subcommand -l version -d 'Show the version'
complete -c minflip -n __fish_use_subcommand -a solve -d 'The fewest presses for each board'
complete -c minflip -n __fish_use_subcommand -a analyze -d 'What is solvable, and how hard it gets'
complete -c minflip -n __fish_use_subcommand -a generate -d 'Boards of an exact par'
complete -c minflip -n __fish_use_subcommand -a check -d 'Audit a level pack'
complete -c minflip -n __fish_use_subcommand -a judge -d 'A contest problem in its exact format'
complete -c minflip -n __fish_use_subcommand -a puzzles -d 'List or print the built-in puzzles'
__minflip_for judge -a '(__minflip_names judge)'
__minflip_for puzzles -a '(__minflip_names puzzles)'

set -l ruled 'solve analyze generate check'
__minflip_for $ruled -l puzzle -rF -a '(__minflip_names puzzles)' -d 'A built-in puzzle or a TOML file'
__minflip_for $ruled -l size -x -d 'Rows x columns'
__minflip_for $ruled -l mask -x -d 'The size and holes of every board'
__minflip_for $ruled -l states -x -d '2 to 256'
__minflip_for $ruled -l press -x -a 'cross x square knight row-and-column rows columns diagonals neighbours hex' -d 'Shape'
__minflip_for $ruled -l symbols -x -d 'A character or a word for each state'
__minflip_for $ruled -l moves -rF -d 'A row of steps for each move'
__minflip_for $ruled -l reversible -d 'Every move also goes backwards'
__minflip_for $ruled -l ends -x -a 'wrap stop' -d 'What a cell does after its last state'
__minflip_for $ruled -l locked -x -d 'Cells that cannot be pressed'
__minflip_for $ruled -l wrap -d 'The edges join'
__minflip_for $ruled -l goal -x -a 'off on uniform' -d 'What to reach'
__minflip_for $ruled -l mode -x -a lit-only -d 'Which cells may be pressed'
__minflip_for $ruled -l graph -rF -d 'Play on a graph'
__minflip_for $ruled -l graph-format -x -a 'edges csv dimacs graph6 sparse6' -d 'The format of the graph'
__minflip_for $ruled -l graph-header -x -a 'yes no' -d 'Whether an edge list has a header'
__minflip_for $ruled -l json -d 'One JSON object a line'
__minflip_for $ruled -l csv -d 'Print CSV'

__minflip_for "$ruled judge" -l time-limit -x -d 'Seconds for each board or size'
__minflip_for "$ruled judge" -l memory-limit -x -d 'Such as 512M'
__minflip_for "$ruled judge" -l threads -x -d 'How many to use'
__minflip_for "$ruled judge" -l verbose -d 'Name the method and the instruction set'
__minflip_for "$ruled judge" -l simd -x -d 'Force an instruction set'

__minflip_for 'solve analyze generate' -l svg -rF -d 'Also draw the results'
__minflip_for 'solve analyze' -l sizes -x -d 'A row for each square size'
__minflip_for solve -l board -x -d 'One board, inline'
__minflip_for solve -l fill -x -d 'Every cell in one state'
__minflip_for solve -l any -d 'Any solution'
__minflip_for solve -l all -d 'Every shortest solution'
__minflip_for solve -l max-solutions -x -d 'The most solutions to give'
__minflip_for solve -l closest -d 'Leave the fewest cells wrong'
__minflip_for solve -l method -x -d 'Force a search method'
__minflip_for solve -l checkpoint -rF -d 'Save and resume the search'
__minflip_for analyze -l quick -d 'Do no search'
__minflip_for analyze -l patterns -x -d 'The most quiet patterns to draw'
__minflip_for generate -l par -x -d 'The fewest presses'
__minflip_for generate -l count -x -d 'How many boards'
__minflip_for generate -l seed -x -d 'Decides the boards'
__minflip_for generate -l unique -d 'One shortest solution only'
__minflip_for generate -l avoid -rF -d 'A pack not to repeat'
__minflip_for 'generate check' -l key -x -d "The pack's own names for keys"
__minflip_for check -l unique -d 'Tell which levels have one shortest solution'
__minflip_for generate -l json-array -d 'One JSON array'

functions --erase __minflip_for
