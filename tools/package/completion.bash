# Bash completion for trundle, trundle-view and trundle-compare. Commands, options and choices are
# read from the program's own --help, so they cannot fall out of step with it.
# shellcheck shell=bash

_trundle_offer() {
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -W "$1" -- "$cur")
}

# The names that `trundle vehicles` or `trundle grounds` lists. The viewer may be installed alone.
_trundle_offer_built_in() {
    _trundle_offer "$("${program%trundle*}trundle" "$1" 2>/dev/null | awk '{ print $1 }')"
}

# _trundle_offer_value OPTION VALUE-AS-HELP-SHOWS-IT
_trundle_offer_value() {
    case $2 in
    *FILE* | CARD) _filedir ;;
    U | U\[*) _trundle_offer "mm cm m km in ft usft yd mi" ;;
    [a-z]*\|*) _trundle_offer "${2//|/ }" ;;
    esac
    case $1 in
    --vehicle | --trailer) _trundle_offer_built_in vehicles ;;
    --profile) _trundle_offer_built_in grounds ;;
    esac
}

_trundle() {
    local cur prev words cword
    _init_completion -s || return
    local program=${words[0]/#\~/$HOME} command='' help value
    if [[ ${program##*/} == trundle ]] && ((cword > 1)); then
        command=${words[1]}
    fi
    help=$("$program" ${command:+"$command"} --help 2>/dev/null) || return

    value=$(awk -F '  +' -v option="$prev" '
        /^  --/ && split($2, parts, " ") > 1 && parts[1] == option { print parts[2] }' <<<"$help")
    if [[ $value ]]; then
        _trundle_offer_value "$prev" "$value"
    elif [[ $cur != -* && $help == *$'\nCommands:'* ]]; then
        _trundle_offer "$(awk '/^Commands:/, /^$/ { if (/^  [a-z]/) print $1 }' <<<"$help")"
    elif [[ $cur != -* && ($command == vehicles || $command == grounds) ]]; then
        _trundle_offer_built_in "$command"
    else
        _trundle_offer "$(awk '/^  --/ { print $1 }' <<<"$help")"
    fi
}

complete -F _trundle trundle trundle-view trundle-compare
