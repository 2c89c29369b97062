/* thread_block_tile: consecutive threads of a block, whose number is a constant power of two. */
#pragma once

#include "launch.h"

namespace cooperative_groups {
namespace details {

/* Up to 32 threads share a warp. */
template <unsigned Size> class warp_tile : public thread_group {
public:
    static __CARMINE_DEVICE unsigned thread_rank() { return lane() % Size; }
    static __CARMINE_DEVICE void sync() { __syncwarp(tile_lanes(Size)); }

#define __CARMINE_TILE_SHUFFLE(name, mode, Lane)                                                   \
    template <class T> __CARMINE_DEVICE value<T> name(T &&var, Lane lane) const {                  \
        return __carmine::shuffle<__carmine::shuffle_##mode, value<T>>(tile_lanes(Size), var,      \
                                                                       lane, Size);                \
    }
    __CARMINE_TILE_SHUFFLE(shfl, idx, int)
    __CARMINE_TILE_SHUFFLE(shfl_up, up, unsigned)
    __CARMINE_TILE_SHUFFLE(shfl_down, down, unsigned)
    __CARMINE_TILE_SHUFFLE(shfl_xor, bfly, unsigned)
#undef __CARMINE_TILE_SHUFFLE

    __CARMINE_DEVICE int any(int predicate) const {
        return __any_sync(tile_lanes(Size), predicate);
    }
    __CARMINE_DEVICE int all(int predicate) const {
        return __all_sync(tile_lanes(Size), predicate);
    }
    __CARMINE_DEVICE unsigned ballot(int predicate) const {
        return by_rank(__ballot_sync(tile_lanes(Size), predicate));
    }

    template <class T> __CARMINE_DEVICE unsigned match_any(T var) const {
        return by_rank(__match_any_sync(tile_lanes(Size), var));
    }

    template <class T> __CARMINE_DEVICE unsigned match_all(T var, int &same) const {
        return by_rank(__match_all_sync(tile_lanes(Size), var, &same));
    }

protected:
    __CARMINE_DEVICE warp_tile() : thread_group(lanes_of_warp, tile_lanes(Size)) {}

private:
    static __CARMINE_DEVICE unsigned by_rank(cudaLaneMask_t lanes) {
        return unsigned(lanes >> (lane() & (warpSize - Size)) & lowest_lanes(Size));
    }
};

/* The shared memory of larger tiles. Only a kernel that has one pays for it. */
struct tile_memory {
    /* A binary tree: tile i of 1024 / n threads counts in element n + i. */
    unsigned arrivals[32];
    /* What each 32 threads show to the others. */
    unsigned long long slots[32][4];
};

template <class Memory = tile_memory> __device__ Memory &the_tile_memory() {
    __shared__ Memory memory;
    return memory;
}

template <unsigned Size> class large_tile : public thread_group {
public:
    static __CARMINE_DEVICE unsigned thread_rank() { return rank_in_block() % Size; }
    __CARMINE_DEVICE void sync() const { sync_warps(arrivals_, Size); }

    /* Every thread names the same rank. */
    template <class T> __CARMINE_DEVICE T shfl(T var, unsigned rank) const {
        rank %= Size;
        return exchange(var, thread_rank() == rank, [&] { return shown<T>(rank / 32); });
    }

    __CARMINE_DEVICE int any(int predicate) const {
        int found = __any_sync(tile_lanes(32), predicate);
        return exchange(found, lane() % 32 == 0, [] {
            int anywhere = 0;
            for (unsigned part = 0; part < Size / 32; part++) anywhere |= shown<int>(part);
            return anywhere;
        });
    }

    __CARMINE_DEVICE int all(int predicate) const { return !any(!predicate); }

    /* Lets one thread of every 32 show a value while `read` runs. */
    template <class T, class Read>
    __CARMINE_DEVICE T exchange(const T &var, bool shows, Read read) const {
        static_assert(sizeof(T) <= sizeof(tile_memory::slots[0]), "a tile exchanges 32 bytes");
        if (shows)
            __builtin_memcpy(the_tile_memory().slots[rank_in_block() / 32], &var, sizeof var);
        sync();
        T result = read();
        sync();
        return result;
    }

    template <class T> static __CARMINE_DEVICE T shown(unsigned part) {
        unsigned first = (rank_in_block() - thread_rank()) / 32;
        typedef T __attribute__((__may_alias__)) Shown;
        return *reinterpret_cast<const Shown *>(the_tile_memory().slots[first + part]);
    }

protected:
    __CARMINE_DEVICE large_tile() : thread_group(several_warps) {
        size_ = Size;
        arrivals_ = &the_tile_memory().arrivals[(1024 + rank_in_block()) / Size];
    }
};

template <unsigned Size>
using tile_base = typename std::conditional<Size <= 32, warp_tile<Size>, large_tile<Size>>::type;

/* Shared memory starts undefined, so the block clears the counters when it makes large tiles. */
template <unsigned Size>
__CARMINE_DEVICE void prepare_tiles(const thread_block &, large_tile<Size> *) {
    __syncthreads();
    if (rank_in_block() < 32) the_tile_memory().arrivals[rank_in_block()] = 0;
    __syncthreads();
}
__CARMINE_DEVICE void prepare_tiles(const thread_group &, void *) {}

} // namespace details

template <unsigned Size, class Parent = void> class thread_block_tile;

/* A tile whose type does not name its parent. */
template <unsigned Size> class thread_block_tile<Size, void> : public details::tile_base<Size> {
    static_assert(Size >= 1 && Size <= 1024 && (Size & (Size - 1)) == 0,
                  "a tile's size is a power of two up to 1024");

public:
    static __CARMINE_DEVICE constexpr unsigned num_threads() { return Size; }
    static __CARMINE_DEVICE constexpr unsigned size() { return Size; }
    __CARMINE_DEVICE unsigned meta_group_rank() const { return this->meta_rank_; }
    __CARMINE_DEVICE unsigned meta_group_size() const { return this->meta_size_; }

protected:
    __CARMINE_DEVICE thread_block_tile() {}
    friend struct details::access;
};

template <unsigned Size, class Parent> class thread_block_tile : public thread_block_tile<Size> {
public:
    static __CARMINE_DEVICE unsigned meta_group_rank() { return Parent::thread_rank() / Size; }
    static __CARMINE_DEVICE unsigned meta_group_size() {
        return (Parent::size() + Size - 1) / Size;
    }

private:
    __CARMINE_DEVICE thread_block_tile() {
        this->meta_rank_ = meta_group_rank();
        this->meta_size_ = meta_group_size();
    }
    friend struct details::access;
};

/* The parent is a block or a tile. All of a block takes part in making tiles of more than 32. */
template <unsigned Size, class Parent>
__CARMINE_DEVICE thread_block_tile<Size, Parent> tiled_partition(const Parent &parent) {
    auto tile = details::access::make<thread_block_tile<Size, Parent>>();
    details::prepare_tiles(parent, &tile);
    return tile;
}

__CARMINE_DEVICE thread_block_tile<1> this_thread() {
    return details::access::make<thread_block_tile<1>>();
}

} // namespace cooperative_groups
