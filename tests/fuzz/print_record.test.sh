source "$HERE/fuzz.sh"
printf '%-23s\0%8s%8s%8s' '%-+5hhd %#llx %08.3f%%' one two three >seeds/numbers
printf '%-23s\0%8s%8s%s\0' '%*.*s %p %c %n %zu %' one two three >seeds/stars
fuzz 20000 256 "$SOURCE/runtime/core/print_record.c"
