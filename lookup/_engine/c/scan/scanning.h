/* What the two scanners share. Their text is an ASCII str, so a NUL follows it, and it ends
 * in a line break, so every loop over a line stops inside it. */
#ifndef HANDRANK_SCANNING_H
#define HANDRANK_SCANNING_H

#include "../binding/native.h"

INLINE bool is_line_break(uint8_t byte) { return byte == '\n' || byte == '\r'; }

INLINE bool whole_lines(PyObject *chunk, Py_ssize_t start, const uint8_t *separators) {
    Py_ssize_t length = PyUnicode_GET_LENGTH(chunk);
    return insist(PyUnicode_IS_ASCII(chunk) && 0 <= start && start <= length && length &&
                  is_line_break(PyUnicode_1BYTE_DATA(chunk)[length - 1]) && !separators['\n'] &&
                  !separators['\r']);
}

INLINE const uint8_t *past_separators(const uint8_t *separators, const uint8_t *text) {
    while (separators[*text])
        text++;
    return text;
}

/* The next line, if nothing is left of this one; else NULL. */
INLINE const uint8_t *next_line(const uint8_t *text) {
    if (*text == '\n')
        return text + 1;
    return *text == '\r' ? text + 1 + (text[1] == '\n') : NULL;
}

#endif
