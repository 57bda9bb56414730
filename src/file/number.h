// Numbers as short decimal text that reads back to the same bits, whatever the C locale.
#ifndef MOTE_FILE_NUMBER_H
#define MOTE_FILE_NUMBER_H

// The float that a file's `number` means, in a unit `scale` times smaller. It is infinite if
// no float is that large.
float mote_scale_number(double number, double scale);

// The number of fewest digits that mote_scale_number() turns into `value`, which is finite.
double mote_shortest_number(float value, double scale);

typedef struct mote_digits {
    char chars[32];
} mote_digits;

// A finite number as JSON, in the fewest digits that give it back.
mote_digits mote_number_text(double number);

#endif
