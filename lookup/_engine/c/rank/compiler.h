/* All that differs between compilers.
 *
 * Microsoft's reads C as C89 with parts of C99: it has no `restrict`, no arrays of variable length
 * and no <stdatomic.h>. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define RESTRICT __restrict

#ifdef _MSC_VER
#include <intrin.h>

/* A fused multiply-add rounds once where others round twice. GCC and Clang are told by a flag. */
#pragma fp_contract(off)

#define INLINE static __forceinline
#define UNLIKELY(condition) (condition)
#define INTERNAL
#define UNROLL(times)
#define PREFETCH(address) (void)(address)
#ifdef _M_ARM64
#define FENCE() __dmb(_ARM64_BARRIER_ISH)
#else
#define FENCE() _ReadWriteBarrier() /* x86 keeps the order by itself */
#endif

INLINE int lowest_bit(uint64_t mask) {
    unsigned long bit = 0;
#ifdef _WIN64
    _BitScanForward64(&bit, mask);
#else
    if (!_BitScanForward(&bit, (uint32_t)mask) && _BitScanForward(&bit, (uint32_t)(mask >> 32)))
        bit += 32;
#endif
    return (int)bit;
}

INLINE void publish(bool *flag) {
    FENCE();
    *(volatile bool *)flag = true;
}

INLINE bool is_published(const bool *flag) {
    bool published = *(const volatile bool *)flag;
    FENCE();
    return published;
}

#else

#define INLINE static inline __attribute__((always_inline))
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#ifdef _WIN32
#define INTERNAL
#else
#define INTERNAL __attribute__((visibility("hidden")))
#endif
#define PREFETCH(address) __builtin_prefetch((const void *)(address))
#define PRAGMA(text) _Pragma(#text)
#define UNROLL(times) PRAGMA(GCC unroll times)

INLINE int lowest_bit(uint64_t mask) { return __builtin_ctzll(mask); }

/* A thread that sees the flag, with no lock, sees all that was written before it was set. */
INLINE void publish(bool *flag) { __atomic_store_n(flag, true, __ATOMIC_RELEASE); }
INLINE bool is_published(const bool *flag) { return __atomic_load_n(flag, __ATOMIC_ACQUIRE); }

#endif
