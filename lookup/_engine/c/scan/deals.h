/* Scanning files of deals. In Python: `scan_deals`.
 *
 * A scanner takes only the lines whose meaning is beyond doubt. It stops at any other, which Python
 * then reads. poker/_files/scanner.py defines templates and columns, and makes them. */
#pragma once

#include "../kernels/kernels.h"
#include "text.h"

enum { SCAN_CAPACITY = 1 << 16, SPARE_IDS = 256, SMALLEST_DEAL = 2, MOST_IDS_A_DEAL = 128 };

/* A step of a template is some literal text, and then whatever its kind says. */
enum { CARD_STEP, DIGITS_STEP, NOTE_STEP, TEXT_STEP, COMMENT_STEP, LAST_STEP };
typedef struct {
    uint64_t text;
    uint64_t mask; /* This has all the bits of the bytes that `text` uses. */
    uint8_t length;
    uint8_t kind;
    uint8_t value; /* This is a card's place in the deal, the fewest digits, or the delimiter. */
    uint8_t unused[5];
} Step;

/* A column holds one part of the deal: a player's hand, or else one of the board's streets. Or it
 * is left out; and if it is then watched, it may hold no cards outside the deal. */
enum { STREETS = 3, MOST_PARTS = 10 + STREETS, WATCHED_COLUMN = 254, IGNORED_COLUMN = 255 };
typedef struct {
    const uint8_t *parts; /* This has a part for each column. It is NULL if rows have no cells. */
    ptrdiff_t count;
    uint8_t delimiter;
    const char *empty_words; /* These mean no cards. Each is in lower case, and ends in a space. */
    int players, hand_size, board_size;
    bool one_deck, skips_unfinished;
} Columns;

typedef struct {
    const Game *game;
    Kernel kernel;
    const Step *steps; /* Each template follows the last. It is NULL if line breaks mean nothing. */
    ptrdiff_t step_count;
    Columns columns;
    int size;          /* A deal has so many ids. */
    int count;         /* `ids` has so many. Any that are left over begin a deal. */
    uint64_t line;     /* This is the number of the last line that was taken. */
    ptrdiff_t skipped; /* So many unfinished deals were left out. */
    uint8_t ids[SCAN_CAPACITY + SPARE_IDS];
    uint64_t lines[]; /* There is room for the line of each deal. */
} DealScan;

/* Each of these takes what lines it can, and returns the first that it leaves. */
INTERNAL const uint8_t *scan_deals(DealScan *, const uint8_t *text, const uint8_t *end);
INTERNAL const uint8_t *scan_by_templates(DealScan *, const uint8_t *text, const uint8_t *end);
INTERNAL const uint8_t *scan_row_of_cells(DealScan *, const uint8_t *text);
