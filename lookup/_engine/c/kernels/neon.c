/* The vector kernels for arm64, where every processor has NEON. They name their operations
 * as x86 does, so here is each in NEON's terms. */
#include "kernels.h"

#ifdef ON_ARM64
#include <arm_neon.h>

#define TARGET
#define Vector uint8x16_t
#define V(operation) neon_##operation
#define V_BITS(operation) neon_##operation
#define load_lanes(address, step) vld1q_u8(address)
#define top_bits neon_top_bits
#define store_lanes(address, step, vector) vst1q_u8(address, vector)
#define by_low_bits(table, indexes) vqtbl1q_u8(table, vandq_u8(indexes, vdupq_n_u8(15)))

#define as_lanes(bits, vector) vreinterpretq_u##bits##_u8(vector)
#define as_bytes(bits, vector) vreinterpretq_u8_u##bits(vector)
#define zip(half, bits, a, b)                                                                      \
    as_bytes(bits, vzip##half##q_u##bits(as_lanes(bits, a), as_lanes(bits, b)))

#define neon_and(a, b) vandq_u8(a, b)
#define neon_or(a, b) vorrq_u8(a, b)
#define neon_xor(a, b) veorq_u8(a, b)
#define neon_setzero() vdupq_n_u8(0)
#define neon_set1_epi8(byte) vdupq_n_u8((uint8_t)(byte))
#define neon_add_epi8(a, b) vaddq_u8(a, b)
#define neon_adds_epu8(a, b) vqaddq_u8(a, b)
#define neon_min_epu8(a, b) vminq_u8(a, b)
#define neon_max_epu8(a, b) vmaxq_u8(a, b)
#define neon_shuffle_epi8(table, indexes) vqtbl1q_u8(table, indexes)
#define neon_cmpeq_epi8(a, b) vceqq_u8(a, b)
#define neon_storeu(address, vector) vst1q_u8((uint8_t *)(address), vector)
#define neon_add_epi16(a, b) as_bytes(16, vaddq_u16(as_lanes(16, a), as_lanes(16, b)))
#define neon_unpacklo_epi8(a, b) vzip1q_u8(a, b)
#define neon_unpackhi_epi8(a, b) vzip2q_u8(a, b)
#define neon_slli_epi16(vector, count) as_bytes(16, vshlq_n_u16(as_lanes(16, vector), count))
#define neon_srli_epi16(vector, count) as_bytes(16, vshrq_n_u16(as_lanes(16, vector), count))
#define neon_unpacklo_epi16(a, b) zip(1, 16, a, b)
#define neon_unpackhi_epi16(a, b) zip(2, 16, a, b)
#define neon_unpacklo_epi32(a, b) zip(1, 32, a, b)
#define neon_unpackhi_epi32(a, b) zip(2, 32, a, b)
#define neon_unpacklo_epi64(a, b) zip(1, 64, a, b)
#define neon_unpackhi_epi64(a, b) zip(2, 64, a, b)

INLINE uint32_t neon_top_bits(Vector vector) {
    static const uint8_t places[16] = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    Vector bits = vandq_u8(vtstq_u8(vector, vdupq_n_u8(128)), vld1q_u8(places));
    return vaddv_u8(vget_low_u8(bits)) | (uint32_t)vaddv_u8(vget_high_u8(bits)) << 8;
}

#include "vector.h"

Kernel vector_kernel(void) {
    return (Kernel){"neon", true, rank_rows_by_vector, read_lines_by_vector, deal_by_vector};
}

#endif
