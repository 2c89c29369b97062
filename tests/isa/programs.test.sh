"$HERE/compare-with-host" programs gfx900 gfx942 gfx1030 gfx1100 "gfx90a -O0"
