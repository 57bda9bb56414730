// The arithmetic of PixiJS's paths: numbers, x, + - * / ( ), and the constants and functions of
// JavaScript's Math except random().
#ifndef MOTE_FILE_IMPORT_EXPRESSION_H
#define MOTE_FILE_IMPORT_EXPRESSION_H

#include "file/import/substring.h"

// False if the text is no such expression, is longer than 4096 bytes or has no finite value.
bool mote_expression_evaluate(mote_substring text, double x, double *value);

#endif
