/* nvcuda::experimental::awbarrier: the arrive-and-wait primitives as a class. */
#pragma once

#include "cuda_awbarrier_primitives.h"

#if defined(__cplusplus) && defined(__CUDACC__)

namespace nvcuda {
namespace experimental {

class awbarrier {
public:
    class arrival_token {
    public:
        arrival_token() = default;
        __CARMINE_DEVICE uint32_t pending_count() const {
            return __mbarrier_token_pending_count(state_);
        }

    private:
        __CARMINE_DEVICE arrival_token(__mbarrier_token_t state) : state_(state) {}
        __mbarrier_token_t state_;
        friend class awbarrier;
    };

    awbarrier() = default;
    awbarrier(const awbarrier &) = delete;
    awbarrier &operator=(const awbarrier &) = delete;

    static __CARMINE_HOST_DEVICE constexpr uint32_t max() { return __CARMINE_MBARRIER_MAXIMUM; }

    __CARMINE_DEVICE arrival_token arrive() { return __mbarrier_arrive(&state_); }
    __CARMINE_DEVICE arrival_token arrive_and_drop() { return __mbarrier_arrive_and_drop(&state_); }
    __CARMINE_DEVICE void arrive_and_wait() { wait(arrive()); }

    __CARMINE_DEVICE void wait(arrival_token token) {
        while (!__mbarrier_test_wait(&state_, token.state_)) {
        }
    }

    __CARMINE_DEVICE bool try_wait(arrival_token token, uint32_t nanoseconds) {
        return __mbarrier_try_wait(&state_, token.state_, nanoseconds);
    }
    __CARMINE_DEVICE bool try_wait_parity(bool parity, uint32_t nanoseconds) {
        return __mbarrier_try_wait_parity(&state_, parity, nanoseconds);
    }

    /* These count in cycles, which last about a nanosecond. */
    __CARMINE_DEVICE bool timed_wait(arrival_token token, uint32_t cycles) {
        return try_wait(token, cycles);
    }
    __CARMINE_DEVICE bool timed_wait_parity(bool parity, uint32_t cycles) {
        return try_wait_parity(parity, cycles);
    }

private:
    __mbarrier_t state_;

    friend __device__ void init(awbarrier *barrier, uint32_t count);
    friend __device__ void inval(awbarrier *barrier);
    friend class pipeline;
};

__CARMINE_DEVICE void init(awbarrier *barrier, uint32_t count) {
    __mbarrier_init(&barrier->state_, count);
}

__CARMINE_DEVICE void inval(awbarrier *barrier) { __mbarrier_inval(&barrier->state_); }

} // namespace experimental
} // namespace nvcuda

#endif
