# What the driver's tests share. The file `plan` holds what nvcc last said: commands or messages.

# plan ARGUMENT...: writes the commands to the file `plan`.
plan() { nvcc --dryrun "$@" 2>plan; }
has() { grep -qE -- "$1" plan || { cat plan; false; }; }
lacks() { not grep -E -- "$1" plan; }
same() { [[ $1 == "$2" ]]; }

# rejects MESSAGE ARGUMENT...: nvcc exits 1 with one line that matches.
rejects() {
    local status=0
    nvcc "${@:2}" 2>plan || status=$?
    same "$status $(wc -l <plan)" "1 1"
    has "$1"
}

# untouched NAME: the folder `out` holds only that file, as it was, and no temporary file is left.
untouched() { same "$(ls -A out) $(<"out/$1") [$(ls -A "$TMPDIR")]" "$1 older []"; }

# The machine code that the plan builds, as GPU:NN, and the portable code that it embeds.
machine_code() { sed -n 's/.* compile .*compute_\([0-9af]*\)\.bc --gpu=\([^ ]*\) .*/\2:\1/p' plan | xargs; }
portable_code() { sed -n '/-- bundle/p' plan | { grep -oP 'compute_\K[0-9af]+' || true; } | xargs; }

export HOME=$PWD # no capability map of the user's
unset CARMINE_CCMAP NVCC_PREPEND_FLAGS NVCC_APPEND_FLAGS NVCC_CCBIN
