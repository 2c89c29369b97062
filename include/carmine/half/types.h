/* The two structs; a part of family.h. */

/* Each integer type that converts, with its name in the conversion functions. */
#define _HALF_INTEGERS(X)                                                                          \
    X(short, short)                                                                                \
    X(unsigned short, ushort)                                                                      \
    X(int, int)                                                                                    \
    X(unsigned, uint)                                                                              \
    X(long, ll)                                                                                    \
    X(unsigned long, ull)                                                                          \
    X(long long, ll)                                                                               \
    X(unsigned long long, ull)

struct __align__(2) _Half {
    _Half() = default;
    __CARMINE_HOST_DEVICE constexpr _Half(const _HalfRaw &raw) : __x(raw.x) {}
    __host__ __device__ explicit _Half(_OtherHalf other);

    __CARMINE_HOST_DEVICE _Half &operator=(const _HalfRaw &raw) {
        __x = raw.x;
        return *this;
    }
    __CARMINE_HOST_DEVICE volatile _Half &operator=(const _HalfRaw &raw) volatile {
        __x = raw.x;
        return *this;
    }
    __CARMINE_HOST_DEVICE volatile _Half &operator=(const volatile _HalfRaw &raw) volatile {
        __x = raw.x;
        return *this;
    }
    __CARMINE_HOST_DEVICE operator _HalfRaw() const { return _HalfRaw{__x}; }
    __CARMINE_HOST_DEVICE operator _HalfRaw() const volatile { return _HalfRaw{__x}; }

#ifdef _HALF_CONVERSIONS
#define _HALF_FROM(T)                                                                              \
    __host__ __device__ _Half(T value);                                                            \
    __CARMINE_HOST_DEVICE _Half &operator=(T value) { return *this = _Half(value); }
#define _HALF_FROM_AND_TO(T, name) _HALF_FROM(T) __host__ __device__ operator T() const;

    _HALF_FROM(double)
    _HALF_FROM_AND_TO(float, float)
#ifdef _HALF_INTEGER_CONVERSIONS
    _HALF_INTEGERS(_HALF_FROM_AND_TO)
    __host__ __device__ operator char() const;
    __host__ __device__ operator signed char() const;
    __host__ __device__ operator unsigned char() const;
    __CARMINE_HOST_DEVICE constexpr operator bool() const { return (__x & 0x7fff) != 0; }
#endif

#undef _HALF_FROM
#undef _HALF_FROM_AND_TO
#endif

protected:
    unsigned short __x;
};

struct __align__(4) _Half2 {
    _Half x, y;

    _Half2() = default;
    __CARMINE_HOST_DEVICE constexpr _Half2(const _Half &low, const _Half &high) : x(low), y(high) {}
    /* Templates, so that a braced pair is taken for two values and not for their bits. */
    template <class = void>
    __CARMINE_HOST_DEVICE constexpr _Half2(const _Half2Raw &raw)
        : x(_HalfRaw{raw.x}), y(_HalfRaw{raw.y}) {}
    template <class = void> __CARMINE_HOST_DEVICE _Half2 &operator=(const _Half2Raw &raw) {
        return *this = _Half2(raw);
    }
    __CARMINE_HOST_DEVICE operator _Half2Raw() const {
        return __carmine::bit_cast<_Half2Raw>(*this);
    }
};
