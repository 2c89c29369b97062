source "$HERE/fuzz.sh"
printf '\xef\xbb\xbf# two\r\ngfx1030 75\ngfx942:xnack+:sramecc-\n' >seeds/map
cp "$SOURCE/examples/capability-map/ccmap.conf" seeds
fuzz 10000 512 "$SOURCE"/support/{capability_map,gpu,toolkit}.c
