// sha256_ptx's three instructions as they are written without PTX.
template <int TABLE> __device__ __forceinline__ uint32_t lop3(uint32_t a, uint32_t b, uint32_t c) {
    static_assert(TABLE == 0x96 || TABLE == 0xca || TABLE == 0xe8, "xor, choice or majority");
    return TABLE == 0x96 ? a ^ b ^ c : TABLE == 0xca ? (a & b) | (~a & c) : (a & b) | (c & (a | b));
}

__device__ __forceinline__ uint32_t rotate(uint32_t x, uint32_t bits) {
    return x >> bits | x << (32 - bits);
}

__device__ __forceinline__ uint32_t swap_bytes(uint32_t x) {
    return x >> 24 | (x >> 8 & 0xff00) | (x << 8 & 0xff0000) | x << 24;
}
