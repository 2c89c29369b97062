"$HERE/compare-with-host" integers gfx900 gfx942 gfx1030 gfx1100
