/* The two passes that check a table as it is opened: its checksum, and its largest entry. */
#include "native.h"

static PyObject *call_largest(Resources *resources, PyObject *arguments) {
    Array array = ARRAY_OF(resources, uint16_t, 0);
    if (!PyArg_ParseTuple(arguments, "O&", as_array, &array))
        return NULL;

    const uint16_t *items = array.items;
    uint16_t largest = 0;
    for (Py_ssize_t i = 0; i < array.count; i++)
        largest = LARGER(items[i], largest);
    return PyLong_FromLong(largest);
}
MODULE_FUNCTION(largest, call_largest)

/* This is zlib's CRC-32, which is here because importing zlib would delay the first hand that a
 * new process ranks.
 *
 * It takes sixteen bytes a step. `crc_tables[n][byte]` is what a byte adds to the checksum when n
 * more bytes follow it, so the look-ups of one step do not wait for each other. */
enum { CRC_STEP = 16 };
#define CRC_POLYNOMIAL 0xEDB88320u
static uint32_t crc_tables[CRC_STEP][256];

INLINE uint32_t add_byte(uint32_t crc, uint8_t byte) {
    return crc >> 8 ^ crc_tables[0][(crc ^ byte) & 0xFF];
}

INTERNAL void fill_crc_tables(void) {
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t crc = byte;
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? CRC_POLYNOMIAL : 0);
        crc_tables[0][byte] = crc;
    }
    for (int following = 1; following < CRC_STEP; following++)
        for (int byte = 0; byte < 256; byte++)
            crc_tables[following][byte] = add_byte(crc_tables[following - 1][byte], 0);
}

/* The checksum so far is folded into the first four bytes. They come last, so that the other
 * twelve need not wait for the step before. */
INLINE uint32_t add_step(uint32_t crc, const uint8_t *bytes) {
    uint32_t next = 0;
    for (int i = 4; i < CRC_STEP; i++)
        next ^= crc_tables[CRC_STEP - 1 - i][bytes[i]];
    for (int i = 0; i < 4; i++)
        next ^= crc_tables[CRC_STEP - 1 - i][(bytes[i] ^ crc >> 8 * i) & 0xFF];
    return next;
}

static PyObject *call_crc32(Resources *resources, PyObject *arguments) {
    Array data = ARRAY_OF(resources, uint8_t, 0);
    if (!PyArg_ParseTuple(arguments, "O&", as_array, &data))
        return NULL;

    const uint8_t *bytes = data.items;
    const uint8_t *end = bytes + data.count;
    uint32_t crc = UINT32_MAX;
    for (; end - bytes >= CRC_STEP; bytes += CRC_STEP)
        crc = add_step(crc, bytes);
    for (; bytes < end; bytes++)
        crc = add_byte(crc, *bytes);
    return PyLong_FromUnsignedLong(~crc);
}
MODULE_FUNCTION(crc32, call_crc32)
