/* The vector kernel for arm64, where every processor has NEON.
 *
 * This file gives the operations that vector.h describes. */
#include "kernels.h"

#ifdef ON_ARM64
#include <arm_neon.h>

#define TARGET /* Every function may use NEON. */

typedef uint8x16_t Vector; /* It has one lane, so the stride between lanes is not used. */

INLINE uint16x8_t as_words(Vector vector) { return vreinterpretq_u16_u8(vector); }
INLINE Vector from_words(uint16x8_t words) { return vreinterpretq_u8_u16(words); }

INLINE Vector load_lanes(const uint8_t *address, ptrdiff_t stride) {
    (void)stride;
    return vld1q_u8(address);
}

INLINE void store_lanes(uint8_t *address, ptrdiff_t stride, Vector vector) {
    (void)stride;
    vst1q_u8(address, vector);
}

INLINE void store_vector(void *address, Vector vector) { vst1q_u8((uint8_t *)address, vector); }

/* NEON has no such instruction. So each byte takes its bit's value, and each half is added up. */
INLINE uint32_t top_bits(Vector vector) {
    static const uint8_t values[16] = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    const Vector is_set = vtstq_u8(vector, vdupq_n_u8(128));
    const Vector bits = vandq_u8(is_set, vld1q_u8(values));
    const uint32_t low = vaddv_u8(vget_low_u8(bits));
    const uint32_t high = vaddv_u8(vget_high_u8(bits));
    return low | (high << 8);
}

INLINE Vector each_byte(int byte) { return vdupq_n_u8((uint8_t)byte); }
INLINE Vector and_bits(Vector a, Vector b) { return vandq_u8(a, b); }
INLINE Vector or_bits(Vector a, Vector b) { return vorrq_u8(a, b); }
INLINE Vector xor_bits(Vector a, Vector b) { return veorq_u8(a, b); }
INLINE Vector add_bytes(Vector a, Vector b) { return vaddq_u8(a, b); }
INLINE Vector add_saturating(Vector a, Vector b) { return vqaddq_u8(a, b); }
INLINE Vector min_bytes(Vector a, Vector b) { return vminq_u8(a, b); }
INLINE Vector max_bytes(Vector a, Vector b) { return vmaxq_u8(a, b); }
INLINE Vector equal_bytes(Vector a, Vector b) { return vceqq_u8(a, b); }

INLINE Vector look_up(Vector table, Vector indexes) { return vqtbl1q_u8(table, indexes); }
INLINE Vector look_up_low_bits(Vector table, Vector indexes) {
    return look_up(table, and_bits(indexes, each_byte(15)));
}

INLINE Vector add_words(Vector a, Vector b) {
    return from_words(vaddq_u16(as_words(a), as_words(b)));
}
INLINE Vector shift_words_left(Vector words, int bits) {
    return from_words(vshlq_u16(as_words(words), vdupq_n_s16((int16_t)bits)));
}
INLINE Vector shift_words_right(Vector words, int bits) { return shift_words_left(words, -bits); }

INLINE Vector zip_low_8(Vector a, Vector b) { return vzip1q_u8(a, b); }
INLINE Vector zip_high_8(Vector a, Vector b) { return vzip2q_u8(a, b); }
INLINE Vector zip_low_16(Vector a, Vector b) {
    return vreinterpretq_u8_u16(vzip1q_u16(vreinterpretq_u16_u8(a), vreinterpretq_u16_u8(b)));
}
INLINE Vector zip_high_16(Vector a, Vector b) {
    return vreinterpretq_u8_u16(vzip2q_u16(vreinterpretq_u16_u8(a), vreinterpretq_u16_u8(b)));
}
INLINE Vector zip_low_32(Vector a, Vector b) {
    return vreinterpretq_u8_u32(vzip1q_u32(vreinterpretq_u32_u8(a), vreinterpretq_u32_u8(b)));
}
INLINE Vector zip_high_32(Vector a, Vector b) {
    return vreinterpretq_u8_u32(vzip2q_u32(vreinterpretq_u32_u8(a), vreinterpretq_u32_u8(b)));
}
INLINE Vector zip_low_64(Vector a, Vector b) {
    return vreinterpretq_u8_u64(vzip1q_u64(vreinterpretq_u64_u8(a), vreinterpretq_u64_u8(b)));
}
INLINE Vector zip_high_64(Vector a, Vector b) {
    return vreinterpretq_u8_u64(vzip2q_u64(vreinterpretq_u64_u8(a), vreinterpretq_u64_u8(b)));
}

#include "vector.h"

Kernel vector_kernel(void) { return kernel_named("neon"); }

#endif
