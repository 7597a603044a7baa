# Generated from the command line by: go test ./app -run Current -update
_scorp() {
  local word=${COMP_WORDS[COMP_CWORD]} flags
  case ${COMP_WORDS[1]} in
    keys) flags='' ;;
    plugin) flags='' ;;
    bench) flags='--seconds --size --json' ;;
    ops) flags='--json --check' ;;
    recover) flags='--list --output --discard' ;;
    render) flags='--output --size --clear --animation --frame --sequence --turntable' ;;
    convert) flags='--encoding --animation --define --unit --visible --each' ;;
    check) flags='--json --wall --overhang --apart --bed' ;;
    info) flags='--json --animation --frame' ;;
    run) flags='--code --define' ;;
    *) flags='--size --no-panels --frames --error-box' ;;
  esac
  COMPREPLY=()
  if [[ $word == -* ]]; then
    mapfile -t COMPREPLY < <(compgen -W "$flags --help --config --gpu --validate --cpuprofile --version" -- "$word")
  elif ((COMP_CWORD == 1)); then
    mapfile -t COMPREPLY < <(compgen -f -W 'window run info check convert render recover ops bench plugin keys' -- "$word")
  fi
}
complete -o default -o filenames -F _scorp scorp
