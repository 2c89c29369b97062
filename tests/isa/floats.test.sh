"$HERE/compare-with-host" floats gfx900 gfx942 gfx1030 gfx1100
