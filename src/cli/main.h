// The whole of the mote command, for each system's entry point to call.
#ifndef CLI_MAIN_H
#define CLI_MAIN_H

// The arguments are UTF-8. Returns the exit status.
int cli_main(int argc, char **argv);

#endif
