# What a paper needs: its theme, a column's width, transparency and LaTeX. All data is invented.

models() {
    printf '%s\n' model,accuracy 'A model with a very long name that says everything about it,81.256' short,62.5 >m.csv
}

test_a_width_may_be_in_millimetres_or_inches() {
    models
    run 0 render-chart m.csv --theme paper --width 3.5in -o m.pdf -o m.svg --strict
    pdfinfo m.pdf >info
    holds info ' 252 x '
    run 0 render-chart m.csv --theme paper --width 88.9mm -o same.svg
    cmp m.svg same.svg
    says m.svg 'A model with a very long name that says everything about it'
    run 2 render-chart m.csv --width 2cm
    run 2 render-chart m.csv --width 85furlongs
}

test_the_paper_theme_has_no_title_and_no_text_under_7_points() {
    models
    run 0 render-chart m.csv --theme paper -o m.svg
    words m.svg >m.words
    lacks m.words accuracy
    holds m.svg '<title>accuracy'
    same "$(jq '[.lengths | to_entries[] | select(.key | endswith("_size")).value * 72 / 96] | min >= 7' \
        "$ROOT/templates/themes/paper.json")" true
}

test_a_transparent_chart_has_no_background() {
    models
    run 0 render-chart m.csv --transparent -o clear.png -o clear.svg --strict
    run 0 render-chart m.csv -o solid.png
    rsvg-convert clear.svg -o drawn.png
    same "$(convert clear.png drawn.png solid.png -format '%[fx:p{3,3}.a] ' -alpha set info:)" '0 0 1 '
}

test_latex_keeps_text_as_text() {
    printf '%s\n' model,accuracy '[a]_b & 5% #1 $x^2$ ~ {\input},81' '*<b>--|,62' >m.csv
    run 0 render-table m.csv --title $'Two\nlines' -o m.tex
    holds m.tex '{[}a{]}\_b \& 5\% \#1 \$x\textasciicircum{}2\$ \textasciitilde{} \{\textbackslash{}input\}'
    holds m.tex '\toprule'
    run 0 render-table "$EXAMPLE/sorting.txt" --series algorithm -o perf.tex
    run 0 render-table "$EXAMPLE/results/published" --kind compare -o compare.tex
    run 0 render-table "$EXAMPLE/results/published" --kind matrix -o matrix.tex
    printf '%s\n' '\documentclass{article}\usepackage{booktabs}\begin{document}' \
        '\input{m}\par\input{perf}\par\input{compare}\par\input{matrix}\end{document}' >paper.tex
    run 0 pdflatex -interaction=nonstopmode -halt-on-error paper.tex
    pdftotext paper.pdf
    holds paper.txt '& 5% #1 $x'
    holds paper.txt '{\input}'
}

test_decimals_apply_to_every_kind_of_result() {
    models
    run 0 render-chart m.csv --decimals 3 -o m.svg
    says m.svg 62.500
    run 0 render-table m.csv --decimals 0
    holds stdout '| 81 |'
    run 0 render-table m.csv --kind matrix --decimals 1
    holds stdout ' 81.3 |'
    run 0 render-table m.csv --decimals 0 --format csv
    holds stdout 81.256
    run 0 render-table "$EXAMPLE/results/published" --kind live --decimals 1
    holds stdout '| 94.4 |'
    echo 'BenchmarkParse 10 12346 ns/op' >b.txt
    run 0 render-perf b.txt --decimals 2 -o b.svg
    says b.svg '12.35 µs'
}
