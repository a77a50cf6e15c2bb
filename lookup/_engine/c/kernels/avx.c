/* The vector kernel for x86-64, used where the processor has AVX2. AVX-512 gains too little.
 *
 * This file gives the operations that vector.h describes, and finds out whether they can run. */
#include "kernels.h"

#ifdef ON_X86_64
#include <immintrin.h>
#if defined(_MSC_VER) && defined(__clang__)
/* In Microsoft's mode, Clang leaves out the instructions that not the whole file may use. */
#include <smmintrin.h>
#include <avxintrin.h>
#include <avx2intrin.h>
#endif

typedef struct {
    uint32_t eax;
    uint32_t ebx;
    uint32_t ecx;
    uint32_t edx;
} Cpuid;

#if defined(_MSC_VER) && !defined(__clang__)

#define TARGET /* Microsoft's compiler allows any instruction in any function. */

INLINE Cpuid read_cpuid(int leaf) {
    int words[4];
    __cpuidex(words, leaf, 0);
    return (Cpuid){(uint32_t)words[0], (uint32_t)words[1], (uint32_t)words[2], (uint32_t)words[3]};
}

INLINE uint32_t read_saved_registers(void) { return (uint32_t)_xgetbv(0); }

#else

#define TARGET __attribute__((target("avx2,bmi,bmi2")))

INLINE Cpuid read_cpuid(int leaf) {
    Cpuid answer;
    __asm__("cpuid"
            : "=a"(answer.eax), "=b"(answer.ebx), "=c"(answer.ecx), "=d"(answer.edx)
            : "a"(leaf), "c"(0));
    return answer;
}

INLINE uint32_t read_saved_registers(void) {
    uint32_t saved;
    __asm__ volatile("xgetbv" : "=a"(saved) : "c"(0) : "edx");
    return saved;
}

#endif

typedef __m256i Vector; /* It has two lanes. */

TARGET INLINE Vector load_lanes(const uint8_t *address, ptrdiff_t stride) {
    const __m128i first = _mm_loadu_si128((const __m128i *)address);
    const __m128i second = _mm_loadu_si128((const __m128i *)(address + stride));
    return _mm256_inserti128_si256(_mm256_castsi128_si256(first), second, 1);
}

TARGET INLINE void store_lanes(uint8_t *address, ptrdiff_t stride, Vector vector) {
    _mm_storeu_si128((__m128i *)address, _mm256_castsi256_si128(vector));
    _mm_storeu_si128((__m128i *)(address + stride), _mm256_extracti128_si256(vector, 1));
}

TARGET INLINE void store_vector(void *address, Vector vector) {
    _mm256_storeu_si256(address, vector);
}

TARGET INLINE uint32_t top_bits(Vector vector) { return (uint32_t)_mm256_movemask_epi8(vector); }

TARGET INLINE Vector each_byte(int byte) { return _mm256_set1_epi8((char)byte); }
TARGET INLINE Vector and_bits(Vector a, Vector b) { return _mm256_and_si256(a, b); }
TARGET INLINE Vector or_bits(Vector a, Vector b) { return _mm256_or_si256(a, b); }
TARGET INLINE Vector xor_bits(Vector a, Vector b) { return _mm256_xor_si256(a, b); }
TARGET INLINE Vector add_bytes(Vector a, Vector b) { return _mm256_add_epi8(a, b); }
TARGET INLINE Vector add_saturating(Vector a, Vector b) { return _mm256_adds_epu8(a, b); }
TARGET INLINE Vector min_bytes(Vector a, Vector b) { return _mm256_min_epu8(a, b); }
TARGET INLINE Vector max_bytes(Vector a, Vector b) { return _mm256_max_epu8(a, b); }
TARGET INLINE Vector equal_bytes(Vector a, Vector b) { return _mm256_cmpeq_epi8(a, b); }

TARGET INLINE Vector look_up(Vector table, Vector indexes) {
    return _mm256_shuffle_epi8(table, indexes);
}
TARGET INLINE Vector look_up_low_bits(Vector table, Vector indexes) {
    return look_up(table, indexes);
}

TARGET INLINE Vector add_words(Vector a, Vector b) { return _mm256_add_epi16(a, b); }
TARGET INLINE Vector shift_words_left(Vector words, int bits) {
    return _mm256_slli_epi16(words, bits);
}
TARGET INLINE Vector shift_words_right(Vector words, int bits) {
    return _mm256_srli_epi16(words, bits);
}

TARGET INLINE Vector zip_low_8(Vector a, Vector b) { return _mm256_unpacklo_epi8(a, b); }
TARGET INLINE Vector zip_high_8(Vector a, Vector b) { return _mm256_unpackhi_epi8(a, b); }
TARGET INLINE Vector zip_low_16(Vector a, Vector b) { return _mm256_unpacklo_epi16(a, b); }
TARGET INLINE Vector zip_high_16(Vector a, Vector b) { return _mm256_unpackhi_epi16(a, b); }
TARGET INLINE Vector zip_low_32(Vector a, Vector b) { return _mm256_unpacklo_epi32(a, b); }
TARGET INLINE Vector zip_high_32(Vector a, Vector b) { return _mm256_unpackhi_epi32(a, b); }
TARGET INLINE Vector zip_low_64(Vector a, Vector b) { return _mm256_unpacklo_epi64(a, b); }
TARGET INLINE Vector zip_high_64(Vector a, Vector b) { return _mm256_unpackhi_epi64(a, b); }

#include "vector.h"

INLINE bool has_all(uint32_t bits, uint32_t wanted) { return (bits & wanted) == wanted; }

/* The processor must have the instructions, and the system must save their registers. */
static bool can_run_avx2(void) {
    enum { HIGHEST_LEAF = 0, BASIC_LEAF = 1, EXTENDED_LEAF = 7 };
    enum { OSXSAVE = 1 << 27, AVX = 1 << 28 };
    enum { BMI1 = 1 << 3, AVX2 = 1 << 5, BMI2 = 1 << 8 };
    enum { XMM_STATE = 1 << 1, YMM_STATE = 1 << 2 };

    if (read_cpuid(HIGHEST_LEAF).eax < EXTENDED_LEAF)
        return false;
    if (!has_all(read_cpuid(BASIC_LEAF).ecx, OSXSAVE | AVX))
        return false;
    if (!has_all(read_cpuid(EXTENDED_LEAF).ebx, BMI1 | BMI2 | AVX2))
        return false;
    return has_all(read_saved_registers(), XMM_STATE | YMM_STATE);
}

Kernel vector_kernel(void) { return can_run_avx2() ? kernel_named("avx2") : portable_kernel; }

#endif
