// Only a kernel that needs a scheduler gets one. Each kernel's name says on which wave sizes.
// RUN: nvcc -arch=compute_86 -ptx %s -o kernels.ptx
// RUN: %S/scheduled-kernels kernels.ptx gfx1030 | diff - <(grep -o -E '\<all_[a-z_]+' %s | sort)
// RUN: %S/scheduled-kernels kernels.ptx gfx942 | diff - <(grep -oE '\<(all|wide)_[a-z_]+' %s | sort)
#define KERNEL extern "C" __global__ void

KERNEL none_early_return(int *out, int count) {
    __shared__ int cells[64];
    if (threadIdx.x >= count) return;
    cells[threadIdx.x] = out[threadIdx.x];
    __syncthreads();
    out[threadIdx.x] = cells[count - 1 - threadIdx.x];
}

KERNEL none_trap_before_barrier(int *out) {
    if (threadIdx.x < 9 && out[threadIdx.x] < 0) __trap();
    __syncthreads();
    out[threadIdx.x] = out[0];
    __syncthreads();
}

KERNEL none_retry_loop(int *out) {
    int seen = *out, expected;
    do seen = atomicCAS(out, expected = seen, seen * 3);
    while (seen != expected);
    atomicAdd(out + 1, 1);
}

KERNEL none_retry_that_may_give_up(float *out, float offer) {
    int seen = *(int *)out, expected;
    do {
        if (__int_as_float(expected = seen) >= offer) break;
        seen = atomicCAS((int *)out, expected, __float_as_int(offer));
    } while (__int_as_float(seen) != __int_as_float(expected));
    atomicAdd(out + 1, 1);
}

KERNEL none_queue_of_a_block(int *out, int tasks) {
    __shared__ int task;
    for (;;) {
        if (threadIdx.x == 0) task = atomicAdd(out, 1);
        __syncthreads();
        if (task >= tasks) return;
        __syncthreads();
        if (threadIdx.x == 0) atomicAdd(out + 1, 1);
    }
}

KERNEL none_hash_probe(int *keys, int *counts) {
    unsigned slot = threadIdx.x * 7;
    while (atomicCAS(&keys[slot % 1024], 0, threadIdx.x + 1)) slot++;
    atomicAdd(&counts[slot % 1024], 1);
}

KERNEL none_work_queue(int *next, volatile int *items, int count) {
    for (int item; (item = atomicAdd(next, 1)) < count;) items[item] = 1;
    atomicAdd(next + 1, 1);
}

KERNEL none_one_thread_waits_for_other_blocks(volatile int *flags) {
    if (threadIdx.x == 0) {
        while (!flags[blockIdx.x]) continue;
        flags[blockIdx.x + 1] = 1;
    }
    __syncthreads();
    flags[1000 + threadIdx.x] = 1;
}

KERNEL none_barrier_in_each_branch(int *out) {
    if (threadIdx.x < 32) {
        out[0] = 1;
        __syncthreads();
        out[2] = out[1];
    } else {
        atomicAdd(&out[1], 1);
        __syncthreads();
        atomicAdd(&out[3], out[0]);
    }
}

KERNEL none_barriers_in_each_branch_of_a_loop(int *out, int rounds) {
    for (int round = 0; round < rounds; round++)
        if (threadIdx.y % 2) {
            __syncthreads();
            out[round] = 1;
            __syncthreads();
        } else {
            int seen = atomicAdd(out, 1);
            __syncthreads();
            if (threadIdx.x < 9) atomicAdd(out + 1, seen);
            __syncthreads();
        }
}

KERNEL wide_barriers_in_a_loop_of_each_branch(int *out, int rounds) {
    if (threadIdx.x < 32)
        for (int round = 0; round < rounds; round++) {
            out[0] = round;
            __syncthreads();
        }
    else
        for (int round = 0; round < rounds; round++) {
            __syncthreads();
            atomicAdd(&out[1], out[0]);
        }
}

KERNEL wide_warp_waits_for_its_neighbour(volatile int *flag) {
    if (threadIdx.x < 32)
        while (!*flag) continue;
    else
        *flag = 1;
}

KERNEL all_lock(int *lock) {
    while (atomicCAS(lock, 0, 1)) continue;
    lock[1]++;
    atomicExch(lock, 0);
}

KERNEL all_lock_released_inside_its_loop(int *lock) {
    for (bool done = false; !done;)
        if ((done = !atomicCAS(lock, 0, 1))) atomicExch(lock, 0);
}

KERNEL all_plain_flag_with_a_fence(int *flag) {
    if (threadIdx.x % 2)
        while (!*flag) __threadfence();
    else
        *flag = 1;
}

struct entry {
    int key, count, value;
};

KERNEL none_two_probes_of_entries(entry *table, unsigned size) {
    for (int key : {threadIdx.x + 1, threadIdx.x + 5000}) {
        unsigned slot = key % size;
        while (atomicCAS(&table[slot].key, 0, key)) slot = (slot + 1) % size;
        atomicAdd(&table[slot].count, 1);
        atomicExch(&table[slot].value, key);
    }
}

KERNEL none_lookup_beside_insertion(int *keys, int *found, unsigned mask) {
    unsigned slot = threadIdx.x * 7 & mask;
    if (threadIdx.x % 2) {
        while (atomicCAS(&keys[slot], 0, threadIdx.x)) slot = (slot + 1) & mask;
    } else {
        while (((volatile int *)keys)[slot]) slot = (slot + 1) & mask;
        atomicAdd(found, slot);
    }
}

KERNEL none_shuffles_on_both_sides(int *out) {
    if (out[threadIdx.x] > 0)
        out[0] = __shfl_xor_sync(~0u, threadIdx.x, 1);
    else
        atomicAdd(out, __shfl_xor_sync(~0u, threadIdx.x, 2));
}
