// Linked into the tests only under ThreadSanitizer.
//
// Criterion maps its shared memory at 0x200000000000 + (rand_r() << 24), which nearly always falls
// in ThreadSanitizer's shadow, and then it gives up. This steers it to just above 0x550000000000,
// which ThreadSanitizer leaves to the program on x86-64 Linux.
int rand_r(unsigned *seed);

int rand_r(unsigned *seed) {
    *seed += 1;
    return (int)(0x350000 + *seed % 0x1000);
}
