# SPDX-License-Identifier: GPL-2.0
#
# The compiler, its warnings and the kernel source, for everything in user space.

VERSION := 0.1.0

llvm_tool = $(if $(filter %/,$(LLVM)),$(LLVM))$(1)$(filter -%,$(LLVM))

ifeq ($(origin CC),default)
ifneq ($(LLVM),)
CC := $(call llvm_tool,clang) $(if $(CROSS_COMPILE),--target=$(notdir $(CROSS_COMPILE:%-=%)))
else
CC := $(CROSS_COMPILE)gcc
endif
endif
ifeq ($(origin AR),default)
AR := $(if $(LLVM),$(call llvm_tool,llvm-ar),$(CROSS_COMPILE)ar)
endif
PKG_CONFIG ?= $(CROSS_COMPILE)pkg-config
CFLAGS ?= -O2 -g

WARNINGS := -Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers -Wshadow \
	    -Wmissing-prototypes -Wstrict-prototypes -Wformat-security -Wvla \
	    $(if $(WERROR),-Werror)

A4XX_CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/a4xx-pmu
KDIR ?= /lib/modules/$(shell uname -r)/build
ifeq ($(KSRC),)
KSRC := $(patsubst %/tools/lib/perf/evsel.c,%,$(firstword $(wildcard $(addsuffix \
	/tools/lib/perf/evsel.c,$(KDIR)/source $(KDIR) $(A4XX_CACHE)/linux-source))))
endif

has_package = $(shell $(PKG_CONFIG) --exists $(1) 2>/dev/null && echo y)
package_flags = $(shell $(PKG_CONFIG) --cflags $(1))
package_libs = $(shell $(PKG_CONFIG) --libs $(if $(filter -static,$(LDFLAGS)),--static) $(1))

quiet := $(findstring s,$(firstword -$(MAKEFLAGS)))
notice = $(if $(quiet),,$(info $(1)))
say = $(if $(V),,@$(if $(quiet),,printf '  %-7s %s\n' $(1) '$(@:$(O)/%=%)';))
