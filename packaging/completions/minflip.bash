# shellcheck shell=bash
# Completion of minflip for bash.

_minflip() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} command=${COMP_WORDS[1]}
  local rules='--puzzle --size --mask --states --press --symbols --moves --reversible --ends --locked --wrap --goal --mode'
  rules+=' --graph --graph-format --graph-header'
  local work='--time-limit --memory-limit --threads --verbose --simd'
  local words='' prefix='' files=false word

  if ((COMP_CWORD == 1)); then
    words='solve analyze generate check judge puzzles --help --version'
  else
    case $previous in
      --puzzle) words=$("${COMP_WORDS[0]}" puzzles 2>/dev/null | cut -d' ' -f1) files=true ;;
      --press)
        words='cross x square knight row-and-column rows columns diagonals neighbours hex'
        prefix=${current%"${current##*,}"}
        ;;
      --goal) words='off on uniform' ;;
      --mode) words='lit-only' ;;
      --ends) words='wrap stop' ;;
      --graph-format) words='edges csv dimacs graph6 sparse6' ;;
      --graph-header) words='yes no' ;;
      --graph | --avoid | --moves | --svg | --checkpoint) files=true ;;
      --board | --fill | --size | --sizes | --mask | --states | --max-solutions | --time-limit | --memory-limit) ;;
      --threads | --simd | --method | --patterns | --par | --count | --seed | --symbols | --locked | --key) ;;
      *)
        case $command:$current in
          solve:-*)
            words="--board --fill --sizes --any --all --max-solutions --closest --json --csv --svg --method"
            words+=" --checkpoint $rules $work --help"
            ;;
          analyze:*) words="--quick --sizes --patterns --json --csv --svg $rules $work --help" ;;
          generate:*) words="--par --count --seed --unique --avoid --key --json --json-array --csv --svg $rules $work --help" ;;
          check:-*) words="--key --unique --json --csv $rules $work --help" ;;
          judge:-*) words="$work --help" ;;
          puzzles:-*) words='--help' ;;
          judge:* | puzzles:*) words=$("${COMP_WORDS[0]}" "$command" 2>/dev/null | cut -d' ' -f1) ;;
          *) files=true ;;
        esac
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
