# Completion for stagewright. Commands and options come from its own --help.

_stagewright() {
  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} commands choices=
  commands=$("$1" --help 2>/dev/null | sed -n 's/^  \([a-z]\+\)  .*/\1/p')

  # Bash makes a word of the = in --engine=mugen.
  [[ $word == = ]] && word=
  [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}

  if [[ $before == --engine ]]; then
    choices="mugen ikemen moondust thextech smbx2"
  elif [[ $before == --sff ]]; then
    choices="1 2.00 2"
  elif [[ $before == --sweep ]]; then
    choices="across up zoom across,up across,zoom up,zoom across,up,zoom"
  elif [[ $before == --encoding ]]; then
    choices="WINDOWS-1252 CP932 GB18030 BIG5 UHC WINDOWS-1251 WINDOWS-1250 UTF-8"
  elif [[ $word == -* ]] && ((COMP_CWORD > 1)) && grep -qxF -- "${COMP_WORDS[1]}" <<<"$commands"; then
    choices=$("$1" "${COMP_WORDS[1]}" --help | grep -oE -- '--[a-z][a-z-]*')
  elif [[ $word == -* ]]; then
    choices="--help --version"
  elif ((COMP_CWORD == 1)); then
    choices=$commands
  elif [[ $before == sprites ]] && ((COMP_CWORD == 2)); then
    choices="export pack"
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _stagewright stagewright
