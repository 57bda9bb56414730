// Replaces libFuzzer, so that any compiler can run a target's seeds and findings as a test.
#include "fuzz/fuzz.h"

#include "base/file.h"

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        mote_bytes input;
        mote_error error;
        if (mote_file_read(argv[i], 1 << 24, &input, NULL, &error) != MOTE_OK) {
            fprintf(stderr, "%s\n", error.message);
            return EXIT_FAILURE;
        }
        fprintf(stderr, "%s\n", argv[i]);
        LLVMFuzzerTestOneInput(input.data, input.size);
        mote_bytes_release(&input, NULL);
    }
    return argc > 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
