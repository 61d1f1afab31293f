# gnuplot -c matrix.gnuplot OUTPUT STATUSES.csv TASKS SUBJECTS: a box for each status, with row labels.
tasks = int(ARG3)
subjects = int(ARG4)
set terminal svg size 880, 24 * tasks + 100
set output ARG1
set datafile separator ","
unset key
set xrange [-0.5:subjects - 0.5]
set yrange [tasks - 0.5:-0.5]
set style fill solid noborder
colour(status) = status eq "pass" ? 0x2da44e : status eq "fail" ? 0xcf222e : status eq "timeout" ? 0xbf8700 : 0xd0d7de
plot ARG2 skip 1 using (int($0) % subjects):(int($0) / subjects):(0.45):(0.45):(colour(strcol(3))) \
         with boxxyerror linecolor rgb variable, \
     '' skip 1 every subjects using (NaN):0:ytic(2)
