/* The vector kernels for x86-64, used where the processor has AVX2. AVX-512 gains too little. */
#include "kernels.h"

#ifdef ON_X86_64
#include <immintrin.h>
#if defined(_MSC_VER) && defined(__clang__)
/* In Microsoft's mode, Clang leaves out the instructions that not the whole file may use. */
#include <smmintrin.h>
#include <avxintrin.h>
#include <avx2intrin.h>
#endif

#if defined(_MSC_VER) && !defined(__clang__)
#define TARGET /* it allows any instruction in any function */
#define read_cpuid(leaf, words) __cpuidex((int *)(words), leaf, 0)
#define read_saved_registers(low) (low = (uint32_t)_xgetbv(0))
#else
#define TARGET __attribute__((target("avx2,bmi,bmi2")))
#define read_cpuid(leaf, words)                                                                    \
    __asm__("cpuid"                                                                                \
            : "=a"(words[0]), "=b"(words[1]), "=c"(words[2]), "=d"(words[3])                       \
            : "a"(leaf), "c"(0))
#define read_saved_registers(low) __asm__ volatile("xgetbv" : "=a"(low) : "c"(0) : "edx")
#endif

#define load_lane(address) _mm_loadu_si128((const __m128i *)(address))
#define Vector __m256i
#define V(operation) _mm256_##operation
#define V_BITS(operation) _mm256_##operation##_si256
#define load_lanes(address, step)                                                                  \
    _mm256_inserti128_si256(_mm256_castsi128_si256(load_lane(address)),                            \
                            load_lane((address) + (step)), 1)
#define top_bits(vector) (uint32_t)_mm256_movemask_epi8(vector)
#define store_lanes(address, step, vector)                                                         \
    (_mm_storeu_si128((__m128i *)(address), _mm256_castsi256_si128(vector)),                       \
     _mm_storeu_si128((__m128i *)((address) + (step)), _mm256_extracti128_si256(vector, 1)))
#define by_low_bits _mm256_shuffle_epi8
#include "vector.h"

INLINE bool has_all(uint32_t bits, uint32_t wanted) { return (bits & wanted) == wanted; }

/* The processor must have the instructions, and the system must save their registers. */
Kernel vector_kernel(void) {
    enum { EAX, EBX, ECX, BASIC_LEAF = 1, EXTENDED_LEAF = 7 };
    enum { OSXSAVE = 1 << 27, AVX = 1 << 28 };
    enum { BMI = 1 << 3 | 1 << 8, AVX2 = 1 << 5, YMM_STATE = 0x06 };
    uint32_t leaves[4], basic[4], extended[4] = {0}, saved = 0;
    read_cpuid(0, leaves);
    read_cpuid(BASIC_LEAF, basic);
    if (leaves[EAX] >= EXTENDED_LEAF && has_all(basic[ECX], OSXSAVE | AVX)) {
        read_cpuid(EXTENDED_LEAF, extended);
        read_saved_registers(saved);
    }

    const Kernel avx2 = {"avx2", true, rank_rows_by_vector, read_lines_by_vector, deal_by_vector};
    return has_all(extended[EBX], BMI | AVX2) && has_all(saved, YMM_STATE) ? avx2 : portable_kernel;
}

#endif
