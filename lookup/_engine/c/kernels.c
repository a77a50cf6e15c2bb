/* The portable kernel, and the vector kernel once for each instruction set. */
#include "kernels.h"

#if defined(__GNUC__) && defined(__x86_64__)
#define HAVE_VECTOR_KERNELS
#include <immintrin.h>

/* A test build defines these to run the AVX-512 kernel, emulated, on any x86-64 processor. */
#ifndef AVX512_TARGET
#define AVX512_TARGET __attribute__((target("avx512f,avx512bw,bmi,bmi2")))
#define AVX512_USABLE (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("bmi2"))
#endif

#define load_lane(address) _mm_loadu_si128((const __m128i *)(address))

#define KERNEL rank_rows_avx2
#define TARGET __attribute__((target("avx2,bmi,bmi2")))
#define Vector __m256i
#define V(operation) _mm256_##operation
#define V_BITS(operation) _mm256_##operation##_si256
#define load_lanes(address, step)                                                                  \
    _mm256_inserti128_si256(_mm256_castsi128_si256(load_lane(address)),                            \
                            load_lane((address) + (step)), 1)
#define top_bits(vector) (uint32_t) _mm256_movemask_epi8(vector)
#include "vector_kernel.h"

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
#define top_bits(vector) (uint64_t) _mm512_movepi8_mask(vector)
#include "vector_kernel.h"
#endif

int usable_kernels(Kernel kernels[MOST_KERNELS]) {
    int count = 0;
#ifdef HAVE_VECTOR_KERNELS
    if (AVX512_USABLE)
        kernels[count++] = (Kernel){"avx512", rank_rows_avx512};
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
        kernels[count++] = (Kernel){"avx2", rank_rows_avx2};
#endif
    kernels[count++] = (Kernel){"portable", NULL};
    return count;
}

INLINE int rank_rows_portably(const Game *game, const uint8_t *ids, int held, int shared, int row,
                              int rows, uint16_t *restrict out) {
    for (ids += row * (held + shared); row < rows; row++, ids += held + shared) {
        uint64_t clash = 0;
        Fold hand = fold_ids(game, ids, held, &clash);
        Fold board = fold_ids(game, ids + held, shared, &clash);
        if (UNLIKELY(clash || hand.mask & board.mask || !hand.product || !board.product))
            return row;
        out[row] = (uint16_t)rank(game, &game->high, hand, board);
    }
    return -1;
}

int rank_block(const Game *game, VectorKernel vector_kernel, const uint8_t *ids, int held,
               int shared, int rows, uint16_t *out) {
    int width = held + shared;
    if (game->choice != ONE_PROBE || width < 5 || width > 7)
        return rank_rows_portably(game, ids, held, shared, 0, rows, out);
    int done = vector_kernel ? vector_kernel(game, ids, width, rows, out) : 0;
    /* Constant widths let the compiler unroll the fold. */
    return width == 5   ? rank_rows_portably(game, ids, 5, 0, done, rows, out)
           : width == 6 ? rank_rows_portably(game, ids, 6, 0, done, rows, out)
                        : rank_rows_portably(game, ids, 7, 0, done, rows, out);
}
