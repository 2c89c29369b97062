# The second half of `generate`.

function argument_names(parameters,    count, each, i, names) {
    if (parameters == "void") return ""
    count = split(parameters, each, ",")
    for (i = 1; i <= count; i++) {
        sub(/ +$/, "", each[i])
        sub(/.*[ *]/, "", each[i])
        names = names (i > 1 ? ", " : "") each[i]
    }
    return names
}

# What NVIDIA appends to a function's name where stream 0 is the thread's own.
function per_thread_suffix() {
    if (name ~ /^__/) return ""
    if ($3 ~ /(cudaStream_t|CUstream) [a-z]/) return "_ptsz"
    if (name ~ /LaunchKernelEx|InstantiateWithParams|GetDriverEntryPoint/) return "_ptsz"
    return name ~ /^cu(da)?Mem(cpy|set)/ ? "_ptds" : ""
}

# Whether the function's name without _v2 is a symbol too. NVIDIA's takes the same parameters, but
# 32 bits wide, so a program that asks dlsym for the plain name means this function.
function has_plain_symbol(    kinds) {
    kinds = "Array.*|CtxCreate|DeviceTotalMem|.*MappedPointer|Mem.*|ModuleGetGlobal|TexRef.etAddress"
    return name ~ "^cu(" kinds ")_v2$" && name !~ /MemAdvise|Prefetch|BatchAsync|HostRegister/
}

function read_releases(    line, count, words, i) {
    while ((getline line < releases) > 0) {
        count = line ~ /^#/ ? 0 : split(line, words, " ")
        for (i = 2; i <= count; i++) {
            patterns[++pattern_count] = "^cu(" words[i] ")$"
            pattern_releases[pattern_count] = words[1]
        }
    }
}

# 0 for a function of the runtime API.
function release(    i) {
    for (i = pattern_count; face == "FACE_DRIVER" && i; i--)
        if (name ~ patterns[i]) return pattern_releases[i]
    return 0
}

# The functions that start by sharing the lock; see core/api.h.
function shares_lock() {
    return name ~ /^cu(da)?(LaunchKernel(ExC?)?|EventRecord(WithFlags)?)$/ ||
           name ~ /^cuda(Mem(cpy|set)Async|[GS]etDevice|.*LastError)$/ ||
           name ~ /^cuMemcpy([HD]to[HD])?Async/
}

function print_entry(entry, is_per_thread) {
    printf "static %s%s(%s) {\n", $2, entry, $3
    # These two touch only their thread's state, and change none when they fail.
    if (name ~ /CallConfiguration$/) printf "    if (%s == 0) return 0;\n", call
    printf "    struct api_call call = {.name = \"%s\", .face = %s, .per_thread_stream = %d};\n", name, face, is_per_thread
    printf "    api_enter(&call, %d);\n", shares_lock()
    if (reports_error) {
        printf "    cudaError_t outcome;\n    do outcome = %s ? (cudaError_t)%s : api_refuse(&told_%s);\n", name, call, name
        printf "    while (%s);\n", shares_lock() ? "api_restart(&call)" : "0"
        print "    return api_leave(&call, outcome);\n}"
        return
    }
    printf "    %s%s;\n    api_leave(&call, cudaSuccess);\n", is_void ? "" : $2 "result = ", call
    print is_void ? "}" : "    return result;\n}"
}

function print_forwarder(symbol, is_per_thread,    failure) {
    printf "%s%s(%s) {\n    static void *slot;\n", $2, symbol, $3
    printf "    __typeof__(%s) *in_core = __atomic_load_n(&slot, __ATOMIC_ACQUIRE);\n", name
    printf "    if (!in_core) in_core = forward_find(&slot, \"%s\", %d);\n", name, is_per_thread
    failure = $2 ~ /void|char/ ? "0" : "(" $2 ")forward_fail(" (face == "FACE_DRIVER") ")"
    if (is_void) printf "    if (in_core) in_core(%s);\n}\n", arguments
    else printf "    return in_core ? in_core(%s) : %s;\n}\n", arguments, failure
}

BEGIN {
    read_releases()
    if (what != "names") print "/* Generated from the prototypes of Carmine's API. */"
    if (what == "typedefs") print "#pragma once\n#include \"cuda.h\"\n#include \"cudaProfiler.h\""
    if (what == "entries") print "#include \"runtime/core/api.h\""
    if (what == "runtime" || what == "driver") print "#include \"runtime/forward/forward.h\""
    if (what ~ /entries|runtime|driver/) print "#include \"runtime/prototypes.h\""
}

{
    name = $1
    face = name ~ /^cu[A-Z]/ ? "FACE_DRIVER" : "FACE_RUNTIME"
    arguments = argument_names($3)
    call = name "(" arguments ")"
    suffix = per_thread_suffix()
    is_void = $2 == "void "
    reports_error = $2 ~ /^(cudaError_t|CUresult|unsigned) $/ && name !~ /LastError$/
    needs_core = name !~ /^(cu|cuda)GetError|^cudaCreateChannelDesc$/
}

what == "names" { print name }

# cuda.h lacks the types of the EGL interop.
what == "typedefs" && face == "FACE_DRIVER" && name !~ /EGL|Egl/ {
    base = name
    sub(/_v[0-9]$/, "", base)
    printf "typedef %s(*PFN_%s_v%d)(%s);\n", $2, base, release(), $3
}

what == "per-thread" && suffix { print "#pragma redefine_extname " name " " name suffix }

needs_core && what == (face == "FACE_DRIVER" ? "driver" : "runtime") {
    print_forwarder(name, 0)
    if (suffix) print_forwarder(name suffix, 1)
    if (has_plain_symbol()) {
        plain = substr(name, 1, length(name) - 3)
        print "#undef " plain
        print_forwarder(plain, 0)
    }
}

what == "entries" {
    # A weak function with no definition is null.
    if (reports_error)
        printf "__typeof__(%s) %s __attribute__((weak, visibility(\"hidden\")));\nstatic bool told_%s;\n", name, name, name
    print_entry("enter_" name, 0)
    if (suffix) print_entry("enter_" name suffix, 1)
    rows = rows sprintf("    {\"%s\", enter_%s, enter_%s%s, %d},\n", name, name, name, suffix, release())
}

END {
    if (what == "entries")
        printf "const struct api_entry api_entries[] = {\n%s};\nconst size_t api_entry_count = %d;\n", rows, NR
}
