/* The vector kernel for x86-64: AVX2 and AVX-512, chosen at run time. */
#include "kernels.h"

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#include <immintrin.h>

#ifdef _MSC_VER
#define WITH(features) /* it allows any instruction in any function */
#define read_cpuid(leaf, words) __cpuidex((int *)(words), leaf, 0)
#define saved_registers() (uint32_t)_xgetbv(0)
#else
#include <cpuid.h>
#define HAVE_AVX512
#define WITH(features) __attribute__((target(features)))
#define read_cpuid(leaf, words) __cpuid_count(leaf, 0, words[0], words[1], words[2], words[3])
INLINE uint32_t saved_registers(void) {
    uint32_t low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#endif

/* A test build defines these to run the AVX-512 kernel, emulated, on any x86-64 processor. */
#ifndef AVX512_EMULATED
#define AVX512_EMULATED false
#define AVX512_TARGET WITH("avx512f,avx512bw,bmi,bmi2")
#endif

#define load_lane(address) _mm_loadu_si128((const __m128i *)(address))

#define KERNEL rank_rows_avx2
#define TARGET WITH("avx2,bmi,bmi2")
#define Vector __m256i
#define V(operation) _mm256_##operation
#define V_BITS(operation) _mm256_##operation##_si256
#define load_lanes(address, step)                                                                  \
    _mm256_inserti128_si256(_mm256_castsi128_si256(load_lane(address)),                            \
                            load_lane((address) + (step)), 1)
#define top_bits(vector) (uint32_t)_mm256_movemask_epi8(vector)
#include "vector_kernel.h"

#ifdef HAVE_AVX512
#define KERNEL rank_rows_avx512
#define TARGET AVX512_TARGET
#define Vector __m512i
#define V(operation) _mm512_##operation
#define V_BITS(operation) _mm512_##operation##_si512
#define with_lane(vector, address, step, lane)                                                     \
    _mm512_inserti32x4(vector, load_lane((address) + (lane) * (step)), lane)
#define load_lanes(address, step)                                                                  \
    with_lane(with_lane(with_lane(_mm512_castsi128_si512(load_lane(address)), address, step, 1),   \
                        address, step, 2),                                                         \
              address, step, 3)
#define top_bits(vector) (uint64_t)_mm512_movepi8_mask(vector)
#include "vector_kernel.h"
#endif

INLINE bool has_all(uint32_t bits, uint32_t wanted) { return (bits & wanted) == wanted; }

/* The processor must have the instructions, and the system must save their registers. */
int list_avx_kernels(Kernel *kernels) {
    enum { EAX, EBX, ECX, BASIC_LEAF = 1, EXTENDED_LEAF = 7 };
    enum { OSXSAVE = 1 << 27, AVX = 1 << 28 };
    enum { BMI = 1 << 3 | 1 << 8, AVX2 = 1 << 5, AVX512F = 1 << 16, AVX512BW = 1 << 30 };
    enum { YMM_STATE = 0x06, ZMM_STATE = 0xE6 };
    uint32_t leaves[4], basic[4], extended[4] = {0}, saved = 0;
    read_cpuid(0, leaves);
    read_cpuid(BASIC_LEAF, basic);
    if (leaves[EAX] >= EXTENDED_LEAF && has_all(basic[ECX], OSXSAVE | AVX)) {
        read_cpuid(EXTENDED_LEAF, extended);
        saved = saved_registers();
    }
    int count = 0;
#ifdef HAVE_AVX512
    if (AVX512_EMULATED ||
        (has_all(extended[EBX], BMI | AVX512F | AVX512BW) && has_all(saved, ZMM_STATE)))
        kernels[count++] = (Kernel){"avx512", rank_rows_avx512};
#endif
    if (has_all(extended[EBX], BMI | AVX2) && has_all(saved, YMM_STATE))
        kernels[count++] = (Kernel){"avx2", rank_rows_avx2};
    return count;
}

#else

int list_avx_kernels(Kernel *kernels) { return (void)kernels, 0; }

#endif
