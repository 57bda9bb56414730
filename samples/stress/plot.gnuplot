# Plots the lines "ENGINE COUNT COST" of the file `points` as text, each marked by its engine.
set terminal dumb nofeed size 80, 28
set title "ns a particle against particles: fountain, update and pack\nM mote   * limit.c   L LOVE   G Godot"
stats "points" using 2:3 nooutput
set xrange [STATS_min_x / 1.5 : STATS_max_x * 1.5] # a mark on the border would be hidden
set yrange [STATS_min_y / 2.5 : STATS_max_y * 2.5]
set logscale xy
set format x "%.0f"
set tics nomirror scale 0
unset key
mark(engine) = engine eq "mote" ? "M" : engine eq "limit" ? "*" : engine eq "love" ? "L" : "G"
plot "points" using 2:3:(mark(strcol(1))) with labels
