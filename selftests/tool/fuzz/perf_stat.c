// SPDX-License-Identifier: GPL-2.0
/* What perf stat prints, through its reader, the analysis and the views. */
#include "report.h"

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	fuzz_report(data, size);
	return 0;
}
