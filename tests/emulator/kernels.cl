/* Kernels for the tests of the HSA layer. All take the same arguments. */
typedef unsigned uint;
typedef unsigned long ulong;

#define KERNEL(name) kernel void name(global uint *a, global uint *b, uint n)
#define THREAD __builtin_amdgcn_workitem_id_x()
#define BLOCK __builtin_amdgcn_workgroup_id_x()
#define INDEX (BLOCK * __builtin_amdgcn_workgroup_size_x() + THREAD)
#define LOAD(place) __atomic_load_n(place, __ATOMIC_RELAXED)
#define INCREMENT(place) __atomic_fetch_add(place, 1, __ATOMIC_RELAXED)

static void synchronize(void) {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    __builtin_amdgcn_s_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

KERNEL(fill) { a[INDEX] = n + INDEX; }

#ifdef IMPORTS
extern global uint imported __attribute__((visibility("default")));
KERNEL(read_import) { *a = imported; }
#endif

#ifndef SMALL
__attribute__((visibility("protected"))) global uint table[4] = {10, 11, 12, 13};
__attribute__((visibility("protected"))) global uint *global chosen = &table[2];
KERNEL(read_chosen) { *a = *chosen; }

KERNEL(copy) { a[INDEX] = b[INDEX]; }
KERNEL(set) { __atomic_store_n(a, n, __ATOMIC_RELAXED); }
KERNEL(add_one) { INCREMENT(a); }
KERNEL(trap) { __builtin_trap(); }
KERNEL(unknown_instruction) { __asm__ volatile(".long 0xbfff0000"); }

/* Sets b to 1, waits until a is not 0, then sets b to 2. */
KERNEL(wait_for) {
    __atomic_store_n(b, 1, __ATOMIC_RELAXED);
    while (!LOAD(a))
        if (n) __builtin_amdgcn_s_sleep(1);
    __atomic_store_n(b, 2, __ATOMIC_RELAXED);
}

/* Waits like the above, but counts, so that its registers never repeat. */
KERNEL(count_polls) {
    ulong polls = 0;
    for (; !LOAD(a); polls++)
        if (n) __builtin_amdgcn_s_sleep(1);
    *b = polls;
}

ulong ticks(void) __asm__("llvm.readsteadycounter");

/* For n ticks of 10 ns. */
KERNEL(sleep) {
    for (ulong end = ticks() + n; ticks() < end;)
        __builtin_amdgcn_s_sleep(1);
}

KERNEL(reverse) {
    local uint staged[256];
    staged[THREAD] = a[INDEX];
    synchronize();
    a[INDEX] = staged[255 - THREAD];
}

KERNEL(read_shared) {
    local volatile uint staged[16];
    *a = staged[n];
}

KERNEL(write_local) {
    volatile uint staged[16];
    staged[n] = n;
    *a = staged[n];
}

/* The first wave waits for the last one of its block. */
KERNEL(hand_off) {
    local uint flag;
    if (THREAD == 0) flag = 0;
    synchronize();
    if (THREAD == 255) __atomic_store_n(&flag, n, __ATOMIC_RELAXED);
    if (THREAD < 64)
        while (!(*(volatile global uint *)a = LOAD(&flag))) {}
}

KERNEL(meet_all_blocks) {
    if (THREAD == 0) {
        INCREMENT(a);
        while (LOAD(a) < n) {}
    }
    synchronize();
}

KERNEL(record_order) {
    if (THREAD % 64 == 0) a[INCREMENT(b)] = INDEX / 64;
}

/* Sets the signal that b is the handle of, as AMD's device library does. */
KERNEL(interrupt) {
    global ulong *signal = (global ulong *)b;
    __atomic_store_n(&signal[1], n, __ATOMIC_RELEASE);
    *(global ulong *)signal[2] = (uint)signal[3];
    __builtin_amdgcn_s_sendmsg(1, 0);
    while (!LOAD(a)) __builtin_amdgcn_s_sleep(1);
}

KERNEL(aperture) {
    local uint anchor;
    *a = (ulong)(uint *)&anchor >> 32;
}

/* The first wave counts in a, and the last one notes in b how far it has come at n moments. */
KERNEL(watch_turns) {
    if (THREAD == 0)
        while (!LOAD(b + n - 1)) INCREMENT(a);
    if (THREAD != 255) return;
    for (uint i = 0, last = 0, now; i < n;)
        if ((now = LOAD(a)) != last) __atomic_store_n(b + i++, last = now, __ATOMIC_RELAXED);
}
#endif

#ifdef GREEDY
KERNEL(greedy) { __asm__ volatile("" ::: "v255"); }
#endif
