# Installing, and what the tools generate from their options.

# Uses the tools that are built: -o keeps make from looking at them again.
make_goal() {
    MAKEFLAGS= make -s -C "$ROOT" -o all BUILD="$BUILD" "$@" >/dev/null
}

tools() {
    basename -a -s .c "$ROOT"/render/tools/{proofsheet,render-*,report-*}.c
}

options_of() {
    "$1" --help | sed -n 's/^  \(-., \|    \)\(--[a-z-]*\).*/\2/p'
}

# offered_by_bash TOOL WORD...: the completions of the last word.
offered_by_bash() {
    local COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMPREPLY
    . <("$1" --generate bash)
    trap - ERR # compgen fails when it finds nothing. This function runs only in a subshell.
    "_${1//-/_}" "$1" "${*: -1}" "${*: -2:1}" || fail "the completion of $1 failed"
    echo "${COMPREPLY[*]}"
}

# completed_by_zsh LINE...: what a real zsh makes of each line, when Tab is pressed after it.
completed_by_zsh() {
    zsh -f -s "$@" <<'END'
zmodload zsh/zpty
zpty shell TERM=dumb zsh -f -i
zpty -w shell 'fpath=(~+/functions $fpath); autoload compinit; compinit -u -D'
zpty -w shell 'keep() { print -r -- $BUFFER >>lines; BUFFER= }; zle -N keep; bindkey "^T" keep'
for line; do
    zpty -w -n shell "$line"$'\t\C-t'
done
zpty -w shell exit
zpty -r shell >/dev/null
cat lines
END
}

test_an_installed_tree_can_be_moved() {
    (umask 077 && make_goal install DESTDIR="$PWD/a stage" PREFIX=/opt/sheet)
    mv 'a stage/opt/sheet' moved
    same "$(find moved ! -perm -444)" ''
    for tool in $(tools); do
        run 0 "moved/bin/$tool" --version
        holds "moved/share/man/man1/$tool.1" '.SH OPTIONS'
        holds "moved/share/bash-completion/completions/$tool" "complete -o filenames -F"
        holds "moved/share/zsh/site-functions/_$tool" "#compdef $tool"
    done
    holds moved/share/doc/proofsheet/LICENSE 'MIT License'
    [ -x moved/share/proofsheet/published/arena/model ] || fail 'an example cannot be run'
    holds moved/share/proofsheet/fonts/OFL.txt 'Open Font License'

    review=moved/share/doc/proofsheet/published/example/source_review.json
    run 0 moved/bin/report-validate "$review" \
        --schema moved/share/proofsheet/schema/source-review.schema.json
    run 0 moved/bin/render-chart --strict "$review" -o moved.svg \
        --theme moved/share/proofsheet/templates/themes/dark.json
    run 0 render-chart "$review" --theme dark -o built.svg
    cmp moved.svg built.svg

    rm -r moved/share/proofsheet/fonts
    run 2 moved/bin/render-chart "$review"
    holds stderr moved/share/proofsheet/fonts

    rm moved/bin/render-live
    run 2 moved/bin/proofsheet live "$review"
    holds stderr 'moved/bin/render-live: error: cannot start the program'
}

test_uninstall_removes_only_what_was_installed() {
    make_goal install PREFIX="$PWD/prefix"
    touch prefix/bin/other prefix/share/proofsheet/templates/mine.json
    make_goal uninstall PREFIX="$PWD/prefix"
    same "$(find prefix -type f | sort)" 'prefix/bin/other
prefix/share/proofsheet/templates/mine.json'
    absent prefix/share/proofsheet/fonts
    absent prefix/share/doc/proofsheet
}

test_manual_pages_say_what_help_says() {
    for tool in $(tools); do
        SOURCE_DATE_EPOCH=1700000000 "$tool" --generate man >page.1
        run 0 groff -man -ww -Tutf8 -P-cbou -rLL=300n page.1
        same "$(cat stderr)" ''
        holds stdout 2023-11-14
        same "$(sed -n '/^OPTIONS/,/^EXIT/s/^ \{7\}\(-., \)\?\(--[a-z-]*\).*/\2/p' stdout)" \
            "$(options_of "$tool")"
        "$tool" --help | sed -n '/^Examples:/,/^$/s/^ \+//p' >examples
        while read -r example; do
            holds stdout "$example"
        done <examples
    done
}

test_bash_completes_options_values_and_paths() {
    for tool in $(tools); do
        same "$(offered_by_bash "$tool" --)" "$(options_of "$tool" | xargs)"
    done
    mkdir data
    touch dawn.json
    same "$(offered_by_bash render-chart --order '')" 'score given name'
    same "$(offered_by_bash render-chart --order = g)" given
    same "$(offered_by_bash render-chart --theme da | xargs -n 1 | sort | xargs)" 'dark data dawn.json'
    same "$(offered_by_bash render-chart --input-dir da)" data
    same "$(offered_by_bash render-chart --title da)" ''
    same "$(offered_by_bash render-chart --strict daw)" dawn.json
    same "$(offered_by_bash proofsheet com)" 'compare compare-chart'
    same "$(offered_by_bash proofsheet chart)" chart
    same "$(offered_by_bash proofsheet chart --order = g)" given
}

test_zsh_completes_options_values_and_paths() {
    mkdir functions
    touch dawn.json
    typed=() expected=()
    for tool in $(tools); do
        "$tool" --generate zsh >"functions/_$tool"
        typed+=("$tool --generate=z")
        expected+=("$tool --generate=zsh")
    done
    typed+=('render-chart --brea' 'render-chart --theme li'{g,x} 'render-chart -o daw' 'render-chart daw')
    expected+=('render-chart --breakdown' 'render-chart --theme li'{ght,x} 'render-chart -o dawn.json'
        'render-chart dawn.json')
    typed+=('proofsheet scat' 'proofsheet chart --brea')
    expected+=('proofsheet scatter' 'proofsheet chart --breakdown')
    same "$(completed_by_zsh "${typed[@]}" | sed 's/ $//')" "$(printf '%s\n' "${expected[@]}")"
}
