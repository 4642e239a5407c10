# SPDX-License-Identifier: GPL-2.0
#
# The library that a4xx-perf preloads. It runs inside other programs, so it takes neither
# sanitizers nor -static. It avoids what only glibc has, so that one build loads on musl too.

preload_sources := $(filter preload/%,$(sources)) pm4/decoder.c pm4/labels.c pm4/sampling.c
sources := $(filter-out preload/%,$(sources))
foreign_flags := -static% -fsanitize% -fno-sanitize% -fstack-protector% -pie -fPIE --coverage \
		 -finstrument-functions

all: $(O)/liba4xx-preload.so

$(O)/liba4xx-preload.so: $(wildcard preload/*.[ch] pm4/*.[ch]) $(obj)/settings
	$(call say,LINK)$(CC) $(flags) $(filter-out $(foreign_flags),$(CPPFLAGS) $(CFLAGS) $(LDFLAGS)) \
		-O2 -foptimize-sibling-calls -U_FORTIFY_SOURCE -fno-stack-protector -shared -fPIC \
		-fvisibility=hidden -ftls-model=initial-exec -Wl,-Bsymbolic,-z,defs \
		$(preload_sources) -pthread -ldl -o $@
