// SPDX-License-Identifier: GPL-2.0
#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "util/out.h"
#include "util/setcap.h"

const char *setcap__remedy(const char *preface)
{
	static struct out text = { .fd = OUT_MEMORY };
	char path[PATH_MAX] = "";

	text.len = 0;
	out__printf(&text, "%ssudo setcap cap_perfmon,cap_bpf=ep ", preface);
	/* With either of these characters, it could not be pasted. */
	if (readlink("/proc/self/exe", path, sizeof(path) - 1) > 0 && !strpbrk(path, "'\n"))
		out__printf(&text, "'%s'", path);
	else
		out__str(&text, "\"$(command -v a4xx-perf)\"");
	out__char(&text, '\0');
	return text.data;
}
