// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "util/file.h"
#include "util/out.h"
#include "util/setcap.h"

static const char *remedy_for(const char *preface, const char *path)
{
	static struct out text = { .fd = OUT_MEMORY };

	text.len = 0;
	out__printf(&text, "%ssudo setcap cap_perfmon,cap_bpf=ep ", preface);
	/* With either of these characters, it could not be pasted. */
	if (*path && !strpbrk(path, "'\n"))
		out__printf(&text, "'%s'", path);
	else
		out__str(&text, "\"$(command -v a4xx-perf)\"");
	out__char(&text, '\0');
	return text.data;
}

const char *setcap__remedy(const char *preface)
{
	return remedy_for(preface, file__own_path());
}

const char *setcap__remedy_elsewhere(const char *preface)
{
	return remedy_for(preface, "");
}
