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
#define top_bits(vector) (uint32_t)_mm256_movemask_epi8(vector)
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
#define top_bits(vector) (uint64_t)_mm512_movepi8_mask(vector)
#include "vector_kernel.h"
#endif

/* Three short loops, as in the vector kernel: one long one would wait on each row's probes. */
INLINE int portable_of_width(const Game *game, const Lookup *table, const uint8_t *ids,
                             const int width, int rows, uint16_t *RESTRICT out) {
    uint32_t keys[BLOCK_ROWS];
    uint16_t unusual[BLOCK_ROWS + 1];
    const Lookup lookup = *table;
    const uint64_t ids_only = (UINT64_C(1) << FIRST_JOKER) - 1;
    int count = 0;
    for (int row = 0; row < rows; row++) {
        uint64_t sum = 0;
        uint32_t key = lookup.hash.mix;
        for (int i = 0; i < width; i++) {
            uint8_t id = ids[row * width + i];
            sum += game->tallies[id];
            key *= game->primes[id];
        }
        keys[row] = key;
        uint64_t five_of_a_suit = sum & (sum << 1 | sum << 2) & UINT64_C(04444) << FIRST_JOKER;
        unusual[count] = (uint16_t)row;
        /* A repeat carries into another bit, which leaves too few. */
        count += (five_of_a_suit != 0) | (count_bits(sum & ids_only) != width) | !key;
    }
    for (int row = 0; row < rows; row++)
        out[row] = lookup.strengths[slot_of_mixed(&lookup.hash, keys[row])];
    for (int i = 0; i < count; i++) {
        uint64_t clash = 0;
        Fold cards = fold_ids(game, ids + unusual[i] * width, width, &clash);
        if (clash || !cards.product)
            return 0;
        out[unusual[i]] = (uint16_t)rank(game, table, cards, NO_CARDS);
    }
    return rows;
}

static int rank_rows_portable(const Game *game, const Lookup *table, const uint8_t *ids, int width,
                              int rows, uint16_t *out) {
    if (game->deck_end > FIRST_JOKER || game->flush_size != 5 || width < 5)
        return 0; /* jokers have no bit in `tallies` */
    return width == 5   ? portable_of_width(game, table, ids, 5, rows, out)
           : width == 6 ? portable_of_width(game, table, ids, 6, rows, out)
                        : portable_of_width(game, table, ids, 7, rows, out);
}

int usable_kernels(Kernel kernels[MAX_KERNELS]) {
    int count = 0;
#ifdef HAVE_VECTOR_KERNELS
    if (AVX512_USABLE)
        kernels[count++] = (Kernel){"avx512", rank_rows_avx512};
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
        kernels[count++] = (Kernel){"avx2", rank_rows_avx2};
#endif
    kernels[count++] = (Kernel){"portable", rank_rows_portable};
    return count;
}

int rank_block(const Game *game, const Lookup *lookup, KernelFunction kernel, const uint8_t *ids,
               int held, int shared, int rows, uint16_t *out) {
    int width = held + shared, row = 0;
    if (game->choice <= EVERY_CHOICE && 1 <= width && width <= game->longest_entry &&
        width <= MAX_CARDS)
        row = kernel(game, lookup, ids, width, rows, out);
    else if (game->choice == TWO_AND_THREE && shared == BOARD)
        row = rank_omaha_rows(game, lookup, ids, held, rows, out);
    for (; row < rows; row++) {
        uint64_t clash = 0;
        Fold hand = fold_ids(game, ids + row * width, held, &clash);
        Fold board = fold_ids(game, ids + row * width + held, shared, &clash);
        if (UNLIKELY(clash || hand.mask & board.mask || !hand.product || !board.product))
            return row;
        out[row] = (uint16_t)rank(game, lookup, hand, board);
    }
    return -1;
}
