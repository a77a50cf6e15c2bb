/* Compile the extension with `-include` of this file, and its AVX-512 kernel runs on any x86-64
 * processor, through SIMDe's portable versions of the instructions. */
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <immintrin.h>
#include <simde/x86/avx512.h>

#define AVX512_TARGET
#define AVX512_EMULATED true

#define __m512i simde__m512i
#undef _mm512_inserti32x4
#undef _mm512_slli_epi16
#undef _mm512_srli_epi16
#define _mm512_adds_epu8 simde_mm512_adds_epu8
#define _mm512_and_si512 simde_mm512_and_si512
#define _mm512_castsi128_si512 simde_mm512_castsi128_si512
#define _mm512_inserti32x4 simde_mm512_inserti32x4
#define _mm512_madd_epi16 simde_mm512_madd_epi16
#define _mm512_maddubs_epi16 simde_mm512_maddubs_epi16
#define _mm512_max_epu8 simde_mm512_max_epu8
#define _mm512_min_epu8 simde_mm512_min_epu8
#define _mm512_movepi8_mask simde_mm512_movepi8_mask
#define _mm512_or_si512 simde_mm512_or_si512
#define _mm512_set1_epi16 simde_mm512_set1_epi16
#define _mm512_set1_epi32 simde_mm512_set1_epi32
#define _mm512_set1_epi8 simde_mm512_set1_epi8
#define _mm512_setzero_si512 simde_mm512_setzero_si512
#define _mm512_shuffle_epi8 simde_mm512_shuffle_epi8
#define _mm512_slli_epi16 simde_mm512_slli_epi16
#define _mm512_srli_epi16 simde_mm512_srli_epi16
#define _mm512_storeu_si512 simde_mm512_storeu_si512
#define _mm512_unpackhi_epi16 simde_mm512_unpackhi_epi16
#define _mm512_unpackhi_epi32 simde_mm512_unpackhi_epi32
#define _mm512_unpackhi_epi64 simde_mm512_unpackhi_epi64
#define _mm512_unpacklo_epi16 simde_mm512_unpacklo_epi16
#define _mm512_unpacklo_epi32 simde_mm512_unpacklo_epi32
#define _mm512_unpacklo_epi64 simde_mm512_unpacklo_epi64
#define _mm512_xor_si512 simde_mm512_xor_si512

/* These wrap around. SIMDe overflows signed integers for them, which UBSan reports. */
typedef uint8_t Bytes __attribute__((vector_size(64)));
typedef uint32_t Words __attribute__((vector_size(64)));
#define _mm512_mullo_epi32(a, b) ((__m512i)((Words)(a) * (Words)(b)))
#define _mm512_add_epi8(a, b) ((__m512i)((Bytes)(a) + (Bytes)(b)))
