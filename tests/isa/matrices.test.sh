"$HERE/compare-with-host" matrices gfx942 gfx1100
