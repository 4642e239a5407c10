# SPDX-License-Identifier: GPL-2.0

ifeq ($(call has_package,jansson),)
$(error $(PKG_CONFIG) finds no jansson: install libjansson-dev (Debian) or jansson-dev (Alpine))
endif

flags += $(call package_flags,jansson)
libs += $(call package_libs,jansson)
