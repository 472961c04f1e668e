# Completion of minflip for fish. Written by scripts/write-options from the table in src/api/options.cpp. Do not edit.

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
complete -c minflip -n __fish_use_subcommand -a analyze -d 'What is solvable under some rules, and how hard it gets'
complete -c minflip -n __fish_use_subcommand -a generate -d 'Boards of exactly the par that you ask'
complete -c minflip -n __fish_use_subcommand -a check -d 'Audit a level pack'
complete -c minflip -n __fish_use_subcommand -a judge -d 'A contest problem, in its exact format'
__minflip_for judge -a '(__minflip_names judge)'
complete -c minflip -n __fish_use_subcommand -a puzzles -d 'List the built-in puzzles, or print one as a puzzle file'
__minflip_for puzzles -a '(__minflip_names puzzles)'

__minflip_for 'solve' -l board -x -d 'One board, such as 010/110/011'
__minflip_for 'solve' -l fill -x -d 'The board with every cell in one state'
__minflip_for 'solve' -l sizes -x -d 'A table with a row for each square size'
__minflip_for 'analyze' -l quick -d 'No search: leave out the worst case and the distribution'
__minflip_for 'analyze' -l patterns -x -d 'The most quiet patterns to draw'
__minflip_for 'analyze' -l sizes -x -d 'A table with a row for each square size'
__minflip_for 'generate' -l par -x -d 'The fewest presses; a range rises through the pack. Only pieces need none'
__minflip_for 'generate' -l count -x -d 'How many boards'
__minflip_for 'generate' -l seed -x -d 'Decides the boards'
__minflip_for 'generate' -l unique -d 'Only boards with one shortest solution'
__minflip_for 'generate' -l symmetry -x -a 'mirror turn both' -d 'Only boards that are their own image, from left to right or under a half turn'
__minflip_for 'generate' -l keep -x -d 'Only boards with these states, in which ? is any state'
__minflip_for 'generate' -l avoid -rF -d 'A pack whose boards are not to be repeated'
__minflip_for 'generate' -l key -x -d 'That pack'\''s own names for keys'
__minflip_for 'check' -l key -x -d 'The pack'\''s own names for keys, such as par=MinMoves,board=start'
__minflip_for 'check' -l unique -d 'Also tell which levels have one shortest solution'
__minflip_for 'solve analyze generate check' -l puzzle -rF -a '(__minflip_names puzzles)' -d 'The puzzle, whose rules the options below override'
__minflip_for 'solve analyze generate check' -l size -x -d 'Rows and columns; without it, each board brings its own'
__minflip_for 'solve analyze generate check' -l mask -x -d 'The size and the holes (_) of every board'
__minflip_for 'solve analyze generate check' -l states -x -d 'How many states the cells have, or a count for each'
__minflip_for 'solve analyze generate check' -l symbols -x -d 'A character or a word for each state: XO, or eagle,snake,whale'
__minflip_for 'solve analyze generate check' -l press -x -a 'cross x square knight row-and-column rows columns diagonals neighbours hex hex-columns' -d 'What a press changes'
__minflip_for 'solve analyze generate check' -l moves -rF -d 'A row for each move, with its step for each cell: "1 -1 0/0 1 1"'
__minflip_for 'solve analyze generate check' -l reversible -d 'Every move can also be made backwards'
__minflip_for 'solve analyze generate check' -l ends -x -a 'wrap stop none' -d 'Whether a cell goes round from its last state, stops there, or is a counter'
__minflip_for 'solve analyze generate check' -l locked -x -d '1 on each cell that counts, but cannot be pressed'
__minflip_for 'solve analyze generate check' -l wrap -d 'The edges join'
__minflip_for 'solve analyze generate check' -l goal -x -a 'off on uniform' -d 'One state for all, a board in which ? is any state, or a word'
__minflip_for 'solve analyze generate check' -l mode -x -a 'free lit-only unlit-only' -d 'Whether any cell may be pressed, only a lit one, or only one at 0'
__minflip_for 'solve analyze generate check' -l moves-format -x -a 'rows columns lists links' -d 'Whether the moves are rows or columns of steps, lists of cells, or links to other cells'
__minflip_for 'solve analyze generate check' -l pieces -x -d 'Pieces that are each laid once, as pictures of steps: 11/10,111,1'
__minflip_for 'solve analyze generate check' -l graph -rF -d 'Play on a graph: an edge list, DIMACS, or lines of graph6 or sparse6'
__minflip_for 'solve analyze generate check' -l graph-format -x -a 'edges csv dimacs graph6 sparse6' -d 'Where the text of a graph leaves doubt'
__minflip_for 'solve analyze generate check' -l graph-header -x -a 'yes no' -d 'Whether the first line of an edge list is a header'
__minflip_for 'solve' -l any -d 'Any solution, without looking for the shortest'
__minflip_for 'solve' -l all -d 'Every shortest solution'
__minflip_for 'solve' -l max-solutions -x -d 'The most solutions to give'
__minflip_for 'solve' -l closest -d 'Leave the fewest cells wrong'
__minflip_for 'solve' -l fewest -x -a 'presses runs' -d 'The fewest presses, or the fewest runs of one move, such as a plate'\''s slides'
__minflip_for 'solve' -l checkpoint -rF -d 'Save one board'\''s search here, and resume from it'
__minflip_for 'solve' -l method -x -a 'walk transform lines quarters split table information-sets matching relaxation buckets wrong-cells syndrome lattice slices certificates counters layouts beam a-star boards narrow best-first' -d 'Force a search method, for tests'
__minflip_for 'solve analyze generate check' -l json -d 'One JSON object a line'
__minflip_for 'generate' -l json-array -d 'One JSON array'
__minflip_for 'solve analyze' -l csv -d 'A row of CSV for each size or graph'
__minflip_for 'generate check' -l csv -d 'A row of CSV for each level'
__minflip_for 'solve analyze generate' -l svg -rF -d 'Also draw the results in a file'
__minflip_for 'solve analyze generate check judge' -l time-limit -x -d 'Seconds, for each board or size'
__minflip_for 'solve analyze generate check judge' -l memory-limit -x -d 'Bytes, or such as 512M; by default, half of what the machine has'
__minflip_for 'solve analyze generate check judge' -l threads -x -d 'By default, one for each core'
__minflip_for 'solve analyze generate check judge' -l verbose -d 'Name the method and the instruction set, on standard error'
__minflip_for 'solve analyze generate check judge' -l simd -x -d 'Force an instruction set, for tests'

functions --erase __minflip_for
