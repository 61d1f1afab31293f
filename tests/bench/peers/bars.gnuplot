# gnuplot -c bars.gnuplot TERMINAL OUTPUT DATA TITLE: the leaderboard, from lines of name and score.
eval "set terminal " . ARG1
set output ARG2
set datafile separator tab
set title ARG4 noenhanced
set ytics noenhanced
set xrange [0:100]
set yrange [:] reverse
set style fill solid
unset key
plot ARG3 using ($2 / 2):0:($2 / 2):(0.3):ytic(1) with boxxyerror, \
     ARG3 using 2:0:(sprintf("%g", $2)) with labels left offset 1, 0
