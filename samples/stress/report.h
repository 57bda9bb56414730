// Printing the results on standard output.
#ifndef STRESS_REPORT_H
#define STRESS_REPORT_H

#include "measure.h"

void stress_print_table(const stress_options *options, const stress_report *report);
void stress_print_json(const stress_options *options, const stress_report *report);

#endif
