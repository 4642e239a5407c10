# SPDX-License-Identifier: GPL-2.0
#
# The host tests: each *_test.c is linked against a4xx-perf built with ASan and
# UBSan, and each *_test.sh finds that build on its PATH.

top := $(abspath $(CURDIR)/../../..)
O ?= $(top)/build/host

include $(top)/tools/build/toolchain.mk

CFLAGS := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
library := $(O)/tools/liba4xx-perf.a
flags := -std=gnu11 -D_GNU_SOURCE -Wall -I$(top)/tools -I$(top)/uapi -I$(O)/tools \
	 -isystem $(KSRC)/tools/testing/selftests
programs := $(patsubst %.c,$(O)/%,$(wildcard *_test.c))
# Any other C file here helps the tests, and is linked into each.
helpers := $(filter-out %_test.c,$(wildcard *.c))

all: $(programs)

$(library): FORCE
	@$(MAKE) -C $(top)/tools O=$(O) CFLAGS='$(CFLAGS)'

$(O)/%_test: %_test.c $(helpers) $(wildcard *.h) $(library)
	$(call say,CC)$(CC) $(flags) $(CFLAGS) $< $(helpers) $(library) $$(cat $(O)/tools/libs) $(LDFLAGS) -o $@

.PHONY: all FORCE
