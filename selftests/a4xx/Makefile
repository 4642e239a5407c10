# SPDX-License-Identifier: GPL-2.0
#
# The kselftests for a board, real or virtual. To run them elsewhere:
#   make -C selftests/a4xx KSRC=... [CROSS_COMPILE=...] INSTALL_PATH=DIR install
# and then DIR/run_kselftest.sh on the board.

top := $(abspath $(CURDIR)/../..)
O ?= $(top)/build/selftests
OUTPUT := $(O)

include $(top)/tools/build/toolchain.mk

kselftest := $(KSRC)/tools/testing/selftests
ifeq ($(wildcard $(kselftest)/lib.mk),)
$(error The selftests need a kernel source tree: set KSRC)
endif

TEST_GEN_PROGS := $(basename $(wildcard *_test.c))
TEST_GEN_PROGS_EXTENDED := $(basename $(wildcard a4xx-*.c)) count_example
TEST_PROGS := $(wildcard *_test.sh)
TEST_FILES := $(filter-out %_test.sh,$(wildcard *.sh data))
OVERRIDE_TARGETS := 1

# Tests go in a directory of their own, as in the kernel's installation.
suite := $(INSTALL_PATH)
override INSTALL_PATH := $(if $(suite),$(suite)/a4xx)

include $(kselftest)/lib.mk

flags := -std=gnu11 -D_FILE_OFFSET_BITS=64 -Wall -I$(top)/uapi -I$(top)/selftests/board/model \
	 -I$(O) -isystem $(kselftest) -idirafter $(KSRC)/include/uapi
headers := $(wildcard lib/*.h) $(O)/a4xx_tables.h $(top)/selftests/board/model/interface.h \
	   $(top)/uapi/linux/a4xx_pmu.h
helpers := $(patsubst %.c,$(O)/%.o,$(wildcard lib/*.c))

$(O)/a4xx_tables.h: $(top)/selftests/board/model/tables.py
	@mkdir -p $(@D)/lib
	$(call say,GEN)python3 $< $(KSRC)/drivers/gpu/drm/msm/registers/adreno/a4xx.xml > $@

$(O)/%.o: %.c $(headers)
	$(call say,CC)$(CC) $(flags) $(CFLAGS) -c $< -o $@

$(O)/%: $(O)/%.o $(helpers)
	$(call say,LINK)$(CC) $(CFLAGS) $(LDFLAGS) $^ -o $@

$(O)/count_example: $(top)/uapi/example.c $(headers)
	$(call say,CC)$(CC) -Wall -I$(top)/uapi $(CFLAGS) $(LDFLAGS) $< -o $@

install: install-runner

install-runner:
	@test -n '$(suite)' || { echo 'Set INSTALL_PATH.' >&2; exit 1; }
	@mkdir -p $(suite)/kselftest
	@cp $(kselftest)/run_kselftest.sh ../lib.sh $(suite)/
	@cp $(addprefix $(kselftest)/kselftest/,ktap_helpers.sh runner.sh prefix.pl) $(suite)/kselftest/
	@printf 'a4xx:%s\n' $(notdir $(TEST_GEN_PROGS) $(TEST_PROGS)) > $(suite)/kselftest-list.txt

print-flags: $(O)/a4xx_tables.h
	@echo '$(flags) -D_GNU_SOURCE='

.PHONY: install-runner print-flags
.SECONDARY:
.DELETE_ON_ERROR:
